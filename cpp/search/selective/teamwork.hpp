// How threads share a selective search. Each walks the whole tree, but defers a late move that
// another is searching, as in ABDADA. The first to finish a deep move, or an iteration, hands its
// result to the others. Left apart, their scores and so their windows would differ, and one's
// bounds in the table would seldom answer another's questions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <type_traits>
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
  using Node = SelectiveNode<G>;

  explicit Teamwork(const Worker<G>& worker) : worker_(worker) {}

  /// Runs `search`, which ranks `moves` to `depth`. If another thread first gets as deep or deeper,
  /// its ranking is taken instead, unless this one finishes with a win.
  void iterate(int depth, Moves& moves, const auto& search) {
    team_ = worker_.team;
    depth_ = depth;
    open_.clear();
    try {
      search();
      const bool is_behind = team_ && !team_->deepest.offer(depth, moves);
      if (is_behind && std::ranges::none_of(moves, is_win, &RootMove<G>::score))
        take_ranking(moves);
    } catch (const IterationFinished&) {
      if (take_ranking(moves)) return;
      team_ = nullptr;
      search();
    }
  }

  /// Shallower nodes are too small to repay the traffic between the cores.
  bool applies_at(int depth) const { return team_ && depth >= 4; }

  /// A move is named by its position's `key` and its own `code`.
  bool is_busy(std::uint64_t key, int code) const {
    return team_->busy.contains(random_at(key, code));
  }

  /// The root's node has no key.
  bool is_busy_at_root(int code) const { return applies_at(depth_) && is_busy(0, code); }

  /// The score that `search` gives a move of `node`, with the line after it in `rest`. If any
  /// thread finishes the same task first, its score and line are taken instead.
  Score share(const Node& node, MoveOf<G> move, Line<G>& rest, const auto& search) {
    // A key may stand for mirror images, so a line fits only the same path from the root. The task
    // names that path only if every move on it was shared.
    if (node.pv && std::ssize(open_) != node.ply) return search();
    const std::uint64_t task = task_of(node, move);
    const auto take = [&](Score score) {
      if (node.pv) team_->finished.copy_line(task, rest);
      return score;
    };
    drop_finished_work();
    if (const auto theirs = team_->finished.score(task)) return take(*theirs);
    const int code = worker_.game.code(node.state, move);
    const BusyPositions::Mark mark(team_->busy, random_at(node.key, code));
    const std::size_t level = open_.size();
    open_.push_back(task);
    try {
      const Score ours = search();
      open_.pop_back();
      if (!holds_on_any_path(ours)) return ours;
      if (const auto theirs = team_->finished.score(task)) return take(*theirs);
      team_->finished.add(task, ours, rest);
      return ours;
    } catch (const TaskFinished& finished) {
      if (finished.level != level) throw;
      open_.resize(level);
      return take(finished.score);
    }
  }

 private:
  static constexpr std::uint64_t kNodesBetweenChecks = 150;

  /// Thrown back to `iterate`.
  struct IterationFinished {};

  /// Thrown back to the open task at `level`.
  struct TaskFinished {
    std::size_t level;
    Score score;
  };

  /// It hashes the move's bytes, since two moves may have one code. The key tells apart the states
  /// below a move that was not shared, such as a null move.
  std::uint64_t task_of(const Node& node, MoveOf<G> move) const {
    static_assert(std::has_unique_object_representations_v<MoveOf<G>>);
    const G& game = worker_.game;
    std::uint64_t task = open_.empty() ? kGoldenRatio : open_.back();
    task ^= std::hash<std::string_view>{}({reinterpret_cast<const char*>(&move), sizeof move});
    for (const Score part : {Score{node.depth}, node.floor(), node.beta}) task = mix(task + part);
    return mix(task + game.key(game.play(node.state, move)));
  }

  /// A win counts its plies from the root, and a draw may rest on a repetition.
  static bool holds_on_any_path(Score score) {
    return !is_decisive(score) && !(HasRepetition<G> && score == kDraw);
  }

  /// Throws if another thread has finished the iteration, or an open task.
  void drop_finished_work() {
    if (team_->deepest.depth() >= depth_) throw IterationFinished{};
    if (worker_.counts.nodes < next_check_) return;
    next_check_ = worker_.counts.nodes + kNodesBetweenChecks;
    for (std::size_t level = 0; level < open_.size(); ++level) {
      if (const auto score = team_->finished.score(open_[level])) throw TaskFinished{level, *score};
    }
  }

  /// Fails if the two threads have proven different things.
  bool take_ranking(Moves& moves) {
    Moves ranked = team_->deepest.moves();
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
