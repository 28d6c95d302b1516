// How threads share a selective search. Each walks the whole tree, but defers a late move that
// another is searching, as in ABDADA. The first to finish an iteration ends it for all, and they go
// on from its ranking. Left apart, their windows would differ, and one's bounds in the table would
// seldom answer another's questions.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "search/parts/worker.hpp"

namespace bestmove {

/// One thread's part in the sharing.
template <Game G>
class Teamwork {
 public:
  using Moves = std::vector<RootMove<G>>;

  explicit Teamwork(const Worker<G>& worker) : worker_(worker) {}

  /// Runs `search`, which ranks `moves` to `depth`. If another thread first gets as deep or deeper,
  /// its ranking is taken instead.
  void iterate(int depth, Moves& moves, const auto& search) {
    team_ = worker_.team;
    depth_ = depth;
    try {
      search();
      if (team_) team_->deepest.offer(depth, moves);
    } catch (const Overtaken&) {
      Moves ranked = std::exchange(team_, nullptr)->deepest.moves();
      const auto agree = [](const auto& a, const auto& b) {
        return a.move == b.move && a.truth == b.truth;
      };
      if (std::ranges::is_permutation(ranked, moves, agree)) {
        moves = std::move(ranked);
      } else {  // The two threads have proven different things, so this one starts again alone.
        search();
      }
    }
  }

  /// Shallower nodes are too small to repay the traffic between the cores.
  bool applies_at(int depth) const { return team_ && depth >= 4; }

  /// A move is named by its position's `key` and its own `code`.
  bool is_busy(std::uint64_t key, int code) const { return team_->busy.contains(key + code); }

  /// Marks a move as busy, or throws back to `iterate` if another thread has finished the
  /// iteration.
  BusyPositions::Mark claim(std::uint64_t key, int code) const {
    if (team_->deepest.depth() >= depth_) throw Overtaken{};
    return {team_->busy, key + code};
  }

 private:
  struct Overtaken {};

  const Worker<G>& worker_;
  Team<G>* team_ = nullptr;  // null while this thread works alone
  int depth_ = 0;
};

}  // namespace bestmove
