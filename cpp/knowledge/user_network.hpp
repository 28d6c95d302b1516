// The network of a user's game. Its inputs and its size are known only once its model is read.
#pragma once

#include <algorithm>
#include <cmath>

#include "knowledge/encoding.hpp"
#include "knowledge/model.hpp"

namespace bestmove {

/// A state as its Encoding wants it: a record, or the game's own features.
using Numbers = std::span<const std::int64_t>;

class UserNetwork {
 public:
  /// Without weights, it scores everything 0.
  static std::shared_ptr<const UserNetwork> make(Encoding encoding, std::size_t hidden,
                                                 std::span<const std::int8_t> weights);
  virtual ~UserNetwork() = default;

  /// The expected outcome for the mover, with `given` added to the logit. It is within the range.
  double value(Numbers numbers, int mover, double given) const {
    const double sum = logit(numbers, mover) + given;
    const double odds = std::exp(std::clamp(sum, -kLargestLogit, kLargestLogit));
    return encoding.range * ((odds - 1) / (odds + 1));
  }

  /// The inverse, which may be infinite.
  double logit_of(double value) const {
    return 2 * std::atanh(std::clamp(value / encoding.range, -1.0, 1.0));
  }

  virtual void list_features(Numbers numbers, int mover,
                             std::vector<std::uint32_t>& features) const = 0;

  const Encoding encoding;

 protected:
  explicit UserNetwork(Encoding given) : encoding(std::move(given)) {}

 private:
  static constexpr double kLargestLogit = 20;

  virtual double logit(Numbers numbers, int mover) const = 0;
};

}  // namespace bestmove
