// The algorithms. Values are always MAX's payoff, so that a trace reads like a hand trace.
#pragma once

#include "tree/expectation.hpp"
#include "tree/node_map.hpp"
#include "tree/search.hpp"

namespace bestmove::tree {

constexpr bool uses_memory(Algorithm algorithm) {
  return algorithm == Algorithm::kMtdf || algorithm == Algorithm::kSss;
}

/// Every function that searches a node returns its true value if that is inside the window, an
/// upper bound if the result is at or below alpha, and a lower bound if it is at or above beta.
/// Where the window has closed to a point, a result equal to that point says nothing.
template <Tree T, class Observer>
class Walker {
 public:
  using Node = typename T::Node;

  Walker(const T& tree, const Rules& rules, const Limits& limits, Observer& observer)
      : tree_(tree),
        rules_(rules),
        whole_(tree.survey().whole && is_whole(rules.window.alpha) && is_whole(rules.window.beta)),
        budget_(limits),
        observer_(observer),
        lines_(tree.survey().height + 1) {}

  double search(Node node) {
    switch (rules_.algorithm) {
      case Algorithm::kMinimax:
        return visit(node, {}, Window{});
      case Algorithm::kMtdf:
        return converge(node, 0);
      case Algorithm::kSss:
        // Testing downwards from above every leaf evaluates the leaves of Stockman's SSS*, in the
        // same order (Plaat, Schaeffer, Pijls and de Bruin, 1996).
        return converge(node, above(tree_.survey().greatest));
      default:
        return visit(node, {}, rules_.window);
    }
  }

  const Counts& counts() const { return counts_; }

  /// The best line of the last pass.
  Path line() const { return {lines_.front().rbegin(), lines_.front().rend()}; }

 private:
  struct Known {
    double lower = -kInfinity;
    double upper = kInfinity;
  };

  /// MTD: null-window passes, each of which moves one bound, until the bounds meet. The passes
  /// always fail soft, as hard ones would creep by one step each.
  double converge(Node node, double guess) {
    const Window window = rules_.window;
    Known known;
    while (known.lower < known.upper && known.lower < window.beta && known.upper > window.alpha) {
      const double wanted = guess == known.lower ? above(guess) : guess;
      const double test = std::clamp(wanted, above(window.alpha), window.beta);
      guess = visit(node, {}, {below(test), test});
      (guess < test ? known.upper : known.lower) = guess;
    }
    const bool clamps = rules_.fail_hard && !tree_.is_leaf(node);
    return clamps ? std::clamp(guess, window.alpha, window.beta) : guess;
  }

  [[gnu::always_inline]] double visit(Node node, Place place, Window window) {
    budget_.check(counts_.nodes);
    ++counts_.nodes;
    lines_[place.ply].clear();
    return uses_memory(rules_.algorithm) ? recall_or_evaluate(node, place, window)
                                         : evaluate(node, place, window);
  }

  double recall_or_evaluate(Node node, Place place, Window window) {
    const Known* const known = memory_.find(tree_.id(node));
    if (known && (known->lower >= window.beta || known->upper <= window.alpha)) {
      const double value = known->lower >= window.beta ? known->lower : known->upper;
      ++counts_.table_hits;
      observer_.note(Step::kRecall, node, place, window, value);
      return value;
    }
    const double value = evaluate(node, place, window);
    Known& learnt = memory_[tree_.id(node)];
    if (value > window.alpha || tree_.is_leaf(node)) learnt.lower = value;
    if (value < window.beta || tree_.is_leaf(node)) learnt.upper = value;
    return value;
  }

  [[gnu::always_inline]] double evaluate(Node node, Place place, Window window) {
    if (!tree_.is_leaf(node)) return expand(node, place, window);
    const double value = tree_.value(node);
    ++counts_.leaves;
    observer_.note(Step::kLeaf, node, place, window, value);
    return value;
  }

  [[gnu::noinline]] double expand(Node node, Place place, const Window given) {
    observer_.note(Step::kEnter, node, place, given, kMissing);
    const Player player = tree_.player(node);
    Window window = given;
    double value = player == Player::kMax   ? choose<true>(node, place, window)
                   : player == Player::kMin ? choose<false>(node, place, window)
                                            : average(node, place, window);
    if (rules_.fail_hard && !uses_memory(rules_.algorithm)) {
      value = std::clamp(value, given.alpha, given.beta);
    }
    observer_.note(Step::kReturn, node, place, window, value);
    return value;
  }

  /// A MAX or MIN node, which narrows `window` as it goes.
  template <bool kMaximizing>
  double choose(Node node, Place place, Window& window) {
    const bool prunes = rules_.algorithm != Algorithm::kMinimax;
    const Node end = tree_.past_children(node);
    Place next{place.ply + 1, 0};
    double best = 0;
    for (Node child = tree_.first_child(node);; ++next.index) {
      const bool first = next.index == 0;
      const double value = rules_.algorithm == Algorithm::kPvs && !first && !tree_.is_leaf(child)
                               ? scout<kMaximizing>(child, next, window)
                               : visit(child, next, window);
      if (first || (kMaximizing ? value > best : value < best)) {
        best = value;
        adopt_line(next);
        if (prunes && kMaximizing) window.alpha = std::max(window.alpha, best);
        if (prunes && !kMaximizing) window.beta = std::min(window.beta, best);
        observer_.note(Step::kUpdate, node, place, window, best);
      }
      child = tree_.next_sibling(child);
      if (child == end) break;
      if (prunes && (kMaximizing ? passes(best, window.beta) : passes(window.alpha, best))) {
        cut(node, place, window, best);
        break;
      }
    }
    observer_.reached(node, next.index + 1);
    return best;
  }

  /// PVS: asks with a null window whether the child is better, and only then by how much.
  template <bool kMaximizing>
  double scout(Node child, Place place, Window window) {
    const Window null = kMaximizing ? Window{window.alpha, above(window.alpha)}
                                    : Window{below(window.beta), window.beta};
    const double value = visit(child, place, null);
    return window.alpha < value && value < window.beta ? visit(child, place, window) : value;
  }

  /// A chance node, by Star1. With the open window of minimax, that is expectiminimax.
  [[gnu::noinline]] double average(Node node, Place place, Window window) {
    double total = 0;
    for_each_child(tree_, node, [&](Node child, auto) { total += tree_.probability(child); });
    Expectation expectation(total, tree_.survey().least, tree_.survey().greatest);
    const bool prunes = rules_.algorithm != Algorithm::kMinimax;
    const Node end = tree_.past_children(node);
    Place next{place.ply + 1, 0};
    Bound bound = Bound::kExact;
    // A bound is kept outside the window even where rounding would bring it back in.
    const auto result = [&] {
      if (bound == Bound::kUpper) return std::min(expectation.at_most(), window.alpha);
      if (bound == Bound::kLower) return std::max(expectation.at_least(), window.beta);
      return expectation.sum();
    };
    for (Node child = tree_.first_child(node);; ++next.index) {
      const Window limit = expectation.thresholds(window, tree_.probability(child));
      const double value = visit(child, next, prunes ? expectation.possible(limit) : window);
      expectation.add(tree_.probability(child), value);
      observer_.note(Step::kUpdate, node, place, window, expectation.sum());
      if (bound == Bound::kExact && value <= limit.alpha) bound = Bound::kUpper;
      if (bound == Bound::kExact && value >= limit.beta) bound = Bound::kLower;
      child = tree_.next_sibling(child);
      if (child == end) break;
      if (passes(limit.alpha, value) || passes(value, limit.beta)) {
        cut(node, place, window, result());
        break;
      }
    }
    observer_.reached(node, next.index + 1);
    return result();
  }

  void cut(Node node, Place place, Window window, double value) {
    ++counts_.cutoffs;
    observer_.note(Step::kCut, node, place, window, value);
  }

  bool passes(double high, double low) const {
    return rules_.prune_on_equal ? high >= low : high > low;
  }

  /// Lines are kept last move first, so that a parent takes over its child's without copying.
  void adopt_line(Place child) {
    Path& line = lines_[child.ply - 1];
    line.swap(lines_[child.ply]);
    line.push_back(child.index);
  }

  /// The far end of a null window: one more among whole values, else the next double.
  double above(double value) const {
    return whole_ && value + 1 != value ? value + 1 : std::nextafter(value, kInfinity);
  }
  double below(double value) const { return 0.0 - above(-value); }

  const T& tree_;
  const Rules rules_;
  const bool whole_;
  Budget budget_;
  Observer& observer_;
  Counts counts_;
  std::vector<Path> lines_;
  NodeMap<Known> memory_{"algorithm"};
};

}  // namespace bestmove::tree
