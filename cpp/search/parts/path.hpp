// The positions that led to a node, for the draws that a player may claim.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "game/dice.hpp"

namespace bestmove {

/// Which repetitions a search scores as draws.
enum class Repeats {
  /// The rule itself: a third occurrence.
  kByRule,
  /// Also a second occurrence below the root, since whoever repeats once can repeat again.
  kEarly,
  /// Only a position that the game has held twice already. That does not depend on the path, and
  /// loses nothing in a search for the fastest win, which never repeats.
  kInHistory,
};

template <Game G>
class Path {
 public:
  /// `history` holds the keys of the game so far, and ends with the root's.
  explicit Path(std::span<const std::uint64_t> history) {
    if constexpr (HasRepetition<G>) {
      keys_.assign(history.begin(), history.end());
      root_ = static_cast<int>(keys_.size()) - 1;
      keys_.resize(keys_.size() + kLongestLine<G> + 1);
    }
  }

  /// Notes that the search is at `state`, and tells whether a draw can be claimed there.
  bool enter(const G& game, const StateOf<G>& state, int ply, Repeats repeats) {
    if constexpr (HasRepetition<G>) {
      return game.draw_plies != kNoDrawRule && enter(game, state, game.key(state), ply, repeats);
    }
    return false;
  }

  /// The same, where the state's key is at hand.
  bool enter(const G& game, const StateOf<G>& state, std::uint64_t key, int ply, Repeats repeats) {
    if constexpr (HasRepetition<G>) {
      if (game.draw_plies == kNoDrawRule) return false;
      constexpr int kShortest = HasExtraTurns<G> ? 1 : 4, kStep = HasExtraTurns<G> ? 1 : 2;
      const int here = root_ + ply;
      const int reversible = game.reversible_plies(state);
      keys_[here] = key;
      if (reversible >= game.draw_plies) return true;
      int earlier = 0;
      for (int i = here - kShortest; i >= std::max(0, here - reversible); i -= kStep) {
        if (keys_[i] != keys_[here] || (repeats == Repeats::kInHistory && i > root_)) continue;
        if (++earlier == 2 || (repeats == Repeats::kEarly && i > root_)) return true;
      }
    }
    return false;
  }

  /// Whether the score of `state` is the same however it was reached.
  static bool is_irrelevant(const G& game, const StateOf<G>& state) {
    if constexpr (HasRepetition<G>) {
      return game.reversible_plies(state) == 0;
    } else {
      return true;
    }
  }

 private:
  std::vector<std::uint64_t> keys_;
  int root_ = 0;
};

}  // namespace bestmove
