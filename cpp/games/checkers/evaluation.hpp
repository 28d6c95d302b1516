// The cheap terms of a checkers position's worth to the side to move, in hundredths of a man.
#pragma once

#include <algorithm>

#include "game/score.hpp"
#include "games/checkers/board.hpp"

namespace bestmove::checkers {

/// The plain estimate: 100 for a man and 150 for a king.
inline Score plain_material(const Board& board) {
  const auto worth = [&board](int side) {
    return 100 * std::popcount(board.pieces[side]) + 50 * std::popcount(board.kings_of(side));
  };
  return worth(board.mover) - worth(1 - board.mover);
}

/// The steps that a king needs between two squares.
inline constexpr auto kDistance = [] {
  const auto gap = [](int a, int b) { return a < b ? b - a : a - b; };
  std::array<std::array<std::uint8_t, kBitCount>, kBitCount> table{};
  for (int a = 0; a < kBitCount; ++a) {
    for (int b = 0; b < kBitCount; ++b) {
      table[a][b] = std::max(gap(row_of(a), row_of(b)), gap(column_of(a), column_of(b)));
    }
  }
  return table;
}();

/// A won ending is only won by closing in: the hunter's kings make for the other side's kings, and
/// drive them out of the double corners, where they are hardest to trap.
inline int hunt(const Board& board, int hunter) {
  constexpr Squares kDoubleCorners = span(1, 1) | span(5, 5) | span(28, 28) | span(32, 32);
  const Squares prey = board.kings_of(1 - hunter);
  if (!prey) return 0;
  int closeness = 0;
  for (Squares rest = board.kings_of(hunter); rest; rest &= rest - 1) {
    int nearest = 7;
    for (Squares targets = prey; targets; targets &= targets - 1) {
      nearest =
          std::min<int>(nearest, kDistance[std::countr_zero(rest)][std::countr_zero(targets)]);
    }
    closeness += 7 - std::max(nearest, 2);
  }
  return 3 * closeness - 8 * std::popcount(prey & kDoubleCorners);
}

/// What the network adds to. It learns little from games that are as good as won, so these terms
/// finish them.
inline Score material_and_hunt(const Board& board) {
  const auto worth = [&board](int side) {
    return 100 * std::popcount(board.pieces[side]) + 30 * std::popcount(board.kings_of(side));
  };
  const int us = board.mover, them = 1 - us;
  const int lead = worth(us) - worth(them);
  const int extra_pieces = std::popcount(board.pieces[us]) - std::popcount(board.pieces[them]);
  // A lead counts for more as the board empties, so the side ahead seeks exchanges.
  const int material = lead + 400 * lead / (worth(us) + worth(them));
  if (extra_pieces == 0) return material;
  return material + (extra_pieces > 0 ? hunt(board, us) : -hunt(board, them));
}

}  // namespace bestmove::checkers
