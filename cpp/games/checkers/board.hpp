// The checkers board as bits.
//
//        squares                  bits
//    .  1  .  2  .  3  .  4      .  0  .  1  .  2  .  3       Black starts here
//    5  .  6  .  7  .  8  .      4  .  5  .  6  .  7  . (8)
//    .  9  . 10  . 11  . 12      .  9  . 10  . 11  . 12
//   13  . 14  . 15  . 16  .     13  . 14  . 15  . 16  . (17)
//    . 17  . 18  . 19  . 20      . 18  . 19  . 20  . 21
//   21  . 22  . 23  . 24  .     22  . 23  . 24  . 25  . (26)
//    . 25  . 26  . 27  . 28      . 27  . 28  . 29  . 30
//   29  . 30  . 31  . 32  .     31  . 32  . 33  . 34  .       White starts here
//
// Three unused bits make every diagonal step a shift by 4 or 5: a step off the side lands on one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace bestmove::checkers {

using Squares = std::uint64_t;

inline constexpr int kSquareCount = 32;
inline constexpr int kBitCount = 35;
inline constexpr int kBlack = 0;
inline constexpr int kWhite = 1;

constexpr int bit_of(int square) { return square - 1 + (square - 1) / 8; }
constexpr int square_of(int bit) { return bit + 1 - bit / 9; }
constexpr int row_of(int bit) { return (square_of(bit) - 1) / 4; }
constexpr int column_of(int bit) { return (square_of(bit) - 1) % 4 * 2 + 1 - row_of(bit) % 2; }
constexpr Squares only(int bit) { return Squares{1} << bit; }

constexpr Squares span(int first, int last) {
  Squares set = 0;
  for (int square = first; square <= last; ++square) set |= only(bit_of(square));
  return set;
}

inline constexpr Squares kAllSquares = span(1, kSquareCount);
inline constexpr std::array<Squares, 2> kCrowningRow{span(29, 32), span(1, 4)};

/// The four directions, as shifts, in the order of the squares that they lead to.
inline constexpr std::array<int, 4> kShifts{-5, -4, 4, 5};

constexpr int opposite(int direction) { return 3 - direction; }
constexpr bool is_forward(int side, int direction) { return (direction < 2) == (side == kWhite); }

/// Each of `set` moved one step. The result may hold bits that are no squares.
constexpr Squares stepped(Squares set, int direction) {
  const int shift = kShifts[direction];
  return shift < 0 ? set >> -shift : set << shift;
}

struct Board {
  std::array<Squares, 2> pieces{};
  Squares kings = 0;
  int mover = kBlack;
  int reversible_plies = 0;  // since the last capture or man's move

  constexpr Squares empty() const { return kAllSquares & ~(pieces[kBlack] | pieces[kWhite]); }
  constexpr Squares men_of(int side) const { return pieces[side] & ~kings; }
  constexpr Squares kings_of(int side) const { return pieces[side] & kings; }

  /// The pieces of `side` that may move in `direction`.
  constexpr Squares facing(int side, int direction) const {
    return is_forward(side, direction) ? pieces[side] : kings_of(side);
  }

  /// The pieces of `side` that could step in `direction`.
  constexpr Squares steppers(int side, int direction) const {
    return facing(side, direction) & stepped(empty(), opposite(direction));
  }

  /// The pieces of `side` that could capture.
  constexpr Squares jumpers(int side) const {
    Squares found = 0;
    for (int direction = 0; direction < 4; ++direction) {
      const Squares victims = pieces[1 - side] & stepped(empty(), opposite(direction));
      found |= facing(side, direction) & stepped(victims, opposite(direction));
    }
    return found;
  }
};

inline constexpr Board kStart{.pieces = {span(1, 12), span(21, 32)}};

}  // namespace bestmove::checkers
