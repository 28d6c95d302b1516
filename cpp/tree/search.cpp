#include "tree/search.hpp"

#include "tree/messages.hpp"
#include "tree/recorder.hpp"
#include "tree/walker.hpp"

namespace bestmove::tree {
namespace {

constexpr std::size_t kMostRootMoves = 100'000;

template <Tree T>
Result walk(const T& tree, const Rules& rules, const Limits& limits, auto&& observer) {
  Walker walker(tree, rules, limits, observer);
  Result result;
  const auto start = Clock::now();
  result.value = walker.search(tree.root());
  result.time = Clock::now() - start;
  result.line = walker.line();
  result.counts = walker.counts();
  result.survey = tree.survey();
  return result;
}

template <Tree T>
Result walk_and_record(const T& tree, const Rules& rules, const Wanted& wanted,
                       const Limits& limits, Ticker& ticker) {
  const bool find_pruned = wanted.pruned && rules.algorithm != Algorithm::kMinimax;
  if (!find_pruned && wanted.events == 0) return walk(tree, rules, limits, Unobserved{});
  Recorder recorder(tree, wanted.events, find_pruned);
  Result result = walk(tree, rules, limits, recorder);
  result.trace = recorder.take_trace();
  result.pruned = recorder.take_pruned(ticker);
  return result;
}

/// Nothing lies beyond an infinite end of the window, so a value there is exact.
Bound bound_of(double value, Window window) {
  if (value <= window.alpha && window.alpha > -kInfinity) return Bound::kUpper;
  if (value >= window.beta && window.beta < kInfinity) return Bound::kLower;
  return Bound::kExact;
}

/// Sets the bound, and keeps as much of the line as the search has proven.
template <Tree T>
void settle_line(const T& tree, const Rules& rules, Ticker& ticker, Result& result) {
  if (tree.is_leaf(tree.root())) return;
  if (uses_memory(rules.algorithm)) {
    // Null windows prove a value but no line, which an uncounted alpha-beta search finds.
    Rules plain = rules;
    plain.algorithm = Algorithm::kAlphaBeta;
    result.line = walk(tree, plain, ticker.limits(), Unobserved{}).line;
  }
  result.bound = bound_of(result.value, rules.window);
  if (result.bound != Bound::kExact && !result.line.empty()) {
    const bool reached =
        (result.bound == Bound::kLower) == (tree.player(tree.root()) == Player::kMax);
    result.line = reached ? Path{result.line.front()} : Path{};
  }
  if (result.line.empty()) return;
  auto best = tree.first_child(tree.root());
  for (std::uint32_t i = 0; i < result.line.front(); ++i) best = tree.next_sibling(best);
  result.best_move_name = tree.name(best);
}

/// Each move's exact value, best first. Chance makes no moves.
template <Tree T>
std::vector<RootMove> rank_moves(const T& tree, Ticker& ticker) {
  const Player player = tree.player(tree.root());
  std::vector<RootMove> moves;
  if (player == Player::kChance) return moves;
  Unobserved nobody;
  Walker walker(tree, Rules{}, ticker.limits(), nobody);
  for_each_child(tree, tree.root(), [&](auto child, std::uint32_t index) {
    if (index == kMostRootMoves) {
      throw too_large("\"moves\" may list at most " + with_commas(kMostRootMoves) + ".", "include");
    }
    moves.push_back({index, walker.search(child), std::optional<std::string>(tree.name(child))});
  });
  std::sort(moves.begin(), moves.end(), [&](const RootMove& left, const RootMove& right) {
    if (left.value == right.value) return left.index < right.index;
    return (left.value > right.value) == (player == Player::kMax);
  });
  return moves;
}

template <Tree T>
Result search_whole(const T& tree, Rules rules, const Wanted& wanted, const Limits& limits) {
  if (rules.algorithm == Algorithm::kMinimax) {
    rules = {};
    rules.algorithm = Algorithm::kMinimax;
  } else if (tree.survey().has_chance && rules.algorithm != Algorithm::kAlphaBeta) {
    throw Error("invalid_request",
                "A tree with chance nodes needs the algorithm \"minimax\" or \"alphabeta\".",
                "algorithm");
  }
  // A pass of MTD(f) or SSS* tests value >= beta, so it must cut on equality.
  if (uses_memory(rules.algorithm)) rules.prune_on_equal = true;
  Ticker ticker(limits);
  Result result = walk_and_record(tree, rules, wanted, limits, ticker);
  settle_line(tree, rules, ticker, result);
  if (wanted.moves) result.moves = rank_moves(tree, ticker);
  return result;
}

StoredTree cut_at(const StoredTree& tree, std::size_t depth, Ticker ticker) {
  return tree.cut_at(depth, ticker);
}

StoredTree cut_at(const UniformTree& tree, std::size_t, Ticker) {
  throw invalid_tree(
      "This tree's inner nodes have no estimates, so \"depth\" cannot be less than " +
          std::to_string(tree.survey().height) + ".",
      "depth");
}

}  // namespace

Result search(const AnyTree& tree, std::optional<std::size_t> depth, const Rules& rules,
              const Wanted& wanted, const Limits& limits) {
  const auto search_to_depth = [&](const auto& whole) {
    if (!depth || *depth >= whole.survey().height)
      return search_whole(whole, rules, wanted, limits);
    return search_whole(cut_at(whole, *depth, Ticker(limits)), rules, wanted, limits);
  };
  return std::visit(search_to_depth, tree);
}

}  // namespace bestmove::tree
