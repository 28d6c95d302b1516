#include "tree/uniform_tree.hpp"

#include "tree/messages.hpp"

namespace bestmove::tree {

UniformTree::UniformTree(std::span<const std::uint32_t> branching, Player first,
                         RandomLeaves leaves)
    : first_(first), random_(leaves) {
  std::uint64_t above = 0, width = 1;
  levels_.reserve(branching.size() + 1);
  for (const std::uint32_t children : branching) {
    levels_.push_back({above, children});
    above += width;
    width *= children;
  }
  levels_.push_back({above, 0});
  survey_ = {.nodes = above + width,
             .leaves = width,
             .height = branching.size(),
             .least = static_cast<double>(leaves.least),
             .greatest = static_cast<double>(leaves.greatest)};
}

UniformTree::UniformTree(std::span<const std::uint32_t> branching, Player first,
                         std::vector<double> leaves, Ticker& ticker)
    : UniformTree(branching, first, RandomLeaves{}) {
  if (leaves.size() != survey_.leaves) {
    throw invalid_tree("The leaves do not fit the branching.", "leaves");
  }
  stored_ = std::move(leaves);
  survey_.least = survey_.greatest = stored_.front();
  for (const double leaf : stored_) {
    ticker.tick();
    survey_.admit(leaf);
  }
}

std::optional<std::vector<std::uint32_t>> UniformTree::levels() const {
  std::vector<std::uint32_t> branching;
  for (const Level& level : levels_) branching.push_back(level.branching);
  branching.pop_back();
  return branching;
}

void UniformTree::sort(Order order, Ticker& ticker) {
  if (stored_.empty()) store_leaves(ticker);
  std::vector<double> values = stored_;
  for (std::size_t level = survey_.height; level-- > 0;) {
    if (levels_[level].branching > 1) sort_level(level, order, values, ticker);
  }
}

void UniformTree::store_leaves(Ticker& ticker) {
  if (survey_.leaves > kMaxStoredLeaves) {
    throw too_large("A tree with an \"order\" is stored, so it may have at most " +
                        with_commas(kMaxStoredLeaves) + " leaves.",
                    "random.order");
  }
  stored_.reserve(survey_.leaves);
  for (std::uint64_t index = 0; index < survey_.leaves; ++index) {
    ticker.tick();
    stored_.push_back(random_[index]);
  }
}

/// Sorts the children of each node of `level` by moving their runs of leaves. `values` comes in
/// with the true values of the level below, and goes out with those of this one.
void UniformTree::sort_level(std::size_t level, Order order, std::vector<double>& values,
                             Ticker& ticker) {
  const std::size_t branching = levels_[level].branching;
  const std::size_t parents = values.size() / branching;
  const std::size_t run = stored_.size() / values.size();
  const bool best_first = order == Order::kBestFirst;
  const double sign = (player({level, 0}) == Player::kMax) == best_first ? -1 : 1;

  std::vector<std::pair<double, std::size_t>> ranked;
  std::vector<double> sorted;
  ranked.reserve(branching);
  sorted.reserve(stored_.size());
  for (std::size_t parent = 0; parent < parents; ++parent) {
    ranked.clear();
    for (std::size_t child = parent * branching; ranked.size() < branching; ++child) {
      ticker.tick();
      ranked.emplace_back(sign * values[child], child);
    }
    std::sort(ranked.begin(), ranked.end(), [&](const auto& left, const auto& right) {
      ticker.tick();
      return left < right;
    });
    for (const auto& [key, child] : ranked) {
      for (const double leaf : std::span(stored_).subspan(child * run, run)) {
        ticker.tick();
        sorted.push_back(leaf);
      }
    }
    values[parent] = sign * (best_first ? ranked.front() : ranked.back()).first;
  }
  values.resize(parents);
  stored_ = std::move(sorted);
}

}  // namespace bestmove::tree
