// The evaluation's arithmetic.
#pragma once

#include <cstdint>

namespace bestmove::chess {

/// A middlegame and an endgame value, in one word so that they add in one instruction.
class Tapered {
 public:
  constexpr Tapered() = default;
  constexpr Tapered(int middle, int end) : both_(end * (std::int64_t{1} << 32) + middle) {}

  constexpr int middle() const { return static_cast<std::int32_t>(both_); }
  constexpr int end() const { return static_cast<int>((both_ - middle()) >> 32); }

  constexpr void add(const Tapered& weight, int times = 1) { both_ += weight.both_ * times; }

 private:
  std::int64_t both_ = 0;
};

/// What the evaluation has found for one side. `Sum` is Tapered, except when weights are fitted:
/// then it is a type whose `add` also notes which weight it was given.
template <class Sum>
struct Account {
  Sum merit;
  Sum pressure;  // on the enemy king; it counts by its square, since attackers help one another
};

}  // namespace bestmove::chess
