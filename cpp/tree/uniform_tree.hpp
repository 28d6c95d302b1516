// A tree in which the nodes of a level all have as many children. Only leaves take memory, and
// random ones take none.
#pragma once

#include <span>

#include "common/hash.hpp"
#include "tree/tree.hpp"

namespace bestmove::tree {

/// The leaves of a random tree. This formula is a promise: a seed's tree never changes.
struct RandomLeaves {
  std::uint64_t seed = 0;
  std::int64_t least = 0;
  std::int64_t greatest = 0;

  double operator[](std::uint64_t index) const {
    const auto choices = static_cast<std::uint64_t>(greatest - least) + 1;
    return static_cast<double>(least + static_cast<std::int64_t>(random_at(seed, index) % choices));
  }
};

enum class Order { kBestFirst, kWorstFirst };

class UniformTree {
 public:
  struct Node {
    std::size_t level;
    std::uint64_t index;  // from the left of the level

    bool operator==(const Node&) const = default;
  };

  /// `branching` has a number for each level, and their product is the number of leaves.
  UniformTree(std::span<const std::uint32_t> branching, Player first, RandomLeaves leaves);
  UniformTree(std::span<const std::uint32_t> branching, Player first, std::vector<double> leaves,
              Ticker& ticker);

  /// Sorts every node's children by their true values. Equal ones keep their order.
  void sort(Order order, Ticker& ticker);

  /// The branching at each level.
  std::optional<std::vector<std::uint32_t>> levels() const;

  const Survey& survey() const { return survey_; }
  Node root() const { return {0, 0}; }
  Node first_child(Node node) const {
    return {node.level + 1, node.index * levels_[node.level].branching};
  }
  Node next_sibling(Node node) const { return {node.level, node.index + 1}; }
  Node past_children(Node node) const { return first_child(next_sibling(node)); }
  bool is_leaf(Node node) const { return node.level == survey_.height; }
  std::uint64_t id(Node node) const { return levels_[node.level].nodes_above + node.index; }
  Player player(Node node) const { return node.level % 2 == 0 ? first_ : opponent(first_); }
  double value(Node node) const {
    if (!is_leaf(node)) return kMissing;
    return stored_.empty() ? random_[node.index] : stored_[node.index];
  }
  double probability(Node) const { return kMissing; }
  std::optional<std::string_view> name(Node) const { return std::nullopt; }

 private:
  struct Level {
    std::uint64_t nodes_above;
    std::uint32_t branching;
  };

  void store_leaves(Ticker& ticker);
  void sort_level(std::size_t level, Order order, std::vector<double>& values, Ticker& ticker);

  std::vector<Level> levels_;
  Player first_;
  RandomLeaves random_;
  std::vector<double> stored_;
  Survey survey_;
};

}  // namespace bestmove::tree
