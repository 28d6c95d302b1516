// Variety at full strength: a seed chooses among the moves that are as good as the best.
//
// Valuing several moves would cost most of the search's depth. Instead each root move gets a small
// random favour, which counts when moves are ranked and is no part of their scores. Exact ties are
// settled afterwards, by a random order of the moves.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "game/rules.hpp"
#include "search/parts/estimate.hpp"
#include "search/request.hpp"

namespace bestmove {

/// How much the estimates after two random moves differ, at each step of a random walk from the
/// root. They are in rising order. The walk takes at most a sixteenth of the time.
template <Game G>
  requires HasRealScores<G>
std::vector<double> sample_gaps(const Root<G>& root, Clock::time_point deadline) {
  constexpr int kSteps = 32;
  const G& game = root.game;
  const Clock::time_point start = Clock::now(), end = start + (deadline - start) / 16;
  const auto for_player_0 = [&](const StateOf<G>& state) {
    return real_value(engine_estimate(game, state)) * (game.to_move(state) == 0 ? 1 : -1);
  };
  std::vector<double> gaps;
  Random random = root.random(0);
  StateOf<G> state = root.state;
  for (int step = 0; step < kSteps && Clock::now() < end; ++step) {
    MovesOf<G> moves;
    game.moves(state, moves);
    const std::size_t count = moves.size(), first = random.below(count);
    const StateOf<G> next = game.play(state, moves[first]);
    const bool is_over = final_score(game, next, 0).has_value();
    if (count > 1 && !is_over && !is_chance(game, state)) {
      const StateOf<G> other =
          game.play(state, moves[(first + 1 + random.below(count - 1)) % count]);
      if (!final_score(game, other, 0)) {
        const double gap = std::abs(for_player_0(next) - for_player_0(other));
        if (std::isfinite(gap)) gaps.push_back(gap);
      }
    }
    state = is_over ? root.state : next;
  }
  std::ranges::sort(gaps);
  return gaps;
}

/// Estimates this close are nearly equal: an eighth of a mistake. Where no model sizes a mistake,
/// it is half the usual gap between two moves or, if most moves tie, just enough to break ties.
template <Game G>
double nearly_equal(const Root<G>& root, const Request& request) {
  if constexpr (HasRealScores<G>) {
    if (request.mistake_size > 0) return request.mistake_size / 8;
    const std::vector<double> gaps = sample_gaps(root, request.limits.deadline);
    return gaps.empty() ? 0 : std::max(gaps[(gaps.size() - 1) / 2] / 2, gaps.back() * 1e-9);
  } else {
    Score margin = 0;
    if constexpr (HasMistakeSize<G>) margin = (G::mistake_size + 4) / 8;  // rounded
    // Two final margins that differ are never so close.
    if constexpr (HasMargins<G>) margin = std::min<Score>(margin, G::margin_step - 1);
    return static_cast<double>(margin);
  }
}

/// The root with its moves in a random order, each with a favour of up to `margin`.
template <Game G>
Root<G> shuffled(Root<G> root, Random& random, double margin) {
  for (std::size_t left = root.moves.size(); left > 0; --left) {
    std::swap(root.moves[left - 1], root.moves[random.below(left)]);
    root.favours.push_back(HasRealScores<G> ? random.fraction() * margin
                                            : random.between(0, static_cast<int>(margin)));
  }
  return root;
}

/// Where several moves are listed, one of those that are as good as the first.
template <Game G>
std::optional<std::size_t> pick_among_listed(const Result<G>& result, Random random,
                                             double margin) {
  const Score best = result.moves.front().score;
  const auto as_good = [&](std::size_t i) {
    const RootMove<G>& move = result.moves[i];
    if (result.solved > 0) return i < result.solved && move.score == best;
    return !is_decisive(best) && !move.exact() && move.score >= raised<G>(best, -margin);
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
