// The engine's estimate of a position: fitted terms, tapered from the middlegame to the endgame.
#pragma once

#include <cstdint>

#include "games/chess/board.hpp"

namespace bestmove::chess {

/// In centipawns, for the side to move.
int evaluate(const Board& board);

/// Tells pawn structures apart.
inline std::uint64_t pawn_key(const Board& board) {
  return mix(mix(board.all(kWhite, kPawn)) + board.all(kBlack, kPawn));
}

/// How much the middlegame and the endgame sum each count, out of kWhole.
struct Blend {
  static constexpr int kWhole = 24 * 64;

  int middle;
  int end;
};

/// The endgame's share shrinks where an advantage would be hard for `leader` to turn into a win.
Blend blend(const Board& board, Color leader);

/// Pressure p is worth p * p / kPressureScale, if it is positive.
inline constexpr int kPressureScale = 512;

}  // namespace bestmove::chess
