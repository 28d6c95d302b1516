// What the solver knows of Othello. Margins and goals here are in discs.
#pragma once

#include "common/counts.hpp"
#include "games/othello/board.hpp"
#include "games/othello/shallow_table.hpp"

namespace bestmove::othello {

/// With this many empty squares or fewer, the search's table costs more than it saves.
inline constexpr int kShallowEmpties = 11;

/// By its empty squares, the most nodes below a board: a pass, and then a move on each of them.
inline constexpr auto kMostNodes = [] {
  std::array<std::uint64_t, kShallowEmpties + 1> most{};
  for (int empties = 1; empties <= kShallowEmpties; ++empties)
    most[empties] = 1 + empties * (1 + most[empties - 1]);
  return most;
}();

/// Returns a lower bound on the final margin at or above `goal`, or an upper bound below it.
/// Counts every position visited below `board`, passes included. A position with one empty square
/// is a leaf: it is scored without playing on.
int solve_last_empties(Board board, int goal, Counts& counts, ShallowTable& table);

/// The quadrants with an odd number of empty squares. Who moves there first tends to move last.
inline Bitboard odd_quadrants(Bitboard empty) {
  Bitboard odd = 0;
  for (const Bitboard quadrant : kQuadrants) odd |= count(empty & quadrant) % 2 ? quadrant : 0;
  return odd;
}

/// How much choice the mover has. Moves that leave little of it lead to small trees.
inline int freedom(Bitboard moves) { return count(moves) + count(moves & kCorners); }

/// Fastest first: the fewer `replies` a move leaves in `child`, now and later, the smaller the
/// tree.
inline int mobility_hint(Board child, Bitboard replies) {
  return 40 * count(child.after_pass().moves()) - 250 * freedom(replies) -
         130 * count(child.prospects());
}

/// Where no evaluation is added to that, corners and the `odd` quadrants stand in for it.
inline int square_hint(int square, Bitboard odd) {
  return 250 * (kCorners >> square & 1) + 120 * (odd >> square & 1);
}

}  // namespace bestmove::othello
