// A root that an endgame table holds. Who wins after each move is settled by the tables. How soon
// may be left open, where the fastest win would run into the move counter or a repetition.
#pragma once

#include <algorithm>

#include "knowledge/endgame/detours.hpp"
#include "search/parts/worker.hpp"

namespace bestmove {

template <HasEndgames G>
class TableRoot {
 public:
  TableRoot(const Root<G>& root, Worker<G>& worker, std::size_t wanted, Result<G>& result)
      : root_(root), game_(root.game), worker_(worker), wanted_(wanted), result_(result) {}

  /// Of moves that are worth the same, this puts first the best if no draw were claimed: an
  /// opponent may yet go wrong.
  void sort_by_table() {
    sort_by(result_.moves, [&](const RootMove<G>& each) {
      return tables().score_of_move(endgame::kToEnd, root_.state, each.move).value_or(kDraw);
    });
  }

  /// Ranks the unsolved moves by their `truth`, and proves who wins after the wanted ones. Returns
  /// false where a table of distances to a reset is missing, or the proof would take too long.
  bool prove_outcomes(Clock::time_point deadline) {
    tables().keep_more_blocks();
    std::optional<endgame::Detours<G>> detours;
    const auto open = result_.unsolved();
    const auto wanted = open.first(wanted_ - result_.solved);
    while (true) {
      sort_by(open, [](const RootMove<G>& each) { return table_score<G>(each.truth); });
      const auto move = std::ranges::find_if_not(wanted, settles_outcome, &RootMove<G>::truth);
      if (move == wanted.end()) break;
      if (!detours)
        detours.emplace(game_, tables(), root_.repeated, [&] { visit_detour(deadline); });
      const auto score = detours->score(game_.play(root_.state, move->move));
      if (!score) return false;
      const Score proven = endgame::before_move(*score);
      if (proven >= kDraw) move->truth.lower = proven;
      if (proven <= kDraw) move->truth.upper = proven;
    }
    for (RootMove<G>& move : wanted) move.score = table_score<G>(move.truth);
    result_.valued = wanted_;
    result_.depth = std::max(result_.depth, 1);
    return true;
  }

  /// Gives the valued moves the lines that the tables lead along. It may throw OutOfBudget.
  void find_lines() {
    for (RootMove<G>& move : std::span(result_.moves).first(wanted_)) {
      if (!is_decisive(move.score)) continue;
      StateOf<G> state = game_.play(root_.state, move.move);
      for (int ply = 1; ply < kMaxPly && !worker_.ending(state, ply, Repeats::kByRule); ++ply) {
        const auto next = best_move(state, ply);
        if (!next) break;
        move.pv.push_back(*next);
        state = game_.play(state, *next);
      }
    }
  }

 private:
  /// A search for a detour may take the first number of nodes whatever the time, and never more
  /// than the second. A node takes up to 25 microseconds.
  static constexpr int kSureDetourNodes = 10'000, kMostDetourNodes = 100'000;

  endgame::Tables<G>& tables() { return worker_.lookup.tables(); }

  void visit_detour(Clock::time_point deadline) {
    const int allowed = Clock::now() < deadline ? kMostDetourNodes : kSureDetourNodes;
    if (++detour_nodes_ > allowed) throw OutOfBudget{OutOfBudget::kNodes};
    worker_.budget.poll(worker_.counts.nodes);
  }

  /// None unless the tables settle who wins after it.
  std::optional<MoveOf<G>> best_move(const StateOf<G>& state, int ply) {
    MovesOf<G> moves;
    game_.moves(state, moves);
    std::optional<MoveOf<G>> best;
    Score best_score = -kInfinity;
    for (const auto& move : moves) {
      worker_.visit();
      const StateOf<G> child = game_.play(state, move);
      const auto end = worker_.ending(child, ply + 1, Repeats::kByRule);
      const auto bounds = end ? Bounds{*end, *end} : worker_.look_up(child, ply + 1);
      if (!bounds || -table_score<G>(*bounds) <= best_score) continue;
      best_score = -table_score<G>(*bounds);
      best = is_decisive(best_score) ? std::optional(move) : std::nullopt;
    }
    return best;
  }

  const Root<G>& root_;
  const G& game_;
  Worker<G>& worker_;
  const std::size_t wanted_;
  Result<G>& result_;
  int detour_nodes_ = 0;
};

}  // namespace bestmove
