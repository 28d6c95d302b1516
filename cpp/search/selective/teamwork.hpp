// How threads share a selective search. Each walks the whole tree, but defers a late move that
// another is searching, as in ABDADA. The first to finish an iteration ends it for all, and they go
// on from its ranking. Left apart, their windows would differ, and one's bounds in the table would
// seldom answer another's questions.
#pragma once

#include <algorithm>
#include <vector>

#include "search/parts/team.hpp"

namespace bestmove {

/// One thread's part in the sharing.
template <Game G>
class Teamwork {
 public:
  using Moves = std::vector<RootMove<G>>;

  /// Runs `search`, which ranks `moves` to `depth`, until it or another thread's has ended. With no
  /// `team`, nothing is shared.
  void iterate(Team<G>* team, int depth, Moves& moves, const auto& search) {
    team_ = team;
    depth_ = depth;
    try {
      search();
      if (team_) team_->deepest.offer(depth, moves);
    } catch (const Overtaken&) {
      Moves ranked = team_->deepest.moves();
      // What this thread has proven stands.
      for (RootMove<G>& move : ranked) {
        move.truth = std::ranges::find(moves, move.move, &RootMove<G>::move)->truth;
      }
      moves = std::move(ranked);
    }
  }

  /// Shallower nodes are too small to repay the traffic between the cores.
  bool applies_at(int depth) const { return team_ && depth >= 4; }

  bool is_busy(std::uint64_t key) const { return team_->busy.contains(key); }

  /// Keeps a move busy for as long as it lives.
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
  /// Thrown back to the root.
  struct Overtaken {};

  Team<G>* team_ = nullptr;
  int depth_ = 0;
};

}  // namespace bestmove
