// How threads share a selective search. Each walks the whole tree, but defers a late move that
// another is searching, as in ABDADA. The first to finish a move or an iteration ends it for all,
// and they go on from its result. Left apart, their scores and so their windows would differ, and
// one's bounds in the table would seldom answer another's questions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "search/parts/worker.hpp"
#include "search/selective/node.hpp"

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
    open_.clear();
    try {
      search();
      if (team_ && !team_->deepest.offer(depth, moves)) take_ranking(moves);
    } catch (const Overtaken&) {
      if (!take_ranking(moves)) search();
    }
  }

  /// Shallower nodes are too small to repay the traffic between the cores.
  bool applies_at(int depth) const { return team_ && depth >= 4; }

  /// A move is named by its position's `key`, which is 0 at the root, and its own `code`.
  bool is_busy(std::uint64_t key, int code) const { return team_->busy.contains(key + code); }

  /// Defers the root moves that other threads are searching, unless no others are left.
  void put_idle_move_first(const StateOf<G>& root, std::span<RootMove<G>> moves) const {
    if (!applies_at(depth_)) return;
    const auto idle = std::ranges::find_if(moves, [&](const RootMove<G>& each) {
      return !is_busy(0, worker_.game.code(root, each.move));
    });
    if (idle != moves.end()) std::rotate(moves.begin(), idle, idle + 1);
  }

  /// The score that `search` gives a move of `node`, with the line after it in `rest`. If another
  /// thread first finishes the same task, its score and line are taken instead.
  Score share(const SelectiveNode<G>& node, int code, Line<G>& rest, const auto& search) {
    const std::uint64_t task = task_of(node, code);
    const auto take = [&](Score score) {
      if (node.pv) team_->finished.copy_line(task, rest);
      return score;
    };
    drop_finished_work();
    if (const auto theirs = team_->finished.score(task)) return take(*theirs);
    const BusyPositions::Mark mark(team_->busy, node.key + code);
    const std::size_t level = open_.size();
    open_.push_back(task);
    try {
      const Score ours = search();
      open_.pop_back();
      if (!holds_on_any_path(ours)) return ours;
      if (const auto theirs = team_->finished.score(task)) return take(*theirs);
      team_->finished.add(task, ours, rest);
      return ours;
    } catch (const Finished& finished) {
      if (finished.level != level) throw;
      open_.resize(level);
      return take(finished.score);
    }
  }

 private:
  static constexpr std::uint64_t kNodesBetweenChecks = 150;

  /// Thrown back to `iterate`.
  struct Overtaken {};

  /// Thrown back to the open task at `level`.
  struct Finished {
    std::size_t level;
    Score score;
  };

  static std::uint64_t task_of(const SelectiveNode<G>& node, int code) {
    return mix(mix(mix(mix(node.key + code) + node.depth) + node.floor()) + node.beta);
  }

  /// A win counts its plies from the root, and a draw may rest on a repetition.
  static bool holds_on_any_path(Score score) {
    return !is_decisive(score) && !(HasRepetition<G> && score == kDraw);
  }

  /// Throws if another thread has finished the iteration or, as is checked now and then, an open
  /// task.
  void drop_finished_work() {
    if (team_->deepest.depth() >= depth_) throw Overtaken{};
    if (worker_.counts.nodes < next_check_) return;
    next_check_ = worker_.counts.nodes + kNodesBetweenChecks;
    for (std::size_t level = 0; level < open_.size(); ++level) {
      if (const auto score = team_->finished.score(open_[level])) throw Finished{level, *score};
    }
  }

  /// Fails if the two threads have proven different things. This one then works alone.
  bool take_ranking(Moves& moves) {
    Moves ranked = std::exchange(team_, nullptr)->deepest.moves();
    const auto agree = [](const auto& a, const auto& b) {
      return a.move == b.move && a.truth == b.truth;
    };
    if (!std::ranges::is_permutation(ranked, moves, agree)) return false;
    moves = std::move(ranked);
    return true;
  }

  const Worker<G>& worker_;
  Team<G>* team_ = nullptr;  // null while this thread works alone
  int depth_ = 0;
  std::vector<std::uint64_t> open_;  // the tasks under way, from the root down
  std::uint64_t next_check_ = 0;
};

}  // namespace bestmove
