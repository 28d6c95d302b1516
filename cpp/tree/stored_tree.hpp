// A tree of any shape, held in flat arrays.
#pragma once

#include "tree/tree.hpp"

namespace bestmove::tree {

/// Nodes are numbered in preorder, and each records where its subtree ends:
///
///     [[3, 5], 2]     node  0  1  2  3  4
///                     value -  -  3  5  2
///                     end   5  4  3  4  5
///
/// Build one with `open`, `close` and the setters, then call `finish`.
class StoredTree {
 public:
  using Node = std::uint32_t;

  const Survey& survey() const { return survey_; }
  Node root() const { return 0; }
  Node first_child(Node node) const { return node + 1; }
  Node next_sibling(Node node) const { return ends_[node]; }
  Node past_children(Node node) const { return ends_[node]; }
  bool is_leaf(Node node) const { return ends_[node] == node + 1; }
  std::uint64_t id(Node node) const { return node; }
  Player player(Node node) const { return players_[node]; }
  double value(Node node) const { return values_[node]; }
  double probability(Node node) const {
    return node < probabilities_.size() ? probabilities_[node] : kMissing;
  }
  std::optional<std::string_view> name(Node node) const;

  std::size_t size() const { return values_.size(); }
  void reserve(std::size_t nodes);

  /// Adds a node. It is a leaf unless more are added before it is closed.
  Node open(double value = kMissing) {
    const auto node = static_cast<Node>(size());
    values_.push_back(value);
    ends_.push_back(node + 1);
    return node;
  }
  void close(Node node) { ends_[node] = static_cast<Node>(size()); }

  void set_value(Node node, double value) { values_[node] = value; }
  void set_player(Node node, Player player);
  void set_probability(Node node, double probability);
  void set_name(Node node, std::string_view name);

  /// Gives every node its player, checks the probabilities and takes the survey.
  void finish(Player first, Ticker& ticker);

  /// The top of the tree, with the estimates at `depth` as its leaves.
  StoredTree cut_at(std::size_t depth, Ticker& ticker) const;

  /// The branching at each level, if the tree is uniform and MAX and MIN take turns in it.
  std::optional<std::vector<std::uint32_t>> levels() const;

 private:
  void settle(Node node, Player mover, std::size_t ply, Ticker& ticker);
  void settle_probabilities(Node node);
  void copy_into(StoredTree& top, Node node, std::size_t levels, Ticker& ticker) const;
  std::string describe(Node node) const;

  std::vector<double> values_;
  std::vector<Node> ends_;
  // Optional fields. To save memory, each array ends at the last node that has the field.
  std::vector<Player> players_;
  std::vector<double> probabilities_;
  std::vector<std::uint32_t> name_numbers_;  // from 1, or 0 for no name
  std::vector<std::size_t> name_ends_;       // in `names_`, by number less 1
  std::string names_;
  Survey survey_;
};

}  // namespace bestmove::tree
