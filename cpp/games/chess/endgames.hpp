// The index of chess positions with up to four men.
//
// The board is turned so that the mover is White, and mirrored so that White's king is on the
// queen's wing or, without pawns, in the triangle a1-d1-d4. The index is the pair of kings,
// followed by each other man's square as a digit in base 64. A pawn that may be taken en passant is
// written on its own back rank.
#pragma once

#include "game/endgames.hpp"
#include "games/chess/board.hpp"

namespace bestmove::chess {

struct Endgames {
  static constexpr const char* name = "chess";
  static constexpr int most_pieces = 4;

  static int pieces(const Board& board) { return count(board.occupied()); }
  static std::optional<Place> place(const Board& board);
  static std::vector<Material> materials(int men);
  static std::string describe(Material material);
  static std::uint32_t size(Material material);
  static std::optional<Board> state_at(Material material, std::uint32_t index);
};

}  // namespace bestmove::chess
