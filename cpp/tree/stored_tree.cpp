#include "tree/stored_tree.hpp"

#include <cstdio>

#include "tree/messages.hpp"

namespace bestmove::tree {
namespace {

constexpr double kProbabilityTolerance = 1e-9;
/// Below this, no sum of weighted leaves can overflow.
constexpr double kLargestChanceLeaf = 1e300;

template <class T>
void put(std::vector<T>& items, std::size_t index, T item, T filler) {
  if (index >= items.size()) items.resize(index + 1, filler);
  items[index] = item;
}

std::string rounded(double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.12g", number);
  return text;
}

}  // namespace

std::optional<std::string_view> StoredTree::name(Node node) const {
  const std::uint32_t number = node < name_numbers_.size() ? name_numbers_[node] : 0;
  if (number == 0) return std::nullopt;
  const std::size_t start = number == 1 ? 0 : name_ends_[number - 2];
  return std::string_view(names_).substr(start, name_ends_[number - 1] - start);
}

void StoredTree::reserve(std::size_t nodes) {
  values_.reserve(nodes);
  ends_.reserve(nodes);
}

void StoredTree::set_player(Node node, Player player) {
  put(players_, node, player, Player::kUnnamed);
}

void StoredTree::set_probability(Node node, double probability) {
  put(probabilities_, node, probability, kMissing);
}

void StoredTree::set_name(Node node, std::string_view name) {
  names_ += name;
  name_ends_.push_back(names_.size());
  put(name_numbers_, node, static_cast<std::uint32_t>(name_ends_.size()), 0U);
}

void StoredTree::finish(Player first, Ticker& ticker) {
  players_.resize(size(), Player::kUnnamed);
  survey_ = {.nodes = size()};
  settle(root(), first, 0, ticker);
  if (survey_.has_chance && std::max(-survey_.least, survey_.greatest) > kLargestChanceLeaf) {
    throw invalid_tree(
        "A tree with chance nodes cannot have leaves that are infinite or past 1e300.");
  }
}

/// `mover` plays at `node` unless it names its own player.
void StoredTree::settle(Node node, Player mover, std::size_t ply, Ticker& ticker) {
  ticker.tick();
  if (players_[node] == Player::kUnnamed) players_[node] = mover;
  if (is_leaf(node)) {
    ++survey_.leaves;
    survey_.admit(value(node));
    survey_.height = std::max(survey_.height, ply);
    return;
  }
  const bool by_chance = player(node) == Player::kChance;
  survey_.has_chance |= by_chance;
  if (by_chance || !probabilities_.empty()) settle_probabilities(node);
  const Player next = by_chance ? mover : opponent(player(node));
  for_each_child(*this, node, [&](Node child, auto) { settle(child, next, ply + 1, ticker); });
}

/// The outcomes of a chance node are equally likely unless they say otherwise.
void StoredTree::settle_probabilities(Node node) {
  std::size_t children = 0, given = 0;
  double sum = 0;
  for_each_child(*this, node, [&](Node child, auto) {
    ++children;
    if (std::isnan(probability(child))) return;
    ++given;
    sum += probability(child);
  });
  if (player(node) != Player::kChance) {
    if (given == 0) return;
    throw invalid_tree("The children of " + describe(node) +
                       " have probabilities, so its \"player\" must be \"chance\".");
  }
  if (given == 0) {
    const double share = 1 / static_cast<double>(children);
    for_each_child(*this, node, [&](Node child, auto) { set_probability(child, share); });
  } else if (given < children) {
    throw invalid_tree("Only some children of " + describe(node) +
                       " have a probability. Give one to each, or to none for equal chances.");
  } else if (std::abs(sum - 1) > kProbabilityTolerance) {
    throw invalid_tree("The probabilities under " + describe(node) + " sum to " + rounded(sum) +
                       ", not 1. Fractions such as \"1/3\" are allowed.");
  }
}

StoredTree StoredTree::cut_at(std::size_t depth, Ticker& ticker) const {
  StoredTree top;
  top.reserve(size());
  copy_into(top, root(), depth, ticker);
  top.finish(player(root()), ticker);
  return top;
}

void StoredTree::copy_into(StoredTree& top, Node node, std::size_t levels, Ticker& ticker) const {
  ticker.tick();
  const Node copy = top.open(value(node));
  top.set_player(copy, player(node));
  if (const auto called = name(node)) top.set_name(copy, *called);
  if (!std::isnan(probability(node))) top.set_probability(copy, probability(node));
  if (levels > 0) {
    for_each_child(*this, node,
                   [&](Node child, auto) { copy_into(top, child, levels - 1, ticker); });
    top.close(copy);
  } else if (std::isnan(value(node))) {
    throw invalid_tree("The search stops at " + describe(node) +
                           ", which has no estimate. Give it a \"value\", or raise \"depth\".",
                       "depth");
  }
}

std::optional<std::vector<std::uint32_t>> StoredTree::levels() const {
  if (survey_.has_chance) return std::nullopt;
  std::vector<std::uint32_t> levels;
  for (std::vector<Node> row{root()}; levels.size() < survey_.height;) {
    std::vector<Node> below;
    const Player mover = levels.size() % 2 == 0 ? player(root()) : opponent(player(root()));
    std::size_t branching = 0;
    for (const Node node : row) {
      const std::size_t before = below.size();
      for_each_child(*this, node, [&](Node child, auto) { below.push_back(child); });
      if (node == row.front()) branching = below.size();
      if (below.size() - before != branching || player(node) != mover) return std::nullopt;
    }
    levels.push_back(static_cast<std::uint32_t>(branching));
    row = std::move(below);
  }
  return levels;
}

std::string StoredTree::describe(Node node) const {
  Path path;
  for (Node at = root(); at != node;) {
    path.push_back(0);
    for (at = first_child(at); next_sibling(at) <= node; at = next_sibling(at)) ++path.back();
  }
  return describe_node(path, name(node));
}

}  // namespace bestmove::tree
