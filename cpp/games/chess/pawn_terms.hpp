// The terms that depend on pawns and kings alone.
#pragma once

#include "games/chess/terms.hpp"

namespace bestmove::chess {

inline Bitboard passed_pawns(const Board& board, Color us) {
  const Bitboard ours = board.all(us, kPawn), theirs = board.all(~us, kPawn);
  return ours & ~ahead(~us, ours | theirs | beside(theirs));
}

template <Color us>
void add_shelter(const Board& board, TermList& terms) {
  const Square king = board.king(us);
  const Bitboard not_behind = ~ahead(~us, whole_rank(kWhite, rank_of(king)));
  const int centre = std::clamp(file_of(king), 1, 6);
  for (int file = centre - 1; file <= centre + 1; ++file) {
    const auto nearest = [&](Color color) {
      const Bitboard pawns = board.all(color, kPawn) & whole_file(file) & not_behind;
      return pawns ? relative_rank(us, rearmost(us, pawns)) : 0;
    };
    terms.add(us, term::kShelter(from_edge(file), nearest(us), nearest(~us)));
  }
}

template <Color us>
void add_pawn_terms(const Board& board, TermList& terms) {
  const Square king = board.king(us);
  const Bitboard ours = board.all(us, kPawn), theirs = board.all(~us, kPawn);
  const Bitboard supported = beside(ours | ahead(us, ours));
  const Bitboard isolated = ~(supported | beside(ahead(~us, ours)));
  const Bitboard backward = ~supported & advance(~us, theirs | pawn_attacks(~us, theirs));
  for (Square pawn : Squares{ours}) {
    terms.add(us, term::kPawnStructure(relative_rank(us, pawn) - 1, has(beside(ours), pawn),
                                       has(pawn_attacks(us, ours), pawn),
                                       has(ahead(~us, theirs), pawn), has(ahead(~us, ours), pawn),
                                       std::max(has(backward, pawn) * term::kBackward,
                                                has(isolated, pawn) * term::kIsolated)));
  }
  for (Square pawn : Squares{passed_pawns(board, us)}) {
    const int rank = relative_rank(us, pawn) - 1;
    terms.add(us, term::kPasserFriend(rank, king_steps(king, pawn + forward(us))));
    terms.add(us, term::kPasserFoe(rank, king_steps(board.king(~us), pawn + forward(us))));
  }
  constexpr Bitboard kQueenWing = 0x0f0f'0f0f'0f0f'0f0f;
  terms.add(us, term::kPawns(count(ours), (ours & kQueenWing) && (ours & ~kQueenWing)));
  add_shelter<us>(board, terms);
}

}  // namespace bestmove::chess
