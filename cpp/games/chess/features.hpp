// What the network sees of chess: where the pieces stand, and the terms in which a player would
// describe that. With these it learns from millions of positions what piece-square inputs alone
// teach only from hundreds of millions.
#pragma once

#include "games/chess/pawn_terms.hpp"
#include "games/chess/piece_terms.hpp"

namespace bestmove::chess {

struct Terms {
  using State = Board;
  static constexpr std::size_t inputs = 2 * term::kCount;
  static constexpr std::size_t hidden = 16;
  static constexpr int views = 2;
  static constexpr std::size_t buckets = 4;
  static constexpr Score scale = 160;

  static std::size_t bucket(const Board& board) {
    return std::min<std::size_t>((count(board.occupied()) - 1) / 8, buckets - 1);
  }

  static void for_each(const Board& board, auto visit) {
    TermList terms(board.mover);
    add_pawn_terms<kWhite>(board, terms);
    add_pawn_terms<kBlack>(board, terms);
    PieceTerms(board, terms).add_all();
    for (const int feature : terms.features()) visit(feature);
  }
};

}  // namespace bestmove::chess
