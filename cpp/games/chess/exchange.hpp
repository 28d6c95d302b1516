// Static exchange evaluation: what a move wins once both sides have traded on its target square.
#pragma once

#include "games/chess/board.hpp"

namespace bestmove::chess {

/// The textbook values, by Piece. Kings and empty squares are worth nothing.
inline constexpr int kPlainValue[] = {100, 300, 300, 500, 900, 0, 0};

/// The material that a move wins at once.
inline int immediate_gain(const Board& board, Move move) {
  const int promoted = move.promotes() ? kPlainValue[move.promotion()] - kPlainValue[kPawn] : 0;
  return kPlainValue[board.victim(move)] + promoted;
}

/// Whether `move` wins `threshold` or more, if each side may go on capturing there with its
/// cheapest piece, or stop. Pins are ignored.
inline bool exchange_reaches(const Board& board, Move move, int threshold) {
  const Square target = move.to();
  // What the side that captured last has to spare, and what it has put at stake.
  int surplus = immediate_gain(board, move) - threshold;
  int stake = kPlainValue[move.promotes() ? move.promotion() : board.on[move.from()]];
  if (surplus < 0) return false;

  Bitboard occupied = board.occupied() ^ bit(move.from());
  if (move.kind() == Move::kEnPassant) occupied ^= bit(target - forward(board.mover));
  Color leader = board.mover;
  while (surplus < stake) {
    const Bitboard takers = board.attackers(~leader, target, occupied) & occupied;
    if (!takers) break;
    int cheapest = kPawn;
    while (!(takers & board.by_piece[cheapest])) ++cheapest;
    occupied ^= bit(first(takers & board.by_piece[cheapest]));
    if (cheapest == kKing && (board.attackers(leader, target, occupied) & occupied)) break;
    // A tie favours the mover, so the other side's surplus is one less.
    surplus = stake - surplus - 1;
    stake = kPlainValue[cheapest];
    leader = ~leader;
  }
  return leader == board.mover;
}

}  // namespace bestmove::chess
