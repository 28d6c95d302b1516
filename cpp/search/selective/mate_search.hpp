// Mate search. Pruning can hide a forced win for many depths, above all one that starts with a
// sacrifice or a waiting move. So between iterations, a small share of the nodes goes to the wins
// that are cheap to find: very short ones, and those in which every move forces.
#pragma once

#include <algorithm>
#include <span>

#include "game/selectivity.hpp"
#include "search/request.hpp"
#include "search/solver/prover.hpp"

namespace bestmove {

/// Proves wins in which the loser is forced at every turn, and leaves the proofs in the table for
/// the selective search to follow.
template <Game G>
class ForcingSearch {
 public:
  /// It gives up after `nodes` more.
  ForcingSearch(Worker<G>& worker, int horizon, std::uint64_t nodes)
      : worker_(worker),
        game_(worker.game),
        horizon_(horizon),
        last_(worker.counts.nodes + nodes) {}

  /// Whether a move made at `ply` is shown to win by ply `horizon`.
  bool wins(const StateOf<G>& state, MoveOf<G> move, int ply) {
    const StateOf<G> child = game_.play(state, move);
    return is_forced(game_, child) && turn_changes(game_, state, child) && is_lost(child, ply + 1);
  }

  bool gave_up() const { return worker_.counts.nodes >= last_; }

 private:
  bool is_lost(const StateOf<G>& state, int ply) {
    if (gave_up()) return false;
    worker_.visit();
    if (const auto score = worker_.ending(state, ply, Repeats::kEarly)) {
      return worker_.leaf(is_loss(*score));
    }
    if (ply + 2 > horizon_) return worker_.leaf(false);
    MovesOf<G> moves;
    game_.moves(state, moves);
    for (const auto& move : moves) {
      const StateOf<G> child = game_.play(state, move);
      if (!turn_changes(game_, state, child) || !is_won(child, ply + 1)) return false;
    }
    remember(state, ply, {.score = loss_in(horizon_), .bound = Bound::kUpper, .depth = kMaxPly});
    return true;
  }

  bool is_won(const StateOf<G>& state, int ply) {
    worker_.visit();
    if (worker_.ending(state, ply, Repeats::kEarly)) return worker_.leaf(false);
    MovesOf<G> moves;
    game_.moves(state, moves);
    for (const auto& move : moves) {
      if (!wins(state, move, ply)) continue;
      remember(state, ply, {win_in(horizon_), Bound::kLower, kMaxPly, game_.code(state, move)});
      return true;
    }
    return false;
  }

  void remember(const StateOf<G>& state, int ply, const Entry& entry) {
    worker_.table.store(estimate_key(game_, state, game_.key(state)), ply, entry);
  }

  Worker<G>& worker_;
  const G& game_;
  const int horizon_;
  const std::uint64_t last_;
};

template <Game G>
class MateSearch {
 public:
  using Moves = std::span<RootMove<G>>;

  MateSearch(const Root<G>& root, Worker<G>& worker) : root_(root), worker_(worker) {}

  /// A win that is faster than the first move's score is brought to the front.
  void after_depth(int depth, Moves moves) {
    if (depth >= short_horizon_ && worker_.counts.nodes >= short_due_at_) find_short_wins(moves);
    find_forcing_wins(depth, moves);
  }

 private:
  // Each further move multiplies the cost of trying everything.
  static constexpr std::uint64_t kSecondDue = 100'000;
  static constexpr std::uint64_t kGrowth = 40;
  static constexpr int kLongestForcingWin = 21;

  void find_short_wins(Moves moves) {
    const Score goal = win_in(short_horizon_);
    short_horizon_ += 2;
    short_due_at_ = std::max(short_due_at_ * kGrowth, kSecondDue);
    Prover<G> prover(worker_, nullptr);
    promote_winner(moves, goal, [&](MoveOf<G> move) {
      return prover.probe(prover.make_child(root_.state, move, 0, goal), goal) >= goal;
    });
  }

  void find_forcing_wins(int depth, Moves moves) {
    for (; forcing_horizon_ <= std::min(depth, kLongestForcingWin); forcing_horizon_ += 2) {
      ForcingSearch<G> search(worker_, forcing_horizon_, 100 + worker_.counts.nodes / 128);
      promote_winner(moves, win_in(forcing_horizon_),
                     [&](MoveOf<G> move) { return search.wins(root_.state, move, 0); });
      if (search.gave_up()) return;
    }
  }

  static void promote_winner(Moves moves, Score goal, const auto& reaches_goal) {
    if (moves.front().score >= goal) return;
    const auto winner = std::ranges::find_if(moves, reaches_goal, &RootMove<G>::move);
    if (winner == moves.end()) return;
    winner->score = winner->truth.lower = std::max(goal, winner->truth.lower);
    winner->pv.clear();
    std::rotate(moves.begin(), winner, winner + 1);
  }

  const Root<G>& root_;
  Worker<G>& worker_;
  int short_horizon_ = 3;
  std::uint64_t short_due_at_ = 0;
  int forcing_horizon_ = 5;
};

}  // namespace bestmove
