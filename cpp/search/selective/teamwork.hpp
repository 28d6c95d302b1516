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
    for (bool is_ranked = false; !is_ranked;) {
      try {
        search();
        if (team_) team_->deepest.offer(depth, moves);
        is_ranked = true;
      } catch (const Overtaken&) {
        // Where the two threads have proven different things, this one starts again alone.
        Moves ranked = std::exchange(team_, nullptr)->deepest.moves();
        is_ranked = std::ranges::is_permutation(ranked, moves, [](const auto& a, const auto& b) {
          return a.move == b.move && a.truth == b.truth;
        });
        if (is_ranked) moves = std::move(ranked);
      }
    }
  }

  /// Shallower nodes are too small to repay the traffic between the cores.
  bool applies_at(int depth) const { return team_ && depth >= 4; }

  bool is_busy(std::uint64_t key) const { return team_->busy.contains(key); }

  /// Keeps a move busy for as long as it lives. Making one throws back to `iterate` if another
  /// thread has finished the iteration.
  class Claim {
   public:
    Claim(const Teamwork& teamwork, std::uint64_t key) : busy_(teamwork.team_->busy), key_(key) {
      if (teamwork.team_->deepest.depth() >= teamwork.depth_) throw Overtaken{};
      busy_.add(key_);
    }
    Claim(const Claim&) = delete;
    ~Claim() { busy_.remove(key_); }

   private:
    BusyPositions& busy_;
    std::uint64_t key_;
  };

 private:
  struct Overtaken {};

  const Worker<G>& worker_;
  Team<G>* team_ = nullptr;  // null while this thread works alone
  int depth_ = 0;
};

}  // namespace bestmove
