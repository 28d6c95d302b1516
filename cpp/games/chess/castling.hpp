// Castling by the rules of Chess960, which include those of chess: wherever the king and its rook
// start, they end on the g- and f-files or on the c- and d-files.
#pragma once

#include <array>
#include <cstdint>

#include "games/chess/bitboard.hpp"

namespace bestmove::chess {

/// A bit for the file of each rook that may still castle: White's in the low byte, Black's in the
/// high one. A side has at most one on each wing, and only while its king is on its back rank.
using CastlingRights = std::uint16_t;

constexpr CastlingRights rights_on(Bitboard squares) {
  return static_cast<CastlingRights>((squares & 0xff) | squares >> 56 << 8);
}

enum Wing { kKingside, kQueenside };

/// The squares of the king's rank that are on one side of it.
constexpr Bitboard wing_of(Square king, Wing wing) {
  const Bitboard side = wing == kKingside ? ~Bitboard{1} << king : bit(king) - 1;
  return side & whole_rank(kWhite, rank_of(king));
}

struct Castling {
  Square king, rook;

  constexpr Wing wing() const { return rook > king ? kKingside : kQueenside; }
  constexpr Square king_to() const { return square_at(rook > king ? 6 : 2, rank_of(king)); }
  constexpr Square rook_to() const { return square_at(rook > king ? 5 : 3, rank_of(king)); }
};

struct CastlingPath {
  Bitboard empty;  // what either piece crosses or lands on, less their own squares
  Bitboard safe;   // the king's way, both ends included
};

/// By the king's square and the rook's file.
inline constexpr auto kCastlingPaths = [] {
  const auto span = [](Square a, Square b) {
    return 2 * bit(std::max(a, b)) - bit(std::min(a, b));
  };
  std::array<std::array<CastlingPath, 8>, 64> paths{};
  for (Square king = 0; king < 64; ++king) {
    for (int file = 0; file < 8; ++file) {
      const Castling way{king, square_at(file, rank_of(king))};
      const Bitboard safe = span(king, way.king_to());
      const Bitboard crossed = safe | span(way.rook, way.rook_to());
      paths[king][file] = {crossed & ~(bit(king) | bit(way.rook)), safe};
    }
  }
  return paths;
}();

}  // namespace bestmove::chess
