// The hooks with which a game asks for the selective search, and steers it.
#pragma once

#include "search/game.hpp"

namespace bestmove {

/// A zero turns a technique off.
struct Selectivity {
  Score aspiration = 0;  // half the width of the root's first window
  Score futility = 0;    // how far a quiet line can move the estimate, per ply
  int late_moves = 0;    // near the leaves, quiet moves after this many + depth² are skipped
  int reduction = 0;     // the strength of late-move reductions, in percent
};

template <class G>
concept IsSelective = HasKey<G> && requires {
  { G::selectivity } -> std::convertible_to<Selectivity>;
};

/// Turns on quiescence. `noisy_moves` appends the moves worth following past the depth limit.
/// Noisy moves are never reduced or skipped before it.
template <class G>
concept HasNoisyMoves =
    requires(const G game, const StateOf<G> state, MoveOf<G> move, MovesOf<G> list) {
      game.noisy_moves(state, list);
      { game.is_noisy(state, move) } -> std::same_as<bool>;
    };

/// The mover must answer something (a check, a compulsory capture, a four), so the estimate means
/// nothing here: the state is searched one ply deeper, and nothing in it is pruned.
template <class G>
concept HasForced = requires(const G game, const StateOf<G> state) {
  { game.forced(state) } -> std::same_as<bool>;
};

/// The state after giving up the turn, unless that might be the mover's best option.
template <class G>
concept HasNullMove = requires(const G game, const StateOf<G> state) {
  { game.null_move(state) } -> std::same_as<std::optional<StateOf<G>>>;
};

}  // namespace bestmove
