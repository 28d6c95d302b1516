// What every kind of explicit tree has in common.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/budget.hpp"

namespace bestmove::tree {

/// The readers refuse deeper trees, so everything else may recurse.
inline constexpr std::size_t kMaxDepth = 2000;
inline constexpr std::size_t kMaxStoredLeaves = 1 << 24;
inline constexpr std::size_t kMaxStoredNodes = 1 << 25;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Stands for a value or a probability that was not given.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

enum class Player : std::uint8_t { kUnnamed, kMax, kMin, kChance };

constexpr Player opponent(Player player) {
  return player == Player::kMax ? Player::kMin : Player::kMax;
}

/// Child indices, from the root.
using Path = std::vector<std::uint32_t>;

/// Infinities count as whole: they never call for a null window narrower than 1.
inline bool is_whole(double value) {
  return std::abs(value) >= 0x1p53 || static_cast<double>(std::int64_t(value)) == value;
}

/// Facts about a whole tree.
struct Survey {
  std::uint64_t nodes = 0;
  std::uint64_t leaves = 0;
  std::size_t height = 0;
  double least = kInfinity;
  double greatest = -kInfinity;
  bool whole = true;  // whether every leaf is a whole number
  bool has_chance = false;

  void admit(double leaf) {
    least = std::min(least, leaf);
    greatest = std::max(greatest, leaf);
    whole = whole && is_whole(leaf);
  }
};

/// A node's children run from `first_child`, by `next_sibling`, up to `past_children`.
template <class T>
concept Tree = requires(const T tree, typename T::Node node) {
  { tree.survey() } -> std::same_as<const Survey&>;
  { tree.root() } -> std::same_as<typename T::Node>;
  { tree.first_child(node) } -> std::same_as<typename T::Node>;
  { tree.next_sibling(node) } -> std::same_as<typename T::Node>;
  { tree.past_children(node) } -> std::same_as<typename T::Node>;
  { tree.is_leaf(node) } -> std::same_as<bool>;
  { tree.id(node) } -> std::same_as<std::uint64_t>;
  { tree.player(node) } -> std::same_as<Player>;
  { tree.value(node) } -> std::same_as<double>;
  { tree.probability(node) } -> std::same_as<double>;
  { tree.name(node) } -> std::same_as<std::optional<std::string_view>>;
};

/// Calls `visit(child, index)` for each child of `node`, which may be a leaf.
template <Tree T>
void for_each_child(const T& tree, typename T::Node node, auto&& visit) {
  if (tree.is_leaf(node)) return;
  std::uint32_t index = 0;
  const auto end = tree.past_children(node);
  for (auto child = tree.first_child(node); child != end; child = tree.next_sibling(child)) {
    visit(child, index++);
  }
}

/// Holds the work around a search to its time limit. The node limit is for the search alone.
class Ticker {
 public:
  explicit Ticker(Limits limits = {}) : budget_(timed(std::move(limits))) {}

  /// Marks one small step. Throws OutOfBudget when the time is up.
  void tick() { budget_.check(++steps_); }

  const Limits& limits() const { return budget_.limits(); }

 private:
  static Limits timed(Limits limits) {
    limits.nodes = Limits::kAnyNodes;
    return limits;
  }

  Budget budget_;
  std::uint64_t steps_ = 0;
};

}  // namespace bestmove::tree
