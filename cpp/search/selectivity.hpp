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
  Score singular = 0;    // a move that beats all others by this much per ply is searched deeper
  bool hunts = false;    // the solver looks for the short wins that pruning hides
};

template <class G>
concept IsSelective = HasKey<G> && requires {
  { G::selectivity } -> std::convertible_to<Selectivity>;
};

/// Turns on quiescence. `noisy_moves` appends the moves worth following past the depth limit.
/// Noisy moves are never reduced or skipped before it, unless they lose an exchange.
template <class G>
concept HasNoisyMoves =
    requires(const G game, const StateOf<G> state, MoveOf<G> move, MovesOf<G> list) {
      game.noisy_moves(state, list);
      { game.is_noisy(state, move) } -> std::same_as<bool>;
    };

/// Lets moves be generated only as they are needed. `quiet_moves` appends all that `noisy_moves`
/// leaves out, and `move_with_code` finds the legal move, if any, that has a code.
template <class G>
concept HasStagedMoves =
    HasNoisyMoves<G> && requires(const G game, const StateOf<G> state, MovesOf<G> list) {
      game.quiet_moves(state, list);
      { game.move_with_code(state, 0) } -> std::same_as<std::optional<MoveOf<G>>>;
    };

/// Whether a move gains at least so much, once the trades that it invites are over.
template <class G>
concept HasExchanges = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.gains(state, move, Score{}) } -> std::same_as<bool>;
};

/// A number below kMaxGestures that a move shares with those that do much the same elsewhere, such
/// as the piece and its target. The search learns which gestures answer which.
template <class G>
concept HasGestures = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.gesture(state, move) } -> std::same_as<int>;
};
inline constexpr int kMaxGestures = 1024;

/// Hashes of slowly changing parts of a state, in an array. The search learns how far the estimate
/// tends to be off where each occurs, and corrects it.
template <class G>
concept HasStructures = requires(const G game, const StateOf<G> state) {
  { game.structures(state)[0] } -> std::convertible_to<std::uint64_t>;
};

/// The mover must answer something (a check, a compulsory capture, a four), so the estimate means
/// nothing here: the state is searched one ply deeper, and nothing in it is pruned before the depth
/// limit.
template <class G>
concept HasForced = requires(const G game, const StateOf<G> state) {
  { game.forced(state) } -> std::same_as<bool>;
};

/// The state after giving up the turn, unless that might be the mover's best option.
template <class G>
concept HasNullMove = requires(const G game, const StateOf<G> state) {
  { game.null_move(state) } -> std::same_as<std::optional<StateOf<G>>>;
};

template <Game G>
bool is_forced(const G& game, const StateOf<G>& state) {
  if constexpr (HasForced<G>) return game.forced(state);
  return false;
}

template <Game G>
bool is_noisy(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  if constexpr (HasNoisyMoves<G>) return game.is_noisy(state, move);
  return false;
}

/// Without the hook, every move may gain anything.
template <Game G>
bool may_gain(const G& game, const StateOf<G>& state, MoveOf<G> move, Score amount) {
  if constexpr (HasExchanges<G>) return game.gains(state, move, amount);
  return true;
}

}  // namespace bestmove
