// The engine's estimate of a position, in centipawns for the side to move: material, what the
// network adds to it, and the theory of a few endings that self-play seldom reaches.
#pragma once

#include "games/chess/features.hpp"
#include "knowledge/network.hpp"

namespace bestmove::chess {

int evaluate(const Board& board, const Network<PieceSquares>& network);

int material_lead(const Board& board);

/// Whether the theory applies, for either side.
bool is_known_ending(const Board& board);

}  // namespace bestmove::chess
