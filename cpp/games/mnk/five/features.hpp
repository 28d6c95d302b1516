// What the network sees of five in a row: for each empty cell and each side, the combination that a
// stone there would make. That does not depend on the board's size, or on how it is turned.
#pragma once

#include "games/mnk/five/board.hpp"
#include "knowledge/features.hpp"

namespace bestmove::mnk::five {

class Combinations {
 public:
  using State = Board;
  static constexpr std::size_t inputs = 2 * kCombinations;  // the mover's, then the other side's
  static constexpr std::size_t most = 2 * kMaxCells;
  static constexpr std::size_t hidden = 32;
  static constexpr int views = 1;
  static constexpr std::size_t buckets = 1;
  static constexpr Score scale = 150;

  static std::size_t bucket(const Board&) { return 0; }

  void follow(const Board& board, int mover, FeatureList<most>& lost, FeatureList<most>& gained) {
    const auto change = [&](int cell, Stars stars) {
      for (const int other : {0, 1}) {
        const int before = kCombinationByStar[star_of(stars_[cell], mover ^ other)].index;
        const int after = kCombinationByStar[star_of(stars, mover ^ other)].index;
        lost.add_if((before != after) & (before != 0), other * kCombinations + before);
        gained.add_if((before != after) & (after != 0), other * kCombinations + after);
      }
      stars_[cell] = stars;
    };
    for_each_cell_where(
        board.end(), [&](int cell) { return board.stars(cell) != stars_[cell]; },
        [&](int cell) { change(cell, board.stars(cell)); });
    for (int cell = board.end(); cell < end_; ++cell) change(cell, 0);  // of a larger board
    end_ = board.end();
  }

 private:
  std::array<Stars, padded(kMaxCells)> stars_{};
  int end_ = 0;
};

}  // namespace bestmove::mnk::five
