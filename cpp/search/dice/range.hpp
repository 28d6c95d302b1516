// What is known of a node's value, and what is asked of it.
//
// Each player has a floor: a value, in that player's view, that the player is sure to get. Each has
// a goal too, and a search may stop once either floor reaches its goal. For the mover these are the
// lower bound and beta; for the other player, the upper bound and alpha, negated. Held by player,
// they need no negation at a roll, after which either may move.
#pragma once

#include <array>

#include "search/dice/values.hpp"

namespace bestmove::dice {

struct Floor {
  double value;
  bool proven;  // no estimate stands behind it
};

using Goals = std::array<double, 2>;

inline constexpr Goals kNoGoals{kUnbounded, kUnbounded};

struct Range : std::array<Floor, 2> {
  static Range of(int player, Floor own, Floor other) {
    return player == 0 ? Range{{own, other}} : Range{{other, own}};
  }
  static Range exactly(int player, double value, bool proven) {
    return of(player, {value, proven}, {-value, proven});
  }

  bool is_exact() const { return front().value + back().value >= 0; }
  bool is_solved() const { return is_exact() && front().proven && back().proven; }
  bool answers(const Goals& goals) const {
    return is_exact() || front().value >= goals[0] || back().value >= goals[1];
  }
};

}  // namespace bestmove::dice
