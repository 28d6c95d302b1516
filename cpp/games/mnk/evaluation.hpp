// What an m,n,k position is worth to the side to move, in thousandths of a win.
#pragma once

#include <algorithm>

#include "game/score.hpp"
#include "games/mnk/board.hpp"

namespace bestmove::mnk {

constexpr Score short_of_a_win(Score estimate) { return std::clamp<Score>(estimate, -999, 999); }

/// The plain estimate: the lines still open for the mover, less those open for the other side.
inline Score lead_in_open_lines(const Board& board) {
  Score lead = 0;
  for (int need = 1; need <= board.shape().k; ++need) {
    lead += board.open_lines(board.mover(), need) - board.open_lines(1 - board.mover(), need);
  }
  return short_of_a_win(lead);
}

/// Open lines count for more as they fill, and the mover's for more than the other side's. Stones
/// far from the edges have room for lines that are not yet begun.
inline Score evaluate(const Board& board) {
  constexpr std::array<int, 5> kOwnByNeed{0, 500, 50, 9, 1};
  constexpr std::array<int, 5> kOtherByNeed{0, 60, 30, 8, 1};
  const int own = board.mover();
  const int other = 1 - own;
  Score score = board.room(own) - board.room(other);
  for (int need = 1; need < std::ssize(kOwnByNeed); ++need) {
    score += kOwnByNeed[need] * board.open_lines(own, need) -
             kOtherByNeed[need] * board.open_lines(other, need);
  }
  return short_of_a_win(score);
}

}  // namespace bestmove::mnk
