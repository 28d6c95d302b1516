// True bounds on the score of an m,n,k position, from its open lines alone.
#pragma once

#include "game/score.hpp"
#include "games/mnk/threats.hpp"

namespace bestmove::mnk {

/// The most that `side` can hope for, from its own view.
///
/// By the Erdős–Selfridge theorem, a side can be kept from ever filling a line if, with the other
/// to move, the sum of 2^-need over its open lines is below 1. A move of its own at most doubles
/// that sum. Stones on flanks only close lines, so the bound holds whether or not overlines count.
inline Score best_hope(const Board& board, int side) {
  constexpr int kOne = 1 << kMaxSide;
  const bool moves_first = side == board.mover();
  const int stones_left = (board.empties() + moves_first) / 2;
  int potential = 0;
  int least_need = 0;
  for (int need = std::min(board.shape().k, stones_left); need > 0; --need) {
    potential += board.open_lines(side, need) * (kOne >> need);
    if (board.open_lines(side, need)) least_need = need;
  }
  if ((moves_first ? 2 * potential : potential) < kOne) return kDraw;
  return win_in(2 * least_need - moves_first);
}

inline Bounds score_bounds(const Board& board) {
  const int mover = board.mover();
  if (board.open_lines(mover, 1)) return {win_in(1), win_in(1)};
  return {-best_hope(board, 1 - mover), best_hope(board, mover)};
}

}  // namespace bestmove::mnk
