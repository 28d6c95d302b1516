// Checks and mates, found without playing every move.
#pragma once

#include "common/counts.hpp"
#include "games/chess/moves.hpp"

namespace bestmove::chess {

/// Whether the piece that moves, as it was before any promotion, attacks the king from its target.
inline bool checks_directly(const Board& board, Move move) {
  const Square king = board.king(~board.mover);
  const Piece piece = board.on[move.from()];
  if (piece == kPawn) return has(pawn_attacks(board.mover, bit(move.to())), king);
  if (piece == kKnight) return has(knight_attacks(king), move.to());
  const Bitboard diagonal = bishop_attacks(king, board.occupied());
  const Bitboard straight = rook_attacks(king, board.occupied());
  return (has(diagonal, move.to()) & has(board.diagonal_sliders(), move.from())) |
         (has(straight, move.to()) & has(board.straight_sliders(), move.from()));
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
