// Squares, and sets of them.
//
//   8 | 56 57 .. 63
//     | ..
//   2 |  8  9 .. 15
//   1 |  0  1 ..  7
//        a  b ..  h
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace bestmove::chess {

using Square = int;
using Bitboard = std::uint64_t;

enum Color : std::uint8_t { kWhite, kBlack };
constexpr Color operator~(Color color) { return static_cast<Color>(color ^ 1); }

constexpr Square square_at(int file, int rank) { return rank * 8 + file; }
constexpr int file_of(Square square) { return square & 7; }
constexpr int rank_of(Square square) { return square >> 3; }

/// The square as `color` sees it, with its own back rank first.
constexpr Square relative(Color color, Square square) { return square ^ (color * 56); }
constexpr int relative_rank(Color color, Square square) { return rank_of(relative(color, square)); }
/// What a step towards the enemy adds to a square.
constexpr int forward(Color color) { return color == kWhite ? 8 : -8; }
/// 0 for the a- and h-files, up to 3 for the d- and e-files.
constexpr int from_edge(int line) { return std::min(line, 7 - line); }

inline int king_steps(Square a, Square b) {
  return std::max(std::abs(file_of(a) - file_of(b)), std::abs(rank_of(a) - rank_of(b)));
}

inline constexpr Bitboard kEverywhere = ~Bitboard{0};
inline constexpr Bitboard kFileA = 0x0101'0101'0101'0101;
inline constexpr Bitboard kFileH = kFileA << 7;
inline constexpr Bitboard kDarkSquares = 0xaa55'aa55'aa55'aa55;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }
constexpr Bitboard whole_file(int file) { return kFileA << file; }
constexpr Bitboard whole_rank(Color color, int rank) {
  return Bitboard{0xff} << relative(color, square_at(0, rank));
}

constexpr bool has(Bitboard set, Square square) { return set >> square & 1; }
constexpr bool several(Bitboard set) { return set & (set - 1); }
constexpr int count(Bitboard set) { return std::popcount(set); }
constexpr Square first(Bitboard set) { return std::countr_zero(set); }
constexpr Square last(Bitboard set) { return 63 ^ std::countl_zero(set); }

/// The square of a non-empty set that is nearest to `color`'s back rank.
constexpr Square rearmost(Color color, Bitboard set) {
  return color == kWhite ? first(set) : last(set);
}

constexpr Bitboard west(Bitboard set) { return (set & ~kFileA) >> 1; }
constexpr Bitboard east(Bitboard set) { return (set & ~kFileH) << 1; }
constexpr Bitboard beside(Bitboard set) { return west(set) | east(set); }
constexpr Bitboard advance(Color color, Bitboard set) {
  return color == kWhite ? set << 8 : set >> 8;
}

/// Every square in front of one in the set.
constexpr Bitboard ahead(Color color, Bitboard set) {
  set = advance(color, set);
  for (int shift : {8, 16, 32}) set |= color == kWhite ? set << shift : set >> shift;
  return set;
}

/// A set as a range: `for (Square square : Squares{set})`.
struct Squares {
  Bitboard rest;

  constexpr Squares begin() const { return *this; }
  constexpr Squares end() const { return {0}; }
  constexpr Square operator*() const { return first(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  constexpr bool operator==(const Squares&) const = default;
};

}  // namespace bestmove::chess
