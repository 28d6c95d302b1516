// What a game written in Python is to the search, whether it is interpreted or compiled.
#pragma once

#include <cmath>
#include <limits>

#include "game/dice.hpp"
#include "game/game.hpp"

namespace bestmove {

struct UserGame {
  static constexpr std::size_t max_moves = kAnyNumber;
  static constexpr int move_codes = 8191;
  static constexpr bool real_scores = true;
  static constexpr bool extra_turns = true;
  /// bestmove.CHANCE. It fits every type of whole number, and is not -1 or 2, which are common
  /// mistakes for the second player.
  static constexpr int kChance = 127;

  double win_value = std::numeric_limits<double>::infinity();
  double max_value = win_value;
  bool has_probabilities = false;
  int draw_plies = kNoDrawRule;
  bool is_blind = false;

  /// Whether a game may give this as an outcome or an estimate.
  bool allows(double value) const { return std::abs(value) <= win_value && std::isfinite(value); }

  /// Takes in what the game's own `to_move` gave. Returns whether it may give that.
  static bool set_mover(auto& state, std::int64_t mover) {
    state.player = mover == 1;
    state.is_chance = mover == kChance;
    return mover == 0 || mover == 1 || state.is_chance;
  }

  /// Gives a new state what it takes from the one that it was played from.
  static void follow(const auto& state, auto& next) {
    next.stops_at_dice = state.stops_at_dice;
    if (!next.is_chance) return;
    if (state.stops_at_dice) throw DiceAhead{};
    next.player = state.player;
  }

  /// What a key holds of who acts next.
  static int turn_of(const auto& state) { return state.player + 2 * state.is_chance; }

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
