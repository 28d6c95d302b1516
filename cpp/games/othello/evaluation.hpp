#pragma once

#include "games/othello/board.hpp"

namespace bestmove::othello {

/// Scores are hundredths of a disc.
inline constexpr int kDisc = 100;

/// The final margin that the mover can expect, short of a wipe-out either way.
int expected_margin(Board board);

}  // namespace bestmove::othello
