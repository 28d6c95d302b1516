// With dice, the searches work in the game's own unit, since scores cannot be averaged.
#pragma once

#include <cmath>
#include <limits>

#include "game/dice.hpp"
#include "search/request.hpp"

namespace bestmove::dice {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The value of a score that `method` gave for a state. Pruning relies on `max_value`.
template <HasChance G>
double checked_value(const G& game, const char* method, const StateOf<G>& state, Score score) {
  const double value = game.value(state, score);
  if (std::abs(value) > game.max_value) [[unlikely]] {
    game.blame(method,
               "gave " + number_text(game.to_move(state) == 0 ? value : -value) +
                   ", which is larger in size than its max_value of " + number_text(game.max_value),
               state);
  }
  return value;
}

/// Gives a root move its value. It is `exact` if it is the true expectation, and `certain` if no
/// roll can change who wins, which happens within `plies`.
template <HasChance G>
void set_value(const G& game, RootMove<G>& move, double value, bool exact, bool certain,
               int plies) {
  const bool is_decided = certain && std::abs(value) >= game.win_value;
  move.score = !is_decided ? real_score(value) : value > 0 ? win_in(plies) : loss_in(plies);
  move.rests_on_dice = !certain;
  if (exact) move.truth = {move.score, move.score};
}

}  // namespace bestmove::dice
