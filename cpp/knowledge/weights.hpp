// A network's weights, and the text in which training/network/weights.py stores them.
//
// A weight's code is 0, 1, 2, 3, 4... for 0, -1, 1, -2, 2... Its last character holds the code
// modulo 64, and those before it hold the rest in base 27. A `~` is eight digits of 0.
#pragma once

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "knowledge/features.hpp"

namespace bestmove {

/// First each feature's local row, if there are tiles. Then rows of `F::hidden`: one for each
/// feature, one of biases, and one of output weights for each view in each bucket. Then each
/// bucket's bias.
template <Features F>
class Weights {
 public:
  /// All 0.
  Weights() = default;

  /// The text may be cut into lines anywhere.
  Weights(std::initializer_list<std::string_view> lines) {
    std::size_t size = 0;
    int high = 0;
    const auto finish = [&](int last_digit) {
      const int code = std::exchange(high, 0) * 64 + last_digit;
      block_->numbers.at(size++) = static_cast<std::int16_t>(code % 2 ? ~(code / 2) : code / 2);
    };
    for (const std::string_view line : lines) {
      for (const char letter : line) {
        const int digit = letter - '#';
        if (letter == '~') {
          finish(0);
          size += 7;
        } else if (digit >= 64) {
          high = high * 27 + digit - 64;
        } else {
          finish(digit);
        }
      }
    }
    if (size != kSize) throw std::length_error("the weights are for a network of another size");
    if constexpr (HasTwins<F>) {
      std::int16_t* next = block_->numbers.data();
      for (const std::size_t twin : F::twins()) {
        std::memmove(next, data() + twin * F::hidden, F::hidden * sizeof *next);
        next += F::hidden;
      }
    }
  }

  const std::int16_t* data() const { return block_->numbers.data(); }

 private:
  static constexpr std::size_t kSize =
      F::inputs * kLocal<F> + (F::inputs + 1 + F::buckets * F::views) * F::hidden + F::buckets;

  struct alignas(64) Block {
    std::array<std::int16_t, kSize> numbers;
  };

  std::unique_ptr<Block> block_ = std::make_unique<Block>();
};

}  // namespace bestmove
