// Portable Draughts Notation: positions (FEN), moves and movetext.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/notation.hpp"
#include "games/checkers/rules.hpp"

namespace bestmove::checkers {

Board read_fen(std::string_view text);
std::string write_fen(const Board& board);

/// The numbers of the squares on which the piece stands, from first to last.
std::vector<int> path_of(Move move);

/// A legal move. A jump may leave out squares on its way, if that leaves one path.
Move read_move(const Board& board, std::string_view text);
std::string write_move(Move move);

/// A game's FEN tag and main line, without numbers, comments, variations or the result.
Record read_pdn(std::string_view text);

}  // namespace bestmove::checkers
