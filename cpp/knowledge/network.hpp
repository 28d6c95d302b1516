// A learned evaluation: an efficiently updatable neural network (NNUE) with one hidden layer.
//
// Its inputs are the features that a state has, seen from one side or from both. An *accumulator*
// holds the hidden layer's sums, and follows the search by adding and subtracting the
// rows of the features that change. All is done in whole numbers, so every instruction set gives
// the same score. `bestmove train` makes the weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "knowledge/model.hpp"
#include "knowledge/tiles.hpp"

namespace bestmove {

template <Features F>
class Network {
 public:
  /// Until it has weights, it scores everything 0.
  void use(std::shared_ptr<const Weights> weights) {
    owned_ = std::move(weights);
    weights_ = owned_ ? owned_->data() : nullptr;
    digest_ = owned_ ? owned_->digest() : 0;
    inputs_ = owned_ ? owned_->inputs() : 0;
  }

  Score evaluate(const typename F::State& state, int mover) const {
    if (!weights_) return 0;
    const std::size_t bucket = F::bucket(state);
    const Score bias = output_row(F::buckets * F::views)[bucket];
    Score total = bias * kOne + output(sums(state, mover), output_row(bucket * F::views));
    if constexpr (HasTiles<F>) total += accumulator_of(mover).tiles.score(F::tiling(state));
    return total * F::scale / (kOne * kOne);
  }

  /// What `estimate()` gives for the state with this key, unless the thread has asked lately. It
  /// must fit 16 bits.
  Score cached(std::uint64_t key, const auto& estimate) const {
    // Whole keys are compared, so no answer depends on what came before. A key's low 16 bits are
    // its index, and the estimate takes their place.
    thread_local const auto recent = std::make_unique<std::array<std::uint64_t, 1 << 16>>();
    key ^= digest_ << 16;
    std::uint64_t& entry = (*recent)[key & 0xffff];
    if ((entry ^ key) >> 16) entry = key >> 16 << 16 | (estimate() & 0xffff);
    return static_cast<std::int16_t>(entry);
  }

 private:
  /// Every weight is a multiple of 1 / kOne.
  static constexpr int kOne = 512;

  /// A game with tiles has features on hundreds of cells, whose sum may not fit 16 bits.
  using Sum = std::conditional_t<HasTiles<F>, std::int32_t, std::uint16_t>;

  // Compilers do not keep the sums in registers unless the vectors are spelt out.
#ifdef __AVX2__
  static constexpr std::size_t kLanes = std::min<std::size_t>(32 / sizeof(Sum), F::hidden);
#else
  static constexpr std::size_t kLanes = 16 / sizeof(Sum);
#endif
  static_assert(F::hidden % kLanes == 0);
  struct Sums {
    typedef Sum Vector __attribute__((vector_size(sizeof(Sum) * kLanes)));
    Vector views[F::views][F::hidden / kLanes];
  };

  struct Accumulator {
    std::uint64_t digest = 0;  // of the weights that it has summed
    F seen{};
    Sums sums{};
    TileSums<F> tiles{};
  };

  const std::int16_t* local_row(std::size_t feature) const {
    return weights_ + feature * kLocal<F>;
  }
  const std::int16_t* row(std::size_t index) const {
    return local_row(F::inputs) + index * F::hidden;
  }
  std::size_t inputs() const { return F::inputs == kInputsOfTheModel ? inputs_ : F::inputs; }
  const std::int16_t* output_row(std::size_t index) const { return row(inputs() + 1 + index); }

  /// Each thread has an accumulator for each mover, left at the last state that it evaluated. In a
  /// depth-first search that is a near relative, and states with no estimate cost nothing.
  /// Where this is inlined, GCC looks the thread's address up again for every feature.
  [[gnu::noinline]] static Accumulator& accumulator_of(int mover) {
    thread_local std::array<Accumulator, 2> accumulators;
    return accumulators[mover];
  }

  [[gnu::flatten]] Sums sums(const typename F::State& state, int mover) const
    requires FollowsChanges<F>
  {
    Accumulator& accumulator = accumulator_of(mover);
    if (accumulator.digest != digest_) [[unlikely]] {
      accumulator = {digest_, F{}, biases()};
    }
    Sums sums = accumulator.sums;
    [[maybe_unused]] auto& tiles = accumulator.tiles;
    const auto lose = [&](std::size_t feature, auto... tile) {
      add_feature<-1>(sums, feature);
      if constexpr (HasTiles<F>) tiles.template add_row<-1>(tile..., local_row(feature));
    };
    const auto gain = [&](std::size_t feature, auto... tile) {
      add_feature<1>(sums, feature);
      if constexpr (HasTiles<F>) tiles.template add_row<1>(tile..., local_row(feature));
    };
    accumulator.seen.follow(state, mover, lose, gain);
    return accumulator.sums = sums;
  }

  Sums sums(const typename F::State& state, int) const
    requires ListsAfresh<F>
  {
    Sums sums = biases();
    F::for_each(state, [&](std::size_t feature) { add_feature<1>(sums, feature); });
    return sums;
  }

  Sums biases() const {
    Sums sums{};
#pragma GCC unroll 2
    for (auto& view : sums.views) add_row<1>(view, inputs());
    return sums;
  }

  /// Sums may wrap on the way, which does no harm: the order of the rows never matters.
  template <int Sign>
  void add_feature(Sums& sums, std::size_t feature) const {
#pragma GCC unroll 2
    for (std::size_t view = 0; view < F::views; ++view) {
      add_row<Sign>(sums.views[view], feature ^ view);
    }
  }

  template <int Sign>
  void add_row(auto& view, std::size_t index) const {
    const std::int16_t* next = row(index);
#pragma GCC unroll 16
    for (auto& part : view) {
      auto weights = part;
      if constexpr (sizeof(Sum) == sizeof *next) {
        std::memcpy(&weights, next, sizeof weights);
      } else {
        for (std::size_t i = 0; i < kLanes; ++i) weights[i] = next[i];
      }
      part = Sign > 0 ? part + weights : part - weights;
      next += kLanes;
    }
  }

  /// A squared clipped ReLU, then the output layer. The trainer keeps its weights small enough for
  /// 32 bits.
  static std::int32_t output(const Sums& vectors, const std::int16_t* weights) {
    // A vector at a time: a copy of the whole goes by way of memory, and keeps the sums there.
    using Signed = std::make_signed_t<Sum>;
    std::array<Signed, F::views * F::hidden> sums;
    Signed* next = sums.data();
#pragma GCC unroll 2
    for (const auto& view : vectors.views) {
#pragma GCC unroll 16
      for (const auto part : view) {
        std::memcpy(next, &part, sizeof part);
        next += kLanes;
      }
    }
    std::int32_t total = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const std::uint16_t clipped = std::min<Signed>(std::max<Signed>(sums[i], 0), kOne - 1);
      // The square over kOne, in the form that compilers turn into one instruction.
      const auto raised = static_cast<std::uint16_t>(clipped * (0x10000 / kOne));
      total += static_cast<std::int16_t>(std::uint32_t{raised} * clipped >> 16) * weights[i];
    }
    return total;
  }

  std::shared_ptr<const Weights> owned_;
  const std::int16_t* weights_ = nullptr;
  std::uint64_t digest_ = 0;
  std::size_t inputs_ = 0;
};

}  // namespace bestmove
