// The observers of a walk.
#pragma once

#include "tree/node_map.hpp"
#include "tree/search.hpp"

namespace bestmove::tree {

/// Compiles to nothing.
struct Unobserved {
  void note(Step, auto /*node*/, Place, Window, double /*value*/) {}
  void reached(auto /*node*/, std::uint32_t /*children*/) {}
};

/// Keeps the trace, and finds the subtrees that no pass visited.
template <Tree T>
class Recorder {
 public:
  using Node = typename T::Node;

  Recorder(const T& tree, std::size_t events, bool find_pruned)
      : tree_(tree), room_(events), find_pruned_(find_pruned) {}

  void note(Step step, Node node, Place place, Window window, double value) {
    if (trace_.size() == room_) return;
    const std::optional<std::string> name(tree_.name(node));
    trace_.push_back({step, place, tree_.player(node), name, window, value});
  }

  /// Records how many children a visit to `node` searched.
  void reached(Node node, std::uint32_t children) {
    if (!find_pruned_) return;
    std::uint32_t& most = reach_[tree_.id(node)];
    most = std::max(most, children);
  }

  std::vector<Event> take_trace() { return std::move(trace_); }

  std::vector<Path> take_pruned(Ticker& ticker) {
    Path path;
    if (find_pruned_) collect_pruned(tree_.root(), path, ticker);
    return std::move(pruned_);
  }

 private:
  static constexpr std::size_t kMostPrunedSteps = 4'000'000;
  static constexpr std::size_t kMostPrunedPaths = 500'000;

  void collect_pruned(Node node, Path& path, Ticker& ticker) {
    if (tree_.is_leaf(node)) return;
    const std::uint32_t reach = *reach_.find(tree_.id(node));
    for_each_child(tree_, node, [&](Node child, std::uint32_t index) {
      ticker.tick();
      path.push_back(index);
      index < reach ? collect_pruned(child, path, ticker) : add_pruned(path);
      path.pop_back();
    });
  }

  [[gnu::noinline]] void add_pruned(const Path& path) {
    pruned_steps_ += path.size();
    if (pruned_.size() == kMostPrunedPaths || pruned_steps_ > kMostPrunedSteps) {
      throw too_large("\"pruned\" may list at most " + with_commas(kMostPrunedPaths) +
                          " paths, of " + with_commas(kMostPrunedSteps) + " steps in all.",
                      "include");
    }
    pruned_.push_back(path);
  }

  const T& tree_;
  std::size_t room_;
  bool find_pruned_;
  std::vector<Event> trace_;
  NodeMap<std::uint32_t> reach_{"include"};
  std::vector<Path> pruned_;
  std::size_t pruned_steps_ = 0;
};

}  // namespace bestmove::tree
