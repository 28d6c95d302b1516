// Counting move paths, with no scores.
#pragma once

#include <cstdint>
#include <optional>

#include "search/parts/worker.hpp"

namespace bestmove {

/// The move paths of exactly `depth` plies, which is at least 1. Draw rules are ignored, and a roll
/// is a ply.
template <Game G>
std::uint64_t perft(Walker<G>& walker, const StateOf<G>& state, int depth) {
  const G& game = walker.game;
  walker.visit();
  // A game with `stuck` ends by having no moves; its `outcome` holds only draw rules.
  if (!HasStuck<G> && game.outcome(state)) return 0;
  if (depth == 1) return count_moves(game, state);
  MovesOf<G> moves;
  game.moves(state, moves);
  std::uint64_t paths = 0;
  for (const auto& move : moves) paths += perft(walker, game.play(state, move), depth - 1);
  return paths;
}

/// A negative `depth` is no limit.
template <Game G>
std::uint64_t leaves_below(Walker<G>& walker, const StateOf<G>& state, int ply, int depth) {
  const G& game = walker.game;
  walker.visit();
  if (depth == 0 || walker.ending(state, ply, Repeats::kByRule)) return 1;
  const int left = depth_after(game, state, depth);
  if (left == 0) return count_moves(game, state);
  if (ply == kLongestLine<G>) throw OutOfBudget{OutOfBudget::kPlies};
  MovesOf<G> moves;
  game.moves(state, moves);
  std::uint64_t leaves = 0;
  for (const auto& move : moves) {
    leaves += leaves_below(walker, game.play(state, move), ply + 1, left);
  }
  return leaves;
}

/// The leaves that plain minimax evaluates, to `depth` or to the end, if there is time to count.
template <Game G>
std::optional<std::uint64_t> minimax_leaves(const Root<G>& root, std::optional<int> depth,
                                            Limits limits) {
  // The count can outlast the search by years, so it has a limit even where the search has none.
  constexpr double kLongestCountMs = 60'000;
  if (limits.deadline == Clock::time_point::max()) limits.deadline = after_ms(kLongestCountMs);
  limits.nodes = Limits::kAnyNodes;
  Walker<G> walker(root, std::move(limits));
  try {
    std::uint64_t leaves = 0;
    for (const auto& move : root.moves) {
      leaves += leaves_below(walker, root.game.play(root.state, move), 1, depth.value_or(0) - 1);
    }
    return leaves;
  } catch (const OutOfBudget&) {
    return std::nullopt;
  }
}

}  // namespace bestmove
