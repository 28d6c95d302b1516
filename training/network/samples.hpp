// Turns game records into labelled positions, as arrays for samples.py.
#pragma once

#include <cmath>
#include <ostream>

#include "recipe.hpp"
#include "record.hpp"

namespace bestmove::training {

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

/// The fields of weights.py's Sizes, for states on this board.
template <Features F>
void write_sizes(const typename F::State& state, std::ostream& out) {
  Tiling tiling;
  if constexpr (HasTiles<F>) tiling = F::tiling(state);
  out << F::inputs << ' ' << F::hidden << ' ' << F::views << ' ' << F::buckets << ' '
      << kLocal<F> << ' ' << tiling.rows << ' ' << tiling.columns;
}

template <Recipe R>
class Samples {
 public:
  using G = typename R::Game;
  using F = typename R::Features;

  /// `blank` has a network that scores everything 0. A label is the TD(λ) return: the search's
  /// score as a chance to win, with a share `lambda` of the next position's label.
  Samples(const G& blank, double lambda) : game_(blank), lambda_(lambda) {}

  void add_game(const GameRecord& record) {
    std::vector<Step> steps;
    StateOf<G> state = game_.start();
    for (const auto& [index, score] : record.turns) {
      const auto move = legal_moves(game_, state)[index];
      Step& step = steps.emplace_back(Step{.mover = game_.to_move(state)});
      if (score) {
        step.chance = chance(step.mover == 0 ? *score : -*score);
        if (R::is_quiet(game_, state, move)) step.sample = add_position(state);
      }
      state = game_.play(state, move);
    }
    // What follows a random move says nothing of the positions before it.
    std::optional<double> label = chance(record.result);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      label = label && step->chance ? std::lerp(*step->chance, *label, lambda_) : step->chance;
      if (step->sample) {
        samples_[*step->sample].label = static_cast<float>(step->mover == 0 ? *label : 1 - *label);
      }
    }
  }

  /// The number of samples, the samples, and then the features of each.
  void write(std::ostream& out) const {
    const auto write_all = [&](const auto& items) {
      out.write(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
    };
    write_all(std::array<std::uint64_t, 1>{samples_.size()});
    write_all(samples_);
    write_all(features_);
  }

 private:
  struct Sample {
    float label;
    float given;  // the logit of the game's estimate without the network
    std::uint16_t bucket;
    std::uint16_t features;
  };

  struct Step {
    int mover;
    std::optional<double> chance = {};  // for the first player
    std::optional<std::size_t> sample = {};
  };

  static double logit(Score score) { return static_cast<double>(score) / F::scale; }
  static double chance(Score score) { return 1 / (1 + std::exp(-logit(score))); }

  std::size_t add_position(const StateOf<G>& state) {
    const std::size_t before = features_.size();
    for_each_feature<F>(R::board(state), game_.to_move(state), [&](std::size_t feature) {
      features_.push_back(static_cast<std::uint32_t>(feature));
    });
    samples_.push_back({0, static_cast<float>(logit(game_.evaluate(state))),
                        static_cast<std::uint16_t>(F::bucket(R::board(state))),
                        static_cast<std::uint16_t>(features_.size() - before)});
    return samples_.size() - 1;
  }

  const G& game_;
  const double lambda_;
  std::vector<Sample> samples_;
  std::vector<std::uint32_t> features_;
};

}  // namespace bestmove::training
