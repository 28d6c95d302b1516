// Turns a game's record into labelled positions.
#pragma once

#include <cmath>

#include "common/error.hpp"
#include "selfplay/scale.hpp"
#include "selfplay/self_play.hpp"

namespace bestmove {

/// A label is the TD(λ) return: the search's score as a chance to win, blended with the next
/// position's label, and so in the end with the result.
template <Learns G>
class Labeller {
 public:
  /// `blank` has a network that scores everything 0.
  Labeller(const G& blank, const Recipe& recipe, Samples& samples)
      : game_(blank), recipe_(recipe), samples_(samples) {}

  void add(const GameRecord& record) {
    const std::vector<Ply> plies = replay(record);
    double label = chance(record.result);  // for the first player
    bool has_label = true;
    for (std::size_t ply = plies.size(); ply-- > 0;) {
      const auto& [state, is_learned] = plies[ply];
      const bool is_first = game_.to_move(state) == 0;
      if (const auto score = record.turns[ply].score) {
        const double own = chance(is_first ? *score : -*score);
        const double later = has_label ? std::lerp(0.5, label, recipe_.discount) : own;
        label = std::lerp(own, later, recipe_.td_lambda);
        has_label = true;
      } else if (!is_chance(game_, state)) {
        has_label = false;  // What follows a random move says nothing of the positions before it.
      }
      if (has_label && is_learned) add_position(state, is_first ? label : 1 - label);
    }
  }

 private:
  struct Ply {
    StateOf<G> state;
    bool is_learned;
  };

  std::vector<Ply> replay(const GameRecord& record) const {
    std::vector<Ply> plies;
    plies.reserve(record.turns.size());
    StateOf<G> state = game_.start();
    for (const auto& turn : record.turns) {
      MovesOf<G> moves;
      if (!game_.outcome(state)) game_.moves(state, moves);
      if (turn.move >= moves.size()) {
        throw bad_record("Move " + std::to_string(plies.size() + 1) +
                         " is not legal in this game.");
      }
      if constexpr (IsUserGame<G>) {  // A search never ends on a roll.
        plies.push_back({state, !plies.empty() && !is_chance(game_, plies.back().state)});
      } else {
        plies.push_back({state, turn.score && game_.is_quiet(state, moves[turn.move])});
      }
      state = game_.play(state, moves[turn.move]);
    }
    return plies;
  }

  static double logit(Score score) { return static_cast<double>(score) / logit_scale<G>(); }
  static double chance(Score score) { return 1 / (1 + std::exp(-logit(score))); }

  void add_position(const StateOf<G>& state, double label) {
    const std::size_t before = samples_.features.size();
    const int mover = game_.to_move(state);
    double given;
    std::size_t bucket = mover;
    if constexpr (IsUserGame<G>) {
      given = std::clamp(game_.given_logit(game_, state), -20.0, 20.0);
      game_.network->list_features(game_.numbers(state), mover, samples_.features);
    } else {
      given = logit(game_.evaluate(state));
      bucket = G::Features::bucket(state);
      for_each_feature<typename G::Features>(state, mover, [&](std::size_t feature) {
        samples_.features.push_back(static_cast<std::uint32_t>(feature));
      });
    }
    samples_.table.push_back({static_cast<float>(label), static_cast<float>(given),
                              static_cast<std::uint16_t>(bucket),
                              static_cast<std::uint16_t>(samples_.features.size() - before)});
  }

  const G& game_;
  const Recipe& recipe_;
  Samples& samples_;
};

}  // namespace bestmove
