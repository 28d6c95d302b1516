// What a game written in Python is to the search, whether it is interpreted or compiled.
#pragma once

#include <cmath>
#include <limits>

#include "game/game.hpp"

namespace bestmove {

struct UserGame {
  static constexpr std::size_t max_moves = kAnyNumber;
  static constexpr int move_codes = 8191;
  static constexpr bool real_scores = true;
  static constexpr bool extra_turns = true;

  double win_value = std::numeric_limits<double>::infinity();
  int draw_plies = kNoDrawRule;
  bool is_blind = false;

  /// Whether a game may give this as an outcome or an estimate.
  bool allows(double value) const { return std::abs(value) <= win_value && std::isfinite(value); }

  // From a value for player 0, to a score for the side to move.
  static Score estimate_for(int player, double value) {
    return real_score(player == 0 ? value : -value);
  }
  Score outcome_for(int player, double value) const {
    const Score score = estimate_for(player, value);
    return std::abs(value) < win_value ? score : score > 0 ? kWin : kLoss;
  }

  double value(const auto&, Score score) const {
    return is_win(score) ? win_value : is_loss(score) ? -win_value : real_value(score);
  }
  static int reversible_plies(const auto& state) { return state.reversible_plies; }
  static const char* side_name(int side) { return side == 0 ? "x" : "o"; }
};

}  // namespace bestmove
