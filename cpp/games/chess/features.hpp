// What the network sees of chess: each man and its square, by where the seeing side's king stands,
// and the terms in which a player would describe the position. Squares alone teach those only from
// far more games.
#pragma once

#include <algorithm>

#include "games/chess/piece_terms.hpp"
#include "knowledge/features.hpp"

namespace bestmove::chess {

/// A side sees the board from its own back rank, mirrored so that its king is on the kingside.
class PieceSquares {
  static constexpr int kKingBuckets = 4;

 public:
  using State = Board;
  /// Whose man, its Piece, and its square.
  static constexpr int placements = 2 * 6 * 64;
  static constexpr std::size_t inputs = kKingBuckets * placements;
  static constexpr std::size_t hidden = 128;
  static constexpr std::size_t terms = 2 * term::kCount;
  static constexpr std::size_t term_units = 32;
  static constexpr int views = 2;
  static constexpr std::size_t buckets = 8;
  static constexpr std::size_t frames = 2 * kKingBuckets;
  static constexpr Score scale = 160;

  static std::size_t bucket(const Board& board) {
    return std::min<std::size_t>((count(board.occupied()) - 1) / 4, buckets - 1);
  }

  /// Twice the king's bucket, and one more if the board is mirrored.
  static std::size_t frame(const Board& board, int side) {
    const Square king = relative(Color(side), board.king(Color(side)));
    const int in_corner = from_edge(file_of(king)) < 2;
    const int king_bucket = rank_of(king) == 0 ? in_corner : std::min(rank_of(king) + 1, 3);
    return 2 * king_bucket + (file_of(king) < 4);
  }

  void follow(const Board& board, int side, auto lose, auto gain) {
    Bitboard changed = seen_.by_color[kWhite] ^ board.by_color[kWhite];
    for (int piece = kPawn; piece <= kKing; ++piece) {
      changed |= seen_.by_piece[piece] ^ board.by_piece[piece];
    }
    const std::size_t kings_frame = frame(board, side);
    const std::size_t first = kings_frame / 2 * placements;
    const int flip = relative(Color(side), kings_frame % 2 * 7);
    const auto for_each_changed = [&](const Board& men, auto visit) {
      for (const Square square : Squares{changed & men.occupied()}) {
        const int kind = 6 * has(men.by_color[1 - side], square) + men.on[square];
        visit(first + 64 * kind + (square ^ flip));
      }
    };
    for_each_changed(seen_, lose);
    for_each_changed(board, gain);
    seen_ = board;
  }

  static void for_each_term(const Board& board, auto visit) {
    TermList found(board.mover);
    add_pawn_terms<kWhite>(board, found);
    add_pawn_terms<kBlack>(board, found);
    PieceTerms(board, found).add_all();
    for (const int each : found.features()) visit(each);
  }

 private:
  Board seen_;
};

}  // namespace bestmove::chess
