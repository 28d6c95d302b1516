// The first positions of Chess960, by Scharnagl's numbers.
#pragma once

#include <utility>

#include "games/chess/board.hpp"

namespace bestmove::chess {

inline constexpr int kStarts = 960;
inline constexpr int kUsualStart = 518;

/// The number's digits, lowest first, place the light bishop, the dark one, the queen and the
/// knights. The king stands between the rooks on the squares that are left.
inline Board numbered_start(int number) {
  const auto digit = [&](int base) { return std::exchange(number, number / base) % base; };
  Board board;
  const auto place = [&](Piece piece, Bitboard squares, int skipped) {
    Bitboard free = squares & whole_rank(kWhite, 0) & ~board.occupied();
    for (; skipped > 0; --skipped) free &= free - 1;
    for (Color color : {kWhite, kBlack}) {
      board.put(color, piece, relative(color, first(free)));
      board.put(color, kPawn, relative(color, first(free) + forward(kWhite)));
    }
  };
  place(kBishop, ~kDarkSquares, digit(4));
  place(kBishop, kDarkSquares, digit(4));
  place(kQueen, kEverywhere, digit(6));
  constexpr int kKnights[10][2] = {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2},
                                   {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}};
  const auto [left, right] = kKnights[digit(10)];
  for (int skipped : {right, left}) place(kKnight, kEverywhere, skipped);
  for (Piece piece : {kRook, kKing, kRook}) place(piece, kEverywhere, 0);
  board.castling = rights_on(board.by_piece[kRook]);
  return board;
}

}  // namespace bestmove::chess
