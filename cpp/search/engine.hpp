// One thread's plan for a request: when to deepen, when to solve, and when to stop.
#pragma once

#include <algorithm>
#include <functional>

#include "search/deepening.hpp"
#include "search/reconcile.hpp"
#include "search/solver.hpp"

namespace bestmove {

/// Told of the result after each depth.
template <class G>
using Progress = std::function<void(const Result<G>&)>;

template <Game G>
class Engine {
 public:
  Engine(const Root<G>& root, const Request& request, Limits limits, TableOf<G> table,
         BusyPositions* busy, Progress<G> progress)
      : root_(root),
        request_(request),
        limits_(std::move(limits)),
        wanted_(std::clamp<std::size_t>(request.multipv, 1, root.moves.size())),
        plain_(request.algorithm == Algorithm::kFullWidth),
        worker_(root, limits_, table),
        deepening_(root, worker_, knowledge(), wanted_, result_),
        busy_(busy),
        progress_(std::move(progress)) {
    result_.moves.reserve(root.moves.size());
    for (const auto& move : root.moves) result_.moves.push_back({.move = move});
  }

  Result<G> run() && {
    try {
      if (request_.solve && can_solve_outright()) solve_with_reserve();
      if (!solved()) deepen();
      result_.stop = Stop::kDepth;
    } catch (const OutOfBudget& out) {
      result_.stop = out.cause == OutOfBudget::kNodes ? Stop::kNodes : Stop::kTime;
    }
    if (solved()) result_.stop = Stop::kSolved;
    // The game's bounds can prove an end that lies beyond the depth searched.
    result_.depth = std::min(result_.depth, request_.depth.value_or(kMaxPly));
    reconcile(result_);
    complete_lines();
    result_.counts = worker_.counts;
    return std::move(result_);
  }

 private:
  /// Short of solving a game outright, the longest forced line that is worth looking for.
  static constexpr int kFarthestHorizon = 63;

  bool solved() const { return result_.solved == wanted_; }

  Knowledge knowledge() const {
    return plain_ ? Knowledge::kPlain : request_.depth ? Knowledge::kAll : Knowledge::kDeeper;
  }

  bool can_solve_outright() const {
    if constexpr (IsSolvable<G> && HasMovesLeft<G>) {
      return !plain_ && request_.depth.value_or(kMaxPly) >= root_.game.moves_left(root_.state);
    }
    return false;
  }

  void deepen() {
    if (result_.valued < wanted_) first_pass();
    const int last = request_.depth.value_or(kMaxPly);
    for (int depth = selective() ? 1 : result_.depth + 1; depth <= last && !solved(); ++depth) {
      if (solver_takes_over(depth)) return solve();
      if constexpr (IsSelective<G>) {
        if (selective()) {
          deepening_.search_selectively(depth);
          report();
          prove_forced_end(depth);
          continue;
        }
      }
      // Passes towards a set depth only order the next, and slow nodes cannot repay all of them.
      if (HasSlowNodes<G> && request_.depth && (last - depth) % 2 == 1) continue;
      deepening_.search_full_width(depth);
      report();
    }
  }

  bool selective() const { return IsSelective<G> && !plain_; }

  /// One ply with no extensions and no limits, so that there is always a move.
  void first_pass() {
    std::ranges::stable_sort(unsolved(), std::greater{}, [&](const RootMove<G>& move) {
      return hint_for(root_.game, root_.state, move.move);
    });
    within(Limits{}, [&] { deepening_.search_full_width(1); });
    if (!selective() || solved()) report();
  }

  bool solver_takes_over(int depth) const {
    if constexpr (HasMovesLeft<G>) {
      return !request_.solve && can_solve_outright() &&
             root_.game.moves_left(root_.state) <= depth + G::solver_lead;
    }
    return false;
  }

  void solve() {
    if constexpr (IsSolvable<G>) {
      Solver<G> solver(root_, worker_, busy_, result_);
      while (!solved() && solver.solve_next()) report();
    }
  }

  /// Solves with all but an eighth of the limits, which is kept for an estimate.
  void solve_with_reserve() {
    Limits most = limits_;
    if (most.nodes != Limits::kAnyNodes) most.nodes -= most.nodes / 8;
    if (most.deadline != Clock::time_point::max()) {
      most.deadline -= std::max(most.deadline - Clock::now(), Clock::duration{}) / 8;
    }
    if constexpr (HasOrderingDepth<G>) first_pass();
    within(most, [&] {
      if constexpr (HasOrderingDepth<G>) {
        // The solver starts from a guess, which had better be good.
        const int last = root_.game.ordering_depth(root_.state) + 5;
        for (int depth = 2; depth <= last && !solved(); ++depth) {
          deepening_.search_full_width(depth);
        }
      }
      solve();
    });
  }

  /// The selective search proves that an end is forced, but not that it is the nearest, and it can
  /// miss one. The solver gets as many nodes as have been spent so far to settle that.
  void prove_forced_end(int depth) {
    const Score score = result_.moves[result_.solved].score;
    const bool in_reach = is_decisive(score) && distance(score) <= depth + 1;
    const bool hunt = request_.solve && !can_solve_outright();
    if (!in_reach && !hunt) return;
    for (RootMove<G>& move : unsolved().first(result_.valued - result_.solved)) {
      if (is_win(move.score)) move.truth.lower = std::max(move.truth.lower, move.score);
    }
    if constexpr (IsSolvable<G>) {
      Limits share = limits_;
      const bool last_chance = hunt && depth == request_.depth;
      const std::uint64_t least = last_chance ? 10'000'000 : 10'000;
      share.nodes = std::min(limits_.nodes, 2 * worker_.counts.nodes + least);
      Solver<G> solver(root_, worker_, busy_, result_);
      within(share, [&] {
        while (!solved() && (hunt || is_decisive(result_.moves[result_.solved].score)) &&
               solver.solve_next(request_.depth.value_or(kFarthestHorizon))) {
          report();
        }
      });
    }
  }

  /// Runs `step` under other limits. Running out of them ends only the step.
  void within(Limits limits, const auto& step) {
    worker_.budget.set_limits(std::move(limits));
    try {
      step();
    } catch (const OutOfBudget& out) {
      if (out.cause == OutOfBudget::kCancelled) limits_.deadline = Clock::now();
    }
    worker_.budget.set_limits(limits_);
  }

  /// Deepening can prove a win by the game's bounds, before its line reaches the end.
  void complete_lines() {
    if constexpr (IsSolvable<G>) {
      for (RootMove<G>& move : std::span(result_.moves).first(plain_ ? 0 : result_.solved)) {
        if (is_decisive(move.score) && std::ssize(move.pv) + 1 < distance(move.score)) {
          Solver<G>(root_, worker_, busy_, result_).find_line(move);
        }
      }
    }
  }

  auto unsolved() { return std::span(result_.moves).subspan(result_.solved); }

  void report() {
    result_.counts = worker_.counts;
    if (progress_) progress_(result_);
  }

  const Root<G>& root_;
  const Request& request_;
  Limits limits_;
  const std::size_t wanted_;
  const bool plain_;
  Result<G> result_;
  Worker<G> worker_;
  Deepening<G> deepening_;
  BusyPositions* busy_;
  Progress<G> progress_;
};

}  // namespace bestmove
