// The part of a network that sees which features are in line with each other.
//
// Every row, column and diagonal has a small hidden layer, and all have the same weights. Its units
// sum the *line rows* of what stands on the line. Their activations are *pooled*: summed over the
// lines, to become inputs of the main hidden layer.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "knowledge/features.hpp"

namespace bestmove {

template <class F>
class LineSums {};

template <HasLocations F>
class LineSums<F> {
 public:
  void replace(std::size_t line, const std::int16_t* old, const std::int16_t* now) {
    for (std::size_t part = 0; part < kParts; ++part) {
      Vector lost, gained;
      std::memcpy(&lost, old + part * kLanes, sizeof lost);
      std::memcpy(&gained, now + part * kLanes, sizeof gained);
      sums_[line][part] += gained - lost;
    }
  }

  /// For each unit, the sum over so many lines of its squared clipped ReLU.
  std::array<std::uint16_t, F::local> pooled(int lines) const {
    static_assert(F::most_lines * kUnit <= 0x10000);
    Vector totals[kParts]{};
    for (int line = 0; line < lines; ++line) {
      for (std::size_t part = 0; part < kParts; ++part) {
        const Signed sum = Signed(sums_[line][part]), zero{}, most = zero + kMost;
        const Signed positive = sum > zero ? sum : zero;
        const Vector unit = Vector(positive < most ? positive : most), half = unit >> 1;
        // A quarter of the square fits 16 bits.
        totals[part] += (half * (unit - half) + kHalfStep) / kStep;
      }
    }
    return std::bit_cast<std::array<std::uint16_t, F::local>>(totals);
  }

 private:
  using Vector = std::uint16_t __attribute__((vector_size(kVectorBytes)));
  using Signed = std::int16_t __attribute__((vector_size(kVectorBytes)));
  static constexpr std::int16_t kMost = kUnit - 1;
  static constexpr std::uint16_t kStep = kUnit / 4, kHalfStep = kStep / 2;
  static constexpr std::size_t kLanes = kVectorBytes / 2;
  static constexpr std::size_t kParts = F::local / kLanes;

  Vector sums_[F::most_lines][kParts]{};
};

}  // namespace bestmove
