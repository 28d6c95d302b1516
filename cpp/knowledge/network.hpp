// A learned evaluation: an efficiently updatable neural network (NNUE) with one hidden layer.
//
// Its inputs are the features that a state has for the side to move. The *accumulator* holds the
// hidden layer's sums, and follows the search by adding and subtracting the rows of the features
// that change. All is done in whole numbers, so every instruction set gives the same score.
// training/network/ makes the weights.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>

#include "game/score.hpp"

namespace bestmove {

/// The features that one state has and another lacks. One may be listed several times.
template <std::size_t Most>
class FeatureList {
 public:
  FeatureList() {}

  void add(int feature) { add_if(true, feature); }

  /// Has no branch, for conditions that are hard to predict.
  void add_if(bool wanted, int feature) {
    features_[size_] = static_cast<std::uint16_t>(feature);
    size_ += wanted;
  }

  const std::uint16_t* begin() const { return features_.data(); }
  const std::uint16_t* end() const { return features_.data() + size_; }

 private:
  std::array<std::uint16_t, Most + 1> features_;
  std::size_t size_ = 0;
};

/// What a network sees of a game. An object remembers the last state that it was shown, and starts
/// with no features.
template <class F>
concept Features = requires(F seen, const typename F::State state, FeatureList<F::most> list) {
  /// How many different features there are, the most that a state has, and the hidden layer's size.
  { F::inputs } -> std::convertible_to<std::size_t>;
  { F::most } -> std::convertible_to<std::size_t>;
  { F::hidden } -> std::convertible_to<std::size_t>;
  /// The score that stands for a logit of 1: a chance to win of 73%.
  { F::scale } -> std::convertible_to<Score>;
  /// Moves on to `state`, which has the same mover as the last. Lists the features lost and gained.
  seen.follow(state, list, list);
};

template <Features F>
class Network {
 public:
  /// Every weight is a multiple of 1 / kOne.
  static constexpr int kOne = 256;
  static constexpr int kMostActivation = 8 * kOne;
  static constexpr std::size_t kWeights = (F::inputs + 2) * F::hidden + 1;

  /// A row of `hidden` weights for each feature, a row of biases, a row of output weights, and the
  /// output's bias. Accumulators know them by their address, so they must never change or move.
  explicit Network(std::span<const std::int16_t, kWeights> weights) : weights_(weights.data()) {}

  /// Each thread has an accumulator for each side, left at the last state that it evaluated. In a
  /// depth-first search that is a near relative, and states with no estimate cost nothing.
  Score evaluate(const typename F::State& state, int mover) const {
    thread_local std::array<Accumulator, 2> accumulators;
    Accumulator& accumulator = accumulators[mover];
    if (accumulator.weights != weights_) [[unlikely]] {
      accumulator = {weights_, F{}, {}};
      add_row<1>(accumulator.sums, F::inputs);
    }
    FeatureList<F::most> lost, gained;
    accumulator.seen.follow(state, lost, gained);
    Sums sums = accumulator.sums;
    for (const int feature : lost) add_row<-1>(sums, feature);
    for (const int feature : gained) add_row<1>(sums, feature);
    accumulator.sums = sums;
    return output(sums);
  }

 private:
  // Compilers do not keep the sums in registers unless the vectors are spelt out.
#ifdef __AVX2__
  using Vector = std::uint16_t __attribute__((vector_size(32)));
#else
  using Vector = std::uint16_t __attribute__((vector_size(16)));
#endif
  static constexpr std::size_t kLanes = sizeof(Vector) / 2;
  static_assert(F::hidden % kLanes == 0);
  struct Sums {
    Vector parts[F::hidden / kLanes];
  };

  struct Accumulator {
    const std::int16_t* weights = nullptr;
    F seen{};
    Sums sums{};
  };

  const std::int16_t* row(std::size_t index) const { return weights_ + index * F::hidden; }

  /// Sums may wrap on the way, which does no harm: the order of the rows never matters.
  template <int Sign>
  void add_row(Sums& sums, int feature) const {
    const std::int16_t* next = row(feature);
#pragma GCC unroll 16
    for (Vector& part : sums.parts) {
      Vector weights;
      std::memcpy(&weights, next, sizeof weights);
      part = Sign > 0 ? part + weights : part - weights;
      next += kLanes;
    }
  }

  /// A clipped ReLU, then the output layer. The trainer keeps its weights small enough for 32 bits.
  Score output(const Sums& vectors) const {
    const auto sums = std::bit_cast<std::array<std::int16_t, F::hidden>>(vectors);
    const std::int16_t* weights = row(F::inputs + 1);
    std::int32_t total = *row(F::inputs + 2) * kOne;
    for (std::size_t i = 0; i < F::hidden; ++i) {
      const auto activation =
          std::min<std::int16_t>(std::max<std::int16_t>(sums[i], 0), kMostActivation);
      total += activation * weights[i];
    }
    return total * Score{F::scale} / (kOne * kOne);
  }

  const std::int16_t* weights_;
};

}  // namespace bestmove
