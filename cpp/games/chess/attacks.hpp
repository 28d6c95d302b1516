// The squares that each piece attacks, from tables filled when the program loads.
#pragma once

#include <array>

#include "games/chess/bitboard.hpp"

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace bestmove::chess {

/// A slider's attacks along one line through its square. At most six squares of a line can block,
/// and one multiplication gathers them in the top six bits.
struct LineAttacks {
  Bitboard blockers;
  Bitboard gather;
  std::array<Bitboard, 64> table;

  std::size_t index(Bitboard occupied) const { return (occupied & blockers) * gather >> 58; }
  Bitboard operator()(Bitboard occupied) const { return table[index(occupied)]; }
};

#ifdef __BMI2__
/// A slider's attacks along both of its lines, in one look-up.
struct PextAttacks {
  Bitboard blockers;
  const Bitboard* table;

  Bitboard operator()(Bitboard occupied) const { return table[_pext_u64(occupied, blockers)]; }
};
#endif

enum Slider { kDiagonal, kStraight };

struct AttackTables {
  template <class T>
  using BySquare = std::array<T, 64>;

  AttackTables();

  BySquare<Bitboard> pawn[2];  // by Color
  BySquare<Bitboard> knight;
  BySquare<Bitboard> king;
  BySquare<Bitboard> open_board[2];  // by Slider
  BySquare<BySquare<Bitboard>> between;
  BySquare<BySquare<Bitboard>> line;
  BySquare<LineAttacks> lines[2][2];  // by Slider
#ifdef __BMI2__
  bool pext_is_fast;
  BySquare<PextAttacks> pext[2];  // by Slider
#endif
};

// Hidden, so that position-independent code reaches it without a pointer.
[[gnu::visibility("hidden")]] extern const AttackTables kAttacks;

template <Slider slider>
Bitboard slider_attacks(Square from, Bitboard occupied) {
#ifdef __BMI2__
  if (kAttacks.pext_is_fast) [[likely]] {
    return kAttacks.pext[slider][from](occupied);
  }
#endif
  return kAttacks.lines[slider][0][from](occupied) | kAttacks.lines[slider][1][from](occupied);
}

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  return slider_attacks<kDiagonal>(from, occupied);
}
inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  return slider_attacks<kStraight>(from, occupied);
}
inline Bitboard knight_attacks(Square from) { return kAttacks.knight[from]; }
inline Bitboard king_attacks(Square from) { return kAttacks.king[from]; }
inline Bitboard pawn_attacks_from(Color color, Square from) { return kAttacks.pawn[color][from]; }
constexpr Bitboard pawn_attacks(Color color, Bitboard pawns) {
  return beside(advance(color, pawns));
}

/// The squares strictly between two that share a line; otherwise none.
inline Bitboard between(Square a, Square b) { return kAttacks.between[a][b]; }
/// The whole line through two squares, if there is one.
inline Bitboard line_through(Square a, Square b) { return kAttacks.line[a][b]; }

}  // namespace bestmove::chess
