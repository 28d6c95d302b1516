// What the solver knows of Othello. Margins and goals here are in discs.
#pragma once

#include "common/counts.hpp"
#include "games/othello/board.hpp"

namespace bestmove::othello {

/// With this many empty squares or fewer, a table costs more than it saves.
inline constexpr int kShallowEmpties = 7;

/// The most nodes below a board: a pass, and then a move on each empty square.
constexpr std::uint64_t most_nodes(int empties) {
  return empties == 0 ? 0 : 1 + empties * (1 + most_nodes(empties - 1));
}

/// Returns a lower bound on the final margin at or above `goal`, or an upper bound below it.
/// Counts every position visited below `board`, passes included. A position with one empty square
/// is a leaf: it is scored without playing on.
int solve_last_empties(Board board, int goal, Counts& counts);

/// An upper bound on the final margin, from the opponent's discs that can never be flipped. It is
/// only worked out where it might fall below `goal`.
int margin_ceiling(Board board, int goal);

/// The quadrants with an odd number of empty squares. Who moves there first tends to move last.
inline Bitboard odd_quadrants(Bitboard empty) {
  Bitboard odd = 0;
  for (const Bitboard quadrant : kQuadrants) odd |= count(empty & quadrant) % 2 ? quadrant : 0;
  return odd;
}

/// How much choice the mover has. Moves that leave little of it lead to small trees.
inline int freedom(Bitboard moves) { return count(moves) + count(moves & kCorners); }

}  // namespace bestmove::othello
