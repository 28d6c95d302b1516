// What one thread of a search carries through its recursion.
#pragma once

#include <cstdint>

#include "common/budget.hpp"
#include "common/counts.hpp"
#include "search/path.hpp"
#include "search/request.hpp"
#include "search/rules.hpp"
#include "search/table.hpp"

namespace bestmove {

template <class G>
using TableOf = Table<HasRealScores<G>>;

/// Counts nodes against the limits, and follows the path.
template <Game G>
struct Walker {
  Walker(const Root<G>& root, Limits limits)
      : game(root.game), path(root.history), budget(std::move(limits), HasSlowNodes<G> ? 4 : 512) {}

  /// Counts a node, or throws OutOfBudget.
  void visit() {
    budget.check(counts.nodes);
    ++counts.nodes;
  }

  /// Counts the node just visited as a leaf with this score.
  template <class T>
  T leaf(T score) {
    ++counts.leaves;
    return score;
  }

  /// The score of a node below the root where the game is over, or a draw can be claimed.
  std::optional<Score> ending(const StateOf<G>& state, int ply, Repeats repeats) {
    if (const auto score = final_score(game, state, ply)) return score;
    if (path.enter(game, state, ply, repeats)) return kDraw;
    return std::nullopt;
  }

  const G& game;
  Path<G> path;
  Budget budget;
  Counts counts;
};

/// A Walker with the table that all threads share.
template <Game G>
struct Worker : Walker<G> {
  Worker(const Root<G>& root, Limits limits, TableOf<G> shared)
      : Walker<G>(root, std::move(limits)), table(shared) {}

  TableOf<G> table;
};

}  // namespace bestmove
