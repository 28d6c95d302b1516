// The way into the search.
#pragma once

#include <algorithm>
#include <memory>

#include "search/engine.hpp"
#include "search/kept_table.hpp"
#include "search/level.hpp"
#include "search/parts/threads.hpp"
#include "search/textbook.hpp"

namespace bestmove {

template <Game G>
Result<G> run_engine(const Root<G>& root, const Request& request, const Progress<G>& progress) {
  // Every thread finishes depth 1 whatever its limits, so each needs a share that covers that.
  constexpr std::uint64_t kLeastShare = 1000;
  const int threads = static_cast<int>(
      std::clamp<std::uint64_t>(request.limits.nodes / kLeastShare, 1, request.threads));
  std::optional<TableLease> own;
  const TableLease& lease = request.kept_table
                                ? request.kept_table->lease_for(root, request.table_bytes)
                                : own.emplace(request.table_bytes);
  using Start = typename TableOf<G>::Start;
  const TableOf<G> table(lease, threads == 1 && own ? Start::kSmall : Start::kFullSize);
  if (threads == 1) {
    return Engine<G>(root, request, request.limits, table, nullptr, progress).run();
  }
  Limits share = request.limits;
  if (share.nodes != Limits::kAnyNodes) share.nodes /= threads;
  const auto busy = std::make_unique<BusyPositions>();
  const auto help = [&](const Limits& limits) {
    return Engine<G>(root, request, limits, table, busy.get(), nullptr).run().counts;
  };
  Helpers helpers(threads - 1, share, help);
  Result<G> result = Engine<G>(root, request, share, table, busy.get(), progress).run();
  result.counts += helpers.dismiss();
  return result;
}

template <Game G>
Result<G> run_at_level(const Root<G>& root, Request request, const Progress<G>& progress) {
  request.multipv = root.moves.size();
  request.threads = 1;
  request.kept_table = nullptr;
  if (!request.solve) {
    const Handicap& handicap = kHandicaps[request.level - 1];
    request.depth = std::min(request.depth.value_or(kMaxPly), handicap.depth);
    request.limits.nodes =
        std::min(request.limits.nodes, handicap.nodes / (HasSlowNodes<G> ? 8 : 1));
  }
  const auto with_pick = [&](Result<G> result) {
    result.picked = pick_for_level(root, result, request.level, request.seed);
    return result;
  };
  Progress<G> report;
  if (progress) report = [&](const Result<G>& result) { progress(with_pick(result)); };
  return with_pick(run_engine(root, request, report));
}

/// The textbook algorithms throw OutOfBudget; the others always have an answer.
template <Game G>
Result<G> search(const Root<G>& root, const Request& request, const Progress<G>& progress = {}) {
  if (request.algorithm == Algorithm::kMinimax || request.algorithm == Algorithm::kAlphaBeta) {
    return Textbook<G>(root, request).run();
  }
  if (request.level < kFullStrength) return run_at_level(root, request, progress);
  return run_engine(root, request, progress);
}

}  // namespace bestmove
