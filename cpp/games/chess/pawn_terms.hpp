// The terms of the evaluation that depend on pawns and kings alone, and so can be cached.
#pragma once

#include "games/chess/board.hpp"
#include "games/chess/weights.hpp"

namespace bestmove::chess {

/// Placement is the same on both wings.
inline const Tapered& placement(Color color, Piece piece, Square square) {
  return kWeights.placement[piece][relative_rank(color, square)][from_edge(file_of(square))];
}

template <class Sum>
struct PawnTerms {
  Account<Sum> accounts[2];
  Bitboard passed = 0;

  PawnTerms() = default;
  explicit PawnTerms(const Board& board) {
    add_side<kWhite>(board);
    add_side<kBlack>(board);
  }

 private:
  template <Color us>
  void add_side(const Board& board) {
    for (Square pawn : Squares{board.all(us, kPawn)}) add_pawn<us>(board, pawn);
    add_king<us>(board);
    add_shelter<us>(board);
  }

  template <Color us>
  void add_pawn(const Board& board, Square pawn) {
    Sum& merit = accounts[us].merit;
    const Bitboard ours = board.all(us, kPawn), theirs = board.all(~us, kPawn);
    const Bitboard path = ahead(us, bit(pawn)), stop = advance(us, bit(pawn));
    const Bitboard neighbours = ours & beside(whole_file(file_of(pawn)));
    const Bitboard abreast = ours & beside(bit(pawn));
    const Bitboard guards = ours & pawn_attacks(~us, bit(pawn));
    const Bitboard sentries = theirs & beside(path);
    const bool opposed = theirs & path;
    const int rank = relative_rank(us, pawn);

    merit.add(kWeights.material[kPawn]);
    merit.add(placement(us, kPawn, pawn));
    merit.add(kWeights.pawn_abreast[rank], abreast != 0);
    merit.add(kWeights.pawn_guarded[rank], count(guards));
    if (!neighbours) {
      merit.add(kWeights.pawn_isolated[opposed][from_edge(file_of(pawn))]);
    } else if (!(neighbours & ~beside(path)) && (theirs & (stop | pawn_attacks(us, stop)))) {
      merit.add(kWeights.pawn_backward[opposed]);
    }
    if (ours & path) {
      merit.add(kWeights.pawn_doubled[neighbours != 0]);
    } else if (!opposed && !sentries) {
      add_passed<us>(board, pawn);
    } else if (!opposed && count(guards | abreast) >= count(sentries)) {
      merit.add(kWeights.pawn_candidate[rank]);
    }
  }

  template <Color us>
  void add_passed(const Board& board, Square pawn) {
    Sum& merit = accounts[us].merit;
    const int rank = relative_rank(us, pawn);
    const Square stop = pawn + forward(us);
    passed |= bit(pawn);
    merit.add(kWeights.passed[rank]);
    merit.add(kWeights.passed_file[from_edge(file_of(pawn))]);
    merit.add(kWeights.passed_own_king[rank], std::min(king_steps(board.king(us), stop), 5) - 3);
    merit.add(kWeights.passed_enemy_king[rank], std::min(king_steps(board.king(~us), stop), 5) - 3);
  }

  template <Color us>
  void add_king(const Board& board) {
    const Square king = board.king(us);
    accounts[us].merit.add(placement(us, kKing, king));
    int nearest = board.by_piece[kPawn] ? 7 : 0;
    for (Square pawn : Squares{board.by_piece[kPawn]}) {
      nearest = std::min(nearest, king_steps(king, pawn));
    }
    accounts[us].merit.add(kWeights.king_from_pawns, nearest);
  }

  /// The nearest pawn of each side on the three files at the king. Rank 0 stands for none.
  template <Color us>
  void add_shelter(const Board& board) {
    const Square king = board.king(us);
    const Bitboard not_behind = ~ahead(~us, whole_rank(kWhite, rank_of(king)));
    const int centre = std::clamp(file_of(king), 1, 6);
    for (int file = centre - 1; file <= centre + 1; ++file) {
      const auto nearest = [&](Color color) {
        const Bitboard pawns = board.all(color, kPawn) & whole_file(file) & not_behind;
        return pawns ? relative_rank(us, rearmost(us, pawns)) : 0;
      };
      const int shield = nearest(us), storm = nearest(~us);
      const bool blocked = shield && storm == shield + 1;
      accounts[us].merit.add(kWeights.shelter[from_edge(file)][shield]);
      accounts[us].merit.add(blocked ? kWeights.storm_blocked[storm]
                                     : kWeights.storm[from_edge(file)][storm]);
      accounts[~us].pressure.add(kWeights.pressure_shelter[shield]);
    }
  }
};

}  // namespace bestmove::chess
