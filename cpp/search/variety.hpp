// Variety at full strength: a seed chooses among the moves that are as good as the best.
//
// Valuing several moves would cost most of the search's depth. Instead each root move gets a small
// random favour, which counts when moves are ranked and is no part of their scores. Exact ties are
// settled afterwards, by a random order of the moves.
#pragma once

#include <algorithm>
#include <utility>

#include "search/request.hpp"

namespace bestmove {

/// Estimates this close are nearly equal. Two exact scores that differ are never so close.
template <Game G>
constexpr Score nearly_equal() {
  Score margin = 0;
  if constexpr (HasMistakeSize<G>) margin = (G::mistake_size + 4) / 8;  // rounded
  if constexpr (HasMargins<G>) margin = std::min<Score>(margin, G::margin_step - 1);
  return margin;
}

/// The root with its moves in a random order and perhaps with favours.
template <Game G>
Root<G> shuffled(Root<G> root, Random& random, bool with_favours) {
  for (std::size_t left = root.moves.size(); left > 0; --left) {
    std::swap(root.moves[left - 1], root.moves[random.below(left)]);
    if (with_favours)
      root.favours.push_back(static_cast<Score>(random.below(nearly_equal<G>() + 1)));
  }
  return root;
}

/// Where several moves are listed, one of those that are as good as the first.
template <Game G>
std::optional<std::size_t> pick_among_listed(const Result<G>& result, Random random,
                                             Algorithm algorithm) {
  const Score best = result.moves.front().score;
  const Score margin = algorithm == Algorithm::kEngine ? nearly_equal<G>() : 0;
  const auto as_good = [&](std::size_t i) {
    const RootMove<G>& move = result.moves[i];
    if (result.solved > 0) return i < result.solved && move.score == best;
    return !is_decisive(best) && !move.exact() && move.score >= best - margin;
  };
  std::size_t count = 1;
  while (count < result.valued && as_good(count)) ++count;
  const std::size_t picked = random.below(count);
  return picked > 0 ? std::optional(picked) : std::nullopt;
}

/// Replaces a solved move by the first in the root's order that is proven to be worth the same,
/// as far as a few times the work done can tell. `search(root, request)` gives a Result.
template <Game G>
void take_first_tie(Root<G> root, Request request, Result<G>& result, const auto& search) {
  constexpr int kShortWin = 9;  // deepening finds an end this near sooner than the solver does
  RootMove<G>& best = result.moves.front();
  if (is_decisive(best.score) && distance(best.score) <= kShortWin) {
    request.depth = std::min(request.depth.value_or(kMaxPly), distance(best.score));
  }
  const std::uint64_t most = std::min(request.limits.nodes, 5 * result.counts.nodes + 50'000);
  root.favours.clear();
  while (best.move != root.moves.front() && result.counts.nodes + root.moves.size() < most &&
         Clock::now() < request.limits.deadline) {
    root.moves.erase(std::ranges::find(root.moves, best.move), root.moves.end());
    request.limits.nodes = most - result.counts.nodes;
    const Result<G> rival = search(root, request);
    result.counts += rival.counts;
    if (rival.solved == 0 || rival.moves.front().score != best.score) return;
    best = rival.moves.front();
  }
}

}  // namespace bestmove
