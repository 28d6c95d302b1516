// A position's score in an endgame table: its distance to mate, in one byte.
#pragma once

#include <cstdint>
#include <vector>

#include "game/score.hpp"

namespace bestmove::endgame {

/// 0 for a draw, and otherwise one more than the plies to the end. The last move wins, so an even
/// code is a win for the mover, and an odd one a loss.
using Code = std::uint8_t;

inline constexpr Code kDrawn = 0;
/// At an index that no position has.
inline constexpr Code kUnused = 255;

/// One material's codes, by index.
using Codes = std::vector<Code>;

constexpr Code code_of(Score score) {
  return is_decisive(score) ? static_cast<Code>(distance(score) + 1) : kDrawn;
}

constexpr Score score_of(Code code) {
  return code == kDrawn ? kDraw : code % 2 == 0 ? win_in(code - 1) : loss_in(code - 1);
}

/// The score of a move, from that of the position it leads to.
constexpr Score before_move(Score score) { return -seen_from_root(score, 1); }

}  // namespace bestmove::endgame
