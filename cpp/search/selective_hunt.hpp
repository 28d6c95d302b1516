// Pruning can hide a short forced win for many depths, above all one that starts with a sacrifice
// or a waiting move. So between depths, the prover looks for the wins that are cheap to rule out.
#pragma once

#include <algorithm>
#include <span>

#include "search/prover.hpp"
#include "search/request.hpp"

namespace bestmove {

template <Game G>
class Hunt {
 public:
  Hunt(const Root<G>& root, Worker<G>& worker) : root_(root), worker_(worker) {}

  /// If it finds a win that is faster than the first move's score, it brings that to the front.
  void after_depth(int depth, std::span<RootMove<G>> moves) {
    if (depth < horizon_ || worker_.counts.nodes < due_at_) return;
    const Score goal = win_in(horizon_);
    horizon_ += 2;
    due_at_ = std::max(due_at_ * kGrowth, kSecondDue);
    if (moves.front().score >= goal) return;

    Prover<G> prover(worker_, nullptr);
    for (auto move = moves.begin(); move != moves.end(); ++move) {
      const Score score =
          prover.probe(prover.make_child(root_.state, move->move, 0, goal), 0, goal);
      if (score < goal) continue;
      move->score = move->truth.lower = std::max(score, move->truth.lower);
      move->pv.clear();
      std::rotate(moves.begin(), move, move + 1);
      return;
    }
  }

 private:
  // Each further move multiplies the cost, and these keep it to a small share of the nodes.
  static constexpr std::uint64_t kSecondDue = 100'000;
  static constexpr std::uint64_t kGrowth = 40;

  const Root<G>& root_;
  Worker<G>& worker_;
  int horizon_ = 3;
  std::uint64_t due_at_ = 0;
};

}  // namespace bestmove
