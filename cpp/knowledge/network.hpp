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
#include <span>
#include <utility>

#include "knowledge/estimate_cache.hpp"
#include "knowledge/lines.hpp"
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
    Score total = bias * kUnit;
    Sums own = sums(state, mover);
    if constexpr (F::views == 2) {
      Sums other = sums(state, 1 - mover);
      if constexpr (HasTerms<F>) add_terms(state, own, other);
      total += output(other, output_row(2 * bucket + 1));
    }
    if constexpr (HasLocations<F>) {
      const Accumulator& accumulator = accumulator_of(state, mover);
      const Geometry geometry = F::geometry(state);
      total += accumulator.tiles.score(geometry);
      add_pooled(accumulator.lines.pooled(geometry.lines), own);
    }
    total += output(own, output_row(F::views * bucket));
    return total * F::scale / (kUnit * kUnit);
  }

  /// What `estimate()` gives for the state with this key, unless it was asked for lately. It
  /// must fit `Bits` bits.
  template <int Bits = EstimateCache::kMostBits>
  Score cached(std::uint64_t key, const auto& estimate) const {
    return EstimateCache::of_this_thread().find<Bits>(key ^ digest_ << Bits, estimate);
  }

 private:
  /// A game with locations has features on hundreds of cells, whose sum may not fit 16 bits.
  using Sum = std::conditional_t<HasLocations<F>, std::int32_t, std::uint16_t>;

  static constexpr std::size_t kLanes = std::min(kVectorBytes / sizeof(Sum), F::hidden);
  static constexpr std::size_t kParts = F::hidden / kLanes;
  static_assert(F::hidden % kLanes == 0);
  struct Sums {
    typedef Sum Vector __attribute__((vector_size(sizeof(Sum) * kLanes)));
    Vector parts[kParts];
  };

  struct Accumulator {
    std::uint64_t digest = 0;  // of the weights that it has summed
    F seen{};
    Sums sums{};
    TileSums<F> tiles{};
    LineSums<F> lines{};
  };

  const std::int16_t* local_row(std::size_t index) const { return weights_ + index * F::local; }
  const std::int16_t* row(std::size_t index) const {
    return weights_ + NetworkShape::of<F>().before_rows() + index * F::hidden;
  }
  std::size_t inputs() const { return F::inputs == kInputsOfTheModel ? inputs_ : F::inputs; }
  const std::int16_t* output_row(std::size_t index) const { return row(inputs() + 1 + index); }

  /// Each thread has an accumulator for each side and frame, left at the last state that it saw. In
  /// a depth-first search that is a near relative, and states with no estimate cost nothing. Where
  /// this is inlined, GCC looks the thread's address up again for every feature.
  [[gnu::noinline]] static Accumulator& accumulator_of(const typename F::State& state, int side) {
    thread_local std::array<Accumulator, 2 * kFrames<F>> accumulators;
    if constexpr (HasFrames<F>) return accumulators[2 * F::frame(state, side) + side];
    return accumulators[side];
  }

  [[gnu::flatten]] Sums sums(const typename F::State& state, int side) const
    requires(!ListsAfresh<F>)
  {
    Accumulator& accumulator = accumulator_of(state, side);
    if (accumulator.digest != digest_) [[unlikely]] {
      accumulator = {digest_, F{}, biases()};
    }
    Sums sums = accumulator.sums;
    if constexpr (HasLocations<F>) {
      const std::int16_t* line_rows = local_row(F::inputs);
      accumulator.seen.follow(
          state, side, [&](const Location& at, const Content& old, const Content& now) {
            add_row<-1>(sums, old.feature);
            add_row<1>(sums, now.feature);
            accumulator.tiles.replace(at.tile, local_row(old.feature), local_row(now.feature));
            for (std::size_t i = 0; i < at.lines.size(); ++i) {
              accumulator.lines.replace(at.lines[i], line_rows + old.on_lines[i] * F::local,
                                        line_rows + now.on_lines[i] * F::local);
            }
          });
    } else {
      accumulator.seen.follow(
          state, side, [&](std::size_t feature) { add_row<-1>(sums, feature); },
          [&](std::size_t feature) { add_row<1>(sums, feature); });
    }
    return accumulator.sums = sums;
  }

  Sums sums(const typename F::State& state, int) const
    requires ListsAfresh<F>
  {
    Sums sums = biases();
    F::for_each(state, [&](std::size_t feature) { add_row<1>(sums, feature); });
    return sums;
  }

  void add_terms(const typename F::State& state, Sums& own, Sums& other) const
    requires HasTerms<F>
  {
    F::for_each_term(state, [&](std::size_t term) {
      add<1, F::term_units>(own, weights_ + term * F::term_units);
      add<1, F::term_units>(other, weights_ + (term ^ 1) * F::term_units);
    });
  }

  /// The pooled units of the lines are inputs too, each with a row that it scales.
  void add_pooled(const auto& pooled, Sums& sums) const {
    const std::int16_t* weights = local_row(F::inputs + F::line_inputs);
    // Unsigned, so that outlandish weights wrap round.
    typedef std::uint32_t Wrapping __attribute__((vector_size(sizeof(Sum) * kLanes)));
    Wrapping totals[kParts]{};
    for (const std::uint32_t unit : pooled) {
      Sums next{};
      add<1, F::hidden>(next, std::exchange(weights, weights + F::hidden));
      for (std::size_t i = 0; i < kParts; ++i) totals[i] += unit * Wrapping(next.parts[i]);
    }
    for (std::size_t i = 0; i < kParts; ++i)
      sums.parts[i] += typename Sums::Vector(totals[i]) / kUnit;
  }

  Sums biases() const {
    Sums sums{};
    add_row<1>(sums, inputs());
    return sums;
  }

  template <int Sign>
  void add_row(Sums& sums, std::size_t index) const {
    add<Sign, F::hidden>(sums, row(index));
  }

  /// Sums may wrap on the way, which does no harm: the order of the rows never matters.
  template <int Sign, std::size_t Units>
  static void add(Sums& sums, const std::int16_t* next) {
#pragma GCC unroll 16
    for (auto& part : std::span(sums.parts).template first<Units / kLanes>()) {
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
    std::array<Signed, F::hidden> sums;
    Signed* next = sums.data();
#pragma GCC unroll 16
    for (const auto part : vectors.parts) {
      std::memcpy(next, &part, sizeof part);
      next += kLanes;
    }
    std::int32_t total = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const std::uint16_t clipped = std::min<Signed>(std::max<Signed>(sums[i], 0), kUnit - 1);
      // The square over kUnit, in the form that compilers turn into one instruction.
      const auto raised = static_cast<std::uint16_t>(clipped * (0x10000 / kUnit));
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
