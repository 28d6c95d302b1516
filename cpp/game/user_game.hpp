// What a game written in Python is to the search, whether it is interpreted or compiled.
#pragma once

#include <cmath>
#include <limits>

#include "game/dice.hpp"
#include "game/game.hpp"
#include "knowledge/user_network.hpp"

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
  bool has_estimate = false;
  bool is_blind = false;
  std::shared_ptr<const UserNetwork> network = {};
  Selectivity selectivity = kUntrained;

  /// Margins would need a scale, and without a network nothing is known of the game's unit.
  static constexpr Selectivity kUntrained{.reduction = 100};
  static constexpr Score kLogitScale = 1000;
  static constexpr Recipe recipe{.certain = 7 * kLogitScale, .td_lambda = 1};

  /// It takes only the settings whose margins work with real scores.
  void use(const Model& model) {
    network = model.user_network;
    is_blind = !has_estimate && !network;
    const Selectivity& given = network ? model.selectivity : kUntrained;
    selectivity = {.aspiration = given.aspiration,
                   .futility = given.futility,
                   .futile_moves = given.futile_moves,
                   .late_moves = given.late_moves,
                   .reduction = given.reduction,
                   .quiescence_moves = given.quiescence_moves,
                   .table_depth = given.table_depth,
                   .ordering_depth = given.ordering_depth};
  }

  /// The rules do not say which moves are noisy. But where there are only a few, they often are, as
  /// when a capture is compulsory.
  static void noisy_moves_in(const auto& game, const auto& state, auto& list) {
    game.moves(state, list);
    if (std::ssize(list) > game.selectivity.quiescence_moves) list.clear();
  }
  /// Those moves matter only to quiescence. Before the depth limit they are like any other.
  static bool is_noisy(const auto&, const auto&) { return false; }

  /// The engine's estimate, in a game that can show the network its `numbers`.
  static Score evaluate_in(const auto& game, const auto& state) {
    if (!game.network) return game.plain_estimate(state);
    const double given = given_logit(game, state);
    return real_score(game.network->value(game.numbers(state), state.player, given));
  }

  /// What the game's own estimate adds to the network's logit.
  static double given_logit(const auto& game, const auto& state) {
    const double weight = game.network->encoding.estimate_weight;
    return weight == 0 ? 0 : weight * real_value(game.plain_estimate(state));
  }

  /// A game's own `features` need not serve a state that a roll leads to, so they are not asked.
  static int features_in(const auto& game, const auto& state) {
    if (!game.network || game.network->encoding.is_listed) return 0;
    std::vector<std::uint32_t> features;
    game.network->list_features(game.numbers(state), state.player, features);
    return static_cast<int>(features.size());
  }

  /// The selective search's margins are in thousandths of the network's range.
  double margin_unit() const { return network ? network->encoding.range / 1000 : 0; }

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

template <class G>
concept IsUserGame = std::derived_from<G, UserGame>;

}  // namespace bestmove
