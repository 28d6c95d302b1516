// The way into the search.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>

#include "knowledge/estimate_cache.hpp"
#include "search/dice/engine.hpp"
#include "search/dice/star1.hpp"
#include "search/engine.hpp"
#include "search/kept_table.hpp"
#include "search/level.hpp"
#include "search/parts/threads.hpp"
#include "search/textbook.hpp"
#include "search/variety.hpp"

namespace bestmove {

/// Calls `work` with the same root, but one from which no chance state can be reached.
template <HasChance G>
Result<G> short_of_dice(const Root<G>& root, const auto& work) {
  StateOf<G> state = root.state;
  state.stops_at_dice = true;
  return work(Root<G>{root.game, state, root.history, root.moves, root.favours});
}

/// One thread's search. It takes a game to have no dice until it meets some.
template <Game G>
Result<G> run_thread(const Root<G>& root, const Request& request, const Limits& limits,
                     TableOf<G> table, Team<G>* team, const Progress<G>& progress,
                     KeptHistories* histories, [[maybe_unused]] int thread) {
  const auto without_dice = [&](const Root<G>& from) {
    return Engine<G>(from, request, limits, table, team, progress).run(histories);
  };
  if constexpr (HasChance<G>) {
    // Where a move is cheap, a look at one spares most games with dice the false start.
    const bool is_plain_to_see =
        root.state.is_chance ||
        (!HasSlowNodes<G> && root.game.play(root.state, root.moves.front()).is_chance);
    Result<G> so_far = is_plain_to_see ? Result<G>{} : short_of_dice(root, without_dice);
    if (!is_plain_to_see && !so_far.met_dice) return so_far;
    return dice::Engine<G>(root, request, limits, table, thread, progress).run(std::move(so_far));
  } else {
    return without_dice(root);
  }
}

template <Game G>
Result<G> run_textbook(const Root<G>& root, const Request& request) {
  const auto without_dice = [&](const Root<G>& from) { return Textbook<G>(from, request).run(); };
  if constexpr (HasChance<G>) {
    try {
      return short_of_dice(root, without_dice);
    } catch (const DiceAhead&) {
      return dice::Star1<G>(root, request).run();
    }
  } else {
    return without_dice(root);
  }
}

/// About the most nodes that the threads will bring to their table. A kept one serves later
/// searches too.
inline std::uint64_t nodes_to_hold(const Request& request, int threads) {
  constexpr std::uint64_t kNodesPerMs = 8000;
  if (request.kept_table) return Limits::kAnyNodes;
  const auto ms = std::chrono::ceil<std::chrono::milliseconds>(std::clamp<Clock::duration>(
      request.limits.deadline - Clock::now(), {}, std::chrono::hours(1)));
  return std::min<std::uint64_t>(request.limits.nodes, kNodesPerMs * threads * ms.count());
}

template <Game G>
Result<G> run_engine(const Root<G>& root, const Request& request, const Progress<G>& progress) {
  // Every thread finishes depth 1 whatever its limits, so each needs a share that covers that.
  constexpr std::uint64_t kLeastShare = 1000;
  const int threads = static_cast<int>(
      std::clamp<std::uint64_t>(request.limits.nodes / kLeastShare, 1, request.threads));
  std::optional<TableLease> own;
  TableLease& lease = request.kept_table ? request.kept_table->lease_for(root, request.table_bytes)
                                         : own.emplace(request.table_bytes);
  KeptHistories* histories = request.kept_table ? &request.kept_table->histories : nullptr;
  if (threads == 1) {
    Result<G> result = run_thread<G>(root, request, request.limits, TableOf<G>(lease), nullptr,
                                     progress, histories, 0);
    lease.use.nodes += result.counts.nodes;
    return result;
  }
  const TableOf<G> table(lease, nodes_to_hold(request, threads));
  Limits share = request.limits;
  if (share.nodes != Limits::kAnyNodes) share.nodes /= threads;
  const auto team = std::make_unique<Team<G>>();
  Request for_helpers = request;
  for_helpers.playouts = false;  // Their playouts would reach no answer.
  std::atomic<int> started = 0;
  EstimateCache& estimates = EstimateCache::of_this_thread();
  const auto help = [&](const Limits& limits) {
    estimates.share_with_this_thread();
    return run_thread(root, for_helpers, limits, table, team.get(), {}, nullptr, ++started).counts;
  };
  Helpers helpers(threads - 1, share, help);
  Result<G> result = run_thread(root, request, share, table, team.get(), progress, histories, 0);
  result.counts += helpers.dismiss();
  return result;
}

/// Runs the engine, and has `pick(result)` choose the move, in its reports too.
template <Game G>
Result<G> run_and_pick(const Root<G>& root, const Request& request, const Progress<G>& progress,
                       const auto& pick) {
  const auto with_pick = [&](Result<G> result) {
    result.picked = pick(result);
    return result;
  };
  Progress<G> report;
  if (progress) report = [&](const Result<G>& result) { progress(with_pick(result)); };
  return with_pick(run_engine(root, request, report));
}

template <Game G>
Result<G> run_at_level(const Root<G>& root, Request request, const Progress<G>& progress) {
  const Handicap& handicap = *request.handicap;
  request.threads = 1;
  request.kept_table = nullptr;
  request.solve = false;
  Request weaker = request;
  weaker.multipv = std::max(request.multipv, handicap.candidates);
  weaker.depth = std::min(request.depth.value_or(kMaxPly), handicap.depth);
  weaker.limits.nodes = std::min(request.limits.nodes, handicap.nodes / (HasSlowNodes<G> ? 8 : 1));
  Result<G> result = run_and_pick(root, weaker, progress, [&](const Result<G>& found) {
    return pick_for_level(root, std::span(found.moves).first(found.valued), request);
  });
  result.stop = stop_at_level(result.stop, weaker.limits.nodes, request.limits.nodes);
  if (!has_safe_lead<G>(result.moves.front().score, request)) return result;

  result.picked = 0;
  if (HasRealScores<G>) return result;  // Its nodes may be too slow for a second search.
  const std::uint64_t left =
      request.limits.nodes - std::min(request.limits.nodes, result.counts.nodes);
  if (result.solved > 0 || result.stop == Stop::kTime || left < result.counts.nodes) return result;
  request.limits.nodes = std::min(left, std::max(handicap.nodes, kFinishingNodes));
  Result<G> finish = run_engine(root, request, {});
  finish.stop = stop_at_level(finish.stop, request.limits.nodes, left);
  finish.counts += result.counts;
  return finish;
}

template <Game G>
Result<G> run_with_variety(const Root<G>& usual, const Request& request,
                           const Progress<G>& progress) {
  Random random = usual.random(request.seed);
  const bool lists_moves = request.multipv > 1;
  // At full width, the value is promised to be minimax's.
  const double margin = request.algorithm == Algorithm::kEngine ? nearly_equal(usual, request) : 0;
  const Root<G> root = shuffled(usual, random, lists_moves ? 0 : margin);
  if (lists_moves) {
    return run_and_pick(root, request, progress, [&](const Result<G>& found) {
      return pick_among_listed(found, random, margin);
    });
  }
  Result<G> result = run_engine(root, request, progress);
  if (result.solved > 0) {
    take_first_tie(root, request, result, [](const Root<G>& rivals, const Request& limited) {
      return run_engine(rivals, limited, {});
    });
  }
  return result;
}

/// The textbook algorithms throw OutOfBudget; the others always have an answer.
template <Game G>
Result<G> search(const Root<G>& root, const Request& request, const Progress<G>& progress = {}) {
  if (request.algorithm == Algorithm::kMinimax || request.algorithm == Algorithm::kAlphaBeta) {
    return run_textbook(root, request);
  }
  if (request.handicap) return run_at_level(root, request, progress);
  if (progress && HasMovesLeft<G> && (request.solve || (HasBook<G> && request.lookup))) {
    // The solver reports nothing until it has a proof, so an uncounted glance comes first.
    Request glance = request;
    glance.depth = 1;
    glance.solve = false;
    glance.threads = 1;
    glance.kept_table = nullptr;
    Result<G> first = run_engine(root, glance, progress);
    if (first.stop == Stop::kTime) return first;
  }
  if (request.variety) return run_with_variety(root, request, progress);
  return run_engine(root, request, progress);
}

}  // namespace bestmove
