// Discs that can never be flipped. The opponent's put a ceiling on the mover's final margin.
#pragma once

#include "games/othello/board.hpp"

namespace bestmove::othello {

/// The squares whose whole line is filled, so that nothing can be flipped along it.
[[gnu::always_inline]] inline Axes full_lines(Bitboard empty) {
  Axes ahead = on_each_axis(empty);
  Axes behind = ahead;
  Axes open_ahead = kInner;
  Axes open_behind = kInner;
  for (const unsigned steps : {1u, 2u, 4u}) {
    ahead = ahead | (open_ahead & forward(ahead, steps));
    behind = behind | (open_behind & backward(behind, steps));
    open_ahead = open_ahead & forward(open_ahead, steps);
    open_behind = open_behind & backward(open_behind, steps);
  }
  return ~(ahead | behind);
}

/// Some of the opponent's stable discs: on every axis they are at the board's edge, in a full line,
/// or next to another such disc. Each round spreads one square from those that are `known`. A fixed
/// number of rounds is faster than a test for the last.
[[gnu::always_inline]] inline Bitboard stable_discs(Board board, Bitboard known, int rounds) {
  const Axes exposed = kInner & ~full_lines(board.empty());
  Bitboard stable = known & board.opponent;
  for (int round = 0; round < rounds; ++round) {
    Bitboard loose = 0;
    for (int axis = 0; axis < 4; ++axis) {
      loose |= exposed[axis] & ~(stable << kSteps[axis] | stable >> kSteps[axis]);
    }
    stable = board.opponent & ~loose;
  }
  return stable;
}

constexpr int ceiling(Bitboard stable) { return kSquares - 2 * count(stable); }

/// Whether the ceiling might be below `goal`. Some discs are nearly always loose, and more of them
/// the emptier the board is.
inline bool may_be_capped(Board board, int empties, int goal) {
  return ceiling(board.opponent) + 2 * (3 * empties / 2) < goal;
}

}  // namespace bestmove::othello
