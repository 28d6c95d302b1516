// The last move of a game. With the board otherwise full, its flips can be read from a table.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "games/othello/board.hpp"

namespace bestmove::othello {

/// By the empty square's place in a line, and by the mover's discs in it.
inline constexpr auto kLastFlips = [] {
  std::array<std::array<std::uint8_t, 256>, 8> flips{};
  for (unsigned place = 0; place < 8; ++place) {
    for (unsigned discs = 0; discs < 256; ++discs) {
      const unsigned ahead = discs >> (place + 1), behind = discs & ((1 << place) - 1);
      if (ahead) flips[place][discs] += std::countr_zero(ahead);
      if (behind) flips[place][discs] += place - std::bit_width(behind);
    }
  }
  return flips;
}();

/// How many discs the owner of `discs` would flip by playing on the only empty square.
[[gnu::always_inline]] inline int last_flips(Bitboard discs, unsigned square) {
  // A multiplication gathers a line's squares in the top byte.
  constexpr Bitboard kFirstColumn = 0x0101'0101'0101'0101, kRowsToBits = 0x0102'0408'1020'4080;
  const unsigned row = square / 8, column = square % 8;
  const auto diagonal = [&](int axis) {
    return (discs & (kRays[square].ahead[axis] | kRays[square].behind[axis])) * kFirstColumn >> 56;
  };
  return kLastFlips[column][discs >> 8 * row & 0xff] +
         kLastFlips[row][(discs >> column & kFirstColumn) * kRowsToBits >> 56] +
         kLastFlips[column][diagonal(2)] + kLastFlips[column][diagonal(3)];
}

/// As `condition ? yes : no`, with no branch to mispredict.
constexpr int choose(bool condition, int yes, int no) { return no + (-condition & (yes - no)); }

/// The final margin of a board whose only empty square is `square`.
[[gnu::always_inline]] inline int last_margin(Board board, int square) {
  const int lead = 2 * count(board.mover) - (kSquares - 1);
  const int won = last_flips(board.mover, square), lost = last_flips(board.opponent, square);
  const bool gets_unplayed = (lost == 0) & (lead > 0);
  return choose(won > 0, lead + 1 + 2 * won, lead - 1 - 2 * lost + 2 * gets_unplayed);
}

}  // namespace bestmove::othello
