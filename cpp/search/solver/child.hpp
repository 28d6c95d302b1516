// A move in a proof, with all that can be known of it without a search.
#pragma once

#include "search/parts/worker.hpp"

namespace bestmove {

template <Game G>
struct ProofChild {
  StateOf<G> state;
  MoveOf<G> move;
  int ply;            // of `state`
  bool turn_changed;  // the other player is to move in `state`
  bool shallow;       // the game will settle it without the table
  bool looked_up;     // a book or an endgame table has narrowed the bounds
  std::uint64_t key;
  Bounds bounds;  // for the player who made the move

  /// Plays the move. This works in place, since copying a struct that was just written field by
  /// field stalls the processor.
  void play(const G& game, const StateOf<G>& parent, MoveOf<G> chosen, int parents_ply) {
    state = game.play(parent, chosen);
    move = chosen;
    ply = parents_ply + 1;
  }

  /// Goes on for as long as there is no choice. Those states need no keys, bounds or entries.
  void play_only_moves(const G& game) {
    if constexpr (HasOnlyMove<G>) {
      for (; const auto only = game.only_move(state); ++ply) state = game.play(state, *only);
    }
  }

  /// Finds what the rules and any book say of reaching `goal`, and starts to fetch its table entry.
  void assess(Worker<G>& worker, const StateOf<G>& parent, Score goal) {
    const G& game = worker.game;
    turn_changed = turn_changes(game, parent, state);
    key = key_for(worker, goal);
    shallow = looked_up = false;
    if constexpr (HasSolveShallow<G>) {
      shallow = game.is_shallow(state, seen_from_node(other_view(goal), ply));
    }
    if (!shallow) worker.table.prefetch(key);
    if (const auto score = worker.ending(state, ply, Repeats::kInHistory)) {
      bounds = other_view(Bounds{*score, *score});
    } else {
      bounds = other_view(known_bounds(game, state, ply, other_view(goal)));
      if (const auto stored = worker.look_up(state, ply)) {
        const auto [lower, upper] = other_view(*stored);
        bounds = {std::max(bounds.lower, lower), std::min(bounds.upper, upper)};
        looked_up = true;
      }
    }
  }

  // Convert from the view of the player who moved to that of the next to move, or back.
  Score other_view(Score goal) const { return turn_changed ? 1 - goal : goal; }
  Bounds other_view(Bounds range) const {
    return turn_changed ? Bounds{-range.upper, -range.lower} : range;
  }

 private:
  /// Arbitrary, so that no game's own hashing uses it, and with its top bit set.
  static constexpr std::uint64_t kProofMark = 0xc6f1'58a3'7d04'b92e;

  /// Proofs have keys of their own: the top bit sets them apart from every estimate with a shorter
  /// key. Where the move-count draw is within reach, the count is part of the position. An endgame
  /// table reaches it from any distance.
  std::uint64_t key_for(const Worker<G>& worker, Score goal) const {
    const G& game = worker.game;
    const std::uint64_t marked = game.key(state) ^ kProofMark;
    if constexpr (HasRepetition<G>) {
      const int reversible = game.reversible_plies(state);
      bool in_reach = reversible + distance(goal) + 1 - ply >= game.draw_plies;
      if constexpr (HasEndgames<G>) in_reach |= worker.lookup.may_hold(state);
      if (in_reach) return marked ^ mix(reversible + 1);
    }
    return marked;
  }
};

}  // namespace bestmove
