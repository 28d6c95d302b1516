// Move ordering: the table's move, then the game's hint plus the history heuristic.
#pragma once

#include <algorithm>
#include <limits>

#include "game/game.hpp"
#include "search/parts/history.hpp"
#include "search/parts/table.hpp"

namespace bestmove {

inline constexpr int kFirstRank = std::numeric_limits<int>::max();

template <Game G>
int hint_for(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  if constexpr (HasOrderHint<G>) {
    return game.order_hint(state, move);
  } else {
    return 0;
  }
}

/// How often each side's moves have caused a cutoff elsewhere in the tree, by 2 * code + side.
template <Game G>
struct History {};
template <Game G>
  requires HasKey<G>
struct History<G> : HistoryTable<2 * G::move_codes> {};

/// A node's moves, sorted only as far as they are asked for.
template <Game G>
class RankedMoves {
 public:
  RankedMoves(const G& game, const StateOf<G>& state, MovesOf<G>& moves, int table_move,
              const History<G>& history)
      : moves_(moves) {
    for (const auto& move : moves) {
      int rank = hint_for(game, state, move);
      if constexpr (HasKey<G>) {
        const int code = game.code(state, move);
        rank = code == table_move ? kFirstRank : rank + history[2 * code + game.to_move(state)];
      }
      ranks_.push_back(rank);
    }
  }

  /// The move in place `i`. Call it for 0, 1, 2 and so on.
  MoveOf<G> pick(std::size_t i) {
    const auto best = std::max_element(ranks_.begin() + i, ranks_.end()) - ranks_.begin();
    std::swap(ranks_[i], ranks_[best]);
    std::swap(moves_[i], moves_[best]);
    return moves_[i];
  }

  /// Rewards the move in place `i`, which caused a cutoff, at the cost of those tried before it.
  void credit(const G& game, const StateOf<G>& state, std::size_t i, int depth,
              History<G>& history) const {
    if constexpr (HasKey<G>) {
      const int bonus = std::min(16 * depth * depth, kMaxHistory / 8);
      for (std::size_t j = 0; j <= i; ++j) {
        history.update(2 * game.code(state, moves_[j]) + game.to_move(state),
                       j == i ? bonus : -bonus);
      }
    }
  }

 private:
  MovesOf<G>& moves_;
  List<int, G::max_moves> ranks_;
};

}  // namespace bestmove
