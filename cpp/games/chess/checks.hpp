// Checks and mates, found without playing every move.
#pragma once

#include "common/counts.hpp"
#include "games/chess/moves.hpp"

namespace bestmove::chess {

/// Whether the piece that moves, as it was before any promotion, attacks the king from its target.
inline bool checks_directly(const Board& board, Move move) {
  const Square king = board.king(~board.mover);
  const Piece piece = board.on[move.from()];
  if (piece == kPawn) return has(pawn_attacks_from(board.mover, move.to()), king);
  if (piece == kKnight) return has(knight_attacks(king), move.to());
  if (piece == kKing) return false;
  const Bitboard diagonal = piece == kRook ? 0 : bishop_attacks(king, board.occupied());
  const Bitboard straight = piece == kBishop ? 0 : rook_attacks(king, board.occupied());
  return has(diagonal | straight, move.to());
}

/// Counts each move that it plays as a node and a leaf.
inline bool can_mate_at_once(const Board& board, Counts& counts) {
  const Bitboard uncovering = board.king_shields(~board.mover);
  MoveList moves;
  generate_moves(board, moves);
  return std::any_of(moves.begin(), moves.end(), [&](Move move) {
    const bool may_check =
        move.kind() != Move::kPlain || has(uncovering, move.from()) || checks_directly(board, move);
    if (!may_check) return false;
    ++counts.nodes;
    ++counts.leaves;
    const Board child = board.after(move);
    return child.checkers && count_legal_moves(child) == 0;
  });
}

}  // namespace bestmove::chess
