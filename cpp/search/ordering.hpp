// Move ordering: the table's move, then the game's hint plus the history of cuts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <vector>

#include "search/game.hpp"
#include "search/table.hpp"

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

/// How well each side's moves have done elsewhere in the tree.
template <Game G>
class History {
 public:
  History() {
    if constexpr (HasKey<G>) scores_.resize(2 * G::move_codes);
  }

  int of(int side, int code) const { return scores_[2 * code + side]; }

  /// Moves the score towards +-kMaxHistory, ever more slowly.
  void add(int side, int code, int bonus) {
    std::int16_t& score = scores_[2 * code + side];
    bonus = std::clamp(bonus, -kMaxHistory / 8, kMaxHistory / 8);
    score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / kMaxHistory);
  }

 private:
  std::vector<std::int16_t> scores_;
};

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
        rank = code == table_move ? kFirstRank : rank + history.of(game.to_move(state), code);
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

  /// Rewards the move in place `i`, which caused a cut, at the cost of those tried before it.
  void credit(const G& game, const StateOf<G>& state, std::size_t i, int depth,
              History<G>& history) const {
    if constexpr (HasKey<G>) {
      const int bonus = 16 * depth * depth;
      for (std::size_t j = 0; j <= i; ++j) {
        history.add(game.to_move(state), game.code(state, moves_[j]), j == i ? bonus : -bonus);
      }
    }
  }

 private:
  MovesOf<G>& moves_;
  List<int, G::max_moves> ranks_;
};

}  // namespace bestmove
