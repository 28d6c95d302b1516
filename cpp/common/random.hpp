// Random choices that a seed repeats, on every machine.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/hash.hpp"

namespace bestmove {

class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  /// From 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(random_at(seed_, drawn_++) >> 11) * 0x1p-53; }

  std::size_t below(std::size_t count) { return random_at(seed_, drawn_++) % count; }

  /// Both ends included.
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace bestmove
