// Turns a game's record into labelled positions.
#pragma once

#include <cmath>

#include "common/error.hpp"
#include "selfplay/self_play.hpp"

namespace bestmove {

/// The features of a state as the mover sees them, from nothing. A feature's tile, if it has one,
/// is added in multiples of `F::inputs`.
template <Features F>
void for_each_feature(const typename F::State& state, int mover, auto visit) {
  if constexpr (FollowsChanges<F>) {
    const auto gain = [&](std::size_t feature, auto... tile) {
      visit((feature + ... + (tile * F::inputs)));
    };
    F{}.follow(state, mover, [](auto...) {}, gain);
  } else if constexpr (HasTwins<F>) {
    static const auto twins = F::twins();
    F::for_each(state, [&](std::size_t feature) { visit(twins[feature]); });
  } else {
    F::for_each(state, visit);
  }
}

/// A label is the TD(λ) return: the search's score as a chance to win, blended with the next
/// position's label, and so in the end with the result.
template <HasNetwork G>
class Labeller {
 public:
  /// `blank` has a network that scores everything 0.
  Labeller(const G& blank, Samples& samples) : game_(blank), samples_(samples) {}

  void add(const GameRecord& record) {
    std::vector<Ply> plies;
    StateOf<G> state = game_.start();
    for (const auto& [index, score] : record.turns) {
      MovesOf<G> moves;
      if (!game_.outcome(state)) game_.moves(state, moves);
      if (index >= moves.size()) {
        throw bad_record("Move " + std::to_string(plies.size() + 1) +
                         " is not legal in this game.");
      }
      Ply& ply = plies.emplace_back(Ply{.mover = game_.to_move(state)});
      if (score) {
        ply.chance = chance(ply.mover == 0 ? *score : -*score);
        if (game_.is_quiet(state, moves[index])) ply.sample = add_position(state);
      }
      state = game_.play(state, moves[index]);
    }
    // What follows a random move says nothing of the positions before it.
    std::optional<double> label = chance(record.result);
    for (auto ply = plies.rbegin(); ply != plies.rend(); ++ply) {
      label =
          label && ply->chance ? std::lerp(*ply->chance, *label, G::recipe.td_lambda) : ply->chance;
      if (!ply->sample) continue;
      samples_.table[*ply->sample].label = static_cast<float>(ply->mover ? 1 - *label : *label);
    }
  }

 private:
  using F = typename G::Features;

  struct Ply {
    int mover;
    std::optional<double> chance = {};  // for the first player
    std::optional<std::size_t> sample = {};
  };

  static double logit(Score score) { return static_cast<double>(score) / F::scale; }
  static double chance(Score score) { return 1 / (1 + std::exp(-logit(score))); }

  std::size_t add_position(const StateOf<G>& state) {
    const std::size_t before = samples_.features.size();
    for_each_feature<F>(state, game_.to_move(state), [&](std::size_t feature) {
      samples_.features.push_back(static_cast<std::uint32_t>(feature));
    });
    samples_.table.push_back({0, static_cast<float>(logit(game_.evaluate(state))),
                              static_cast<std::uint16_t>(F::bucket(state)),
                              static_cast<std::uint16_t>(samples_.features.size() - before)});
    return samples_.table.size() - 1;
  }

  const G& game_;
  Samples& samples_;
};

}  // namespace bestmove
