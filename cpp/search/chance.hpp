// Repeatable random choices for one search.
#pragma once

#include <cstdint>

#include "common/hash.hpp"
#include "search/request.hpp"

namespace bestmove {

class Chance {
 public:
  /// One seed serves a whole game, so the position changes the choices too.
  template <Game G>
  Chance(const Root<G>& root, std::uint64_t seed) : seed_(mix(seed + root.moves.size())) {
    if constexpr (HasKey<G>) seed_ ^= mix(root.game.key(root.state));
  }

  /// From 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(random_at(seed_, drawn_++) >> 11) * 0x1p-53; }

  std::size_t below(std::size_t count) { return random_at(seed_, drawn_++) % count; }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace bestmove
