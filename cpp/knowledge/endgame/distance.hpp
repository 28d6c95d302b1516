// A position's score in an endgame table: who wins and a distance, in one byte.
#pragma once

#include <cstdint>
#include <vector>

#include "game/endgames.hpp"
#include "game/score.hpp"

namespace bestmove::endgame {

/// What a table's distances lead to. The winner keeps them short, and the loser makes them long.
enum Metric {
  /// The end of the game, if no draw could be claimed: the distance to mate (DTM).
  kToEnd,
  /// The end, or a move that resets the move counter: the distance to zeroing (DTZ). A win that
  /// the counter would spoil even if it stood at 0 is a draw.
  kToReset,
};

/// 0 for a draw. An even code is a win for the mover, an odd one a loss, and both grow with the
/// distance. Only the winner ends a game, so there the distance tells who wins; either side may
/// reset the counter, so there a ply takes two codes.
using Code = std::uint8_t;

inline constexpr Code kDrawn = 0;
/// At an index that no position has.
inline constexpr Code kUnused = 255;

/// One material's codes, by index.
using Codes = std::vector<Code>;

constexpr Code code_of(Metric metric, Score score) {
  if (!is_decisive(score)) return kDrawn;
  return static_cast<Code>(metric == kToEnd ? distance(score) + 1
                                            : 2 * distance(score) + is_loss(score));
}

constexpr Score score_of(Metric metric, Code code) {
  const int plies = metric == kToEnd ? code - 1 : code / 2;
  return code == kDrawn ? kDraw : code % 2 == 0 ? win_in(plies) : loss_in(plies);
}

/// The same result as a decisive score, at another distance.
constexpr Score with_distance(Score score, int plies) {
  return is_win(score) ? win_in(plies) : loss_in(plies);
}

/// The score of a move, from that of the position it leads to.
constexpr Score before_move(Score score) { return -seen_from_root(score, 1); }

/// The same by either metric, for a move that leads to `child`.
template <HasEndgames G>
Score before_move(const G& game, Metric metric, const StateOf<G>& child, Score score) {
  if (metric == kToEnd || !is_decisive(score)) return before_move(score);
  if (game.reversible_plies(child) == 0) return with_distance(-score, 1);
  return distance(score) < game.draw_plies ? before_move(score) : kDraw;
}

/// The most plies that a material's wins need to end the game, within the move counter.
struct Longest {
  int from_zero = 0;    // from any of its positions, with the counter at 0
  int after_reset = 0;  // from any position that a reset of the counter leads to
};

}  // namespace bestmove::endgame
