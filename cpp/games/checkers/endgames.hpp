// The index of checkers positions with up to five pieces.
//
// The board is turned so that the mover is Black. Each side's men and each side's kings are a set
// of squares, which is numbered among the sets of its size. Those four numbers are the index's
// digits.
#pragma once

#include "game/endgames.hpp"
#include "games/checkers/board.hpp"

namespace bestmove::checkers {

struct Endgames {
  static constexpr const char* name = "checkers";
  static constexpr int most_pieces = 5;

  static int pieces(const Board& board) {
    return std::popcount(board.pieces[kBlack] | board.pieces[kWhite]);
  }
  static std::optional<Place> place(const Board& board);
  static std::vector<Material> materials(int pieces);
  static std::string describe(Material material);
  static std::uint32_t size(Material material);
  static std::optional<Board> state_at(Material material, std::uint32_t index);
};

}  // namespace bestmove::checkers
