// What the self-test and the fuzz targets all demand.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "position/position.hpp"
#include "position/registry.hpp"
#include "selfplay/self_play.hpp"
#include "tree/search.hpp"

namespace bestmove::checks {

inline void require(bool holds, const char* claim, const std::string& where = {}) {
  if (holds) return;
  std::fprintf(stderr, "It is not true that %s. %s\n", claim, where.c_str());
  std::abort();
}

/// Small random weights, and every technique of the selective search.
inline Model any_model(const NetworkShape& shape) {
  Random random(1);
  std::vector<std::int8_t> stored(shape.weights());
  for (std::int8_t& weight : stored) weight = random.between(-40, 60);
  return {std::make_shared<Weights>(shape, stored),
          {.aspiration = 20,
           .hurries_fail_highs = true,
           .futility = 60,
           .least_futility = 20,
           .razoring = true,
           .prunes_full_windows = true,
           .improves_above_beta = true,
           .softens_cutoffs = true,
           .late_moves = 4,
           .fewer_unless_improving = true,
           .history_pruning = true,
           .hindsight = true,
           .reduction = 100,
           .reduce_forcing_moves = true,
           .counts_cutoffs = true,
           .adjusts_retries = true,
           .singular = 2,
           .singular_depth = 4,
           .quiescence_moves = 3,
           .probcut = 100,
           .table_depth = 1,
           .mate_search = true}};
}

/// Starts `game` with `choose(option)` as the value of each option.
std::unique_ptr<Position> start_with(const Description& game, auto&& choose) {
  Options options;
  for (const Option& option : game.options) options[option.name] = choose(option);
  auto position = game.start(options);
  if (const auto self_play = position->self_play()) {
    static std::map<std::string, Model> models;
    if (!models.contains(game.name)) models[game.name] = any_model(self_play->shape);
    position->use(models[game.name]);
  }
  return position;
}

/// What `position` writes, `scratch` reads as the same position.
inline void check_round_trip(const Position& position, Position& scratch) {
  const std::string text = position.notation();
  scratch.set(text);
  require(scratch.notation() == text && scratch.to_move() == position.to_move() &&
              scratch.legal_moves() == position.legal_moves() &&
              scratch.result() == position.result(),
          "a position reads back the same", text);
}

/// Searches, and plays the expected line on `scratch`, which throws if a move is illegal.
inline Answer checked_search(const Position& position, const Request& request, Position& scratch) {
  const Answer answer = position.search(request, {}, {});
  require(answer.best.move.has_value() != position.result().has_value(),
          "there is a move until the game is over", position.notation());
  scratch.set(position.notation());
  scratch.play(answer.best.pv);
  return answer;
}

/// Every algorithm finds minimax's value, with every report switched on.
inline void check_tree(const tree::AnyTree& any, bool fail_hard = false) {
  using enum tree::Algorithm;
  const tree::Wanted everything{.pruned = true, .moves = true, .events = 200};
  const tree::Result truth = tree::search(any, {}, {kMinimax, {}}, everything, {});
  const double scale = std::max(std::abs(truth.survey.least), std::abs(truth.survey.greatest));
  const double tolerance = truth.survey.has_chance ? 1e-9 * std::max(scale, 1.0) : 0;
  for (const auto algorithm : {kAlphaBeta, kPvs, kMtdf, kSss}) {
    if (truth.survey.has_chance && algorithm != kAlphaBeta) continue;
    const double value = tree::search(any, {}, {algorithm, {}, fail_hard}, everything, {}).value;
    require(value == truth.value || std::abs(value - truth.value) <= tolerance,
            "every algorithm finds minimax's value");
  }
}

}  // namespace bestmove::checks
