// The arithmetic of a chance node.
#pragma once

#include "tree/search.hpp"

namespace bestmove::tree {

/// The probability-weighted sum of a node's outcomes, taken one at a time. Those still to come lie
/// between the least and the greatest leaf, which is what lets Star1 stop early.
class Expectation {
 public:
  Expectation(double total_probability, double least, double greatest)
      : total_(total_probability), least_(least), greatest_(greatest) {}

  /// The values of the next outcome at which the sum is sure to leave `window`, at either end.
  Window thresholds(Window window, double probability) const {
    if (probability == 0) return {};
    const double rest = total_ - (seen_ + probability);
    return {(window.alpha - sum_ - greatest_ * rest) / probability,
            (window.beta - sum_ - least_ * rest) / probability};
  }

  /// `window`, narrowed to the values that a node can have.
  Window possible(Window window) const {
    return {std::clamp(window.alpha, least_, greatest_),
            std::clamp(window.beta, least_, greatest_)};
  }

  void add(double probability, double value) {
    seen_ += probability;
    sum_ += probability * value;
    magnitude_ += std::abs(probability * value);
  }

  double sum() const { return tidy(sum_); }
  double at_most() const { return tidy(sum_ + greatest_ * (total_ - seen_)); }
  double at_least() const { return tidy(sum_ + least_ * (total_ - seen_)); }

 private:
  /// Takes a short decimal in place of a sum that misses it only by rounding, so that a die is
  /// worth 3.5 and ties with a leaf of 3.5.
  double tidy(double value) const {
    const double decimal = std::nearbyint(value * 1e9) / 1e9 + 0.0;
    return std::abs(decimal - value) <= 4e-15 * magnitude_ ? decimal : value;
  }

  double total_;
  double least_;
  double greatest_;
  double seen_ = 0;
  double sum_ = 0;
  double magnitude_ = 0;
};

}  // namespace bestmove::tree
