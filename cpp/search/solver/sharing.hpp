// How threads share a proof, much as in ABDADA. Each walks the whole tree. At an expected all node,
// a thread defers the moves that another is searching. At an expected cut node, all threads search
// the first move. A thread drops a question soon after another has answered it.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "search/parts/team.hpp"
#include "search/parts/worker.hpp"

namespace bestmove {

/// Whether the score of the position with this key reaches `goal`.
struct Question {
  std::uint64_t key;
  int ply;
  Score goal;
};

/// One thread's part in the sharing.
template <Game G>
class Sharing {
 public:
  /// `busy` is null for a lone thread.
  Sharing(const Worker<G>& worker, BusyPositions* busy) : worker_(worker), busy_(busy) {}

  bool applies_at(int ply) const { return busy_ && ply < kSharedPlies; }

  /// Names the player who is expected to win the next question.
  void expect_winner(int player) { expected_winner_ = player; }

  /// Tries `moves` until one `succeeds`. Returns the table's entry if another thread answers first.
  template <class Move>
  [[gnu::noinline]] std::optional<Entry> try_moves(Question question, int mover,
                                                   std::span<Move> moves, const auto& key_after,
                                                   const auto& succeeds) {
    const Claim claim(*this, question);
    const int expected = expected_winner_;
    const auto is_idle = [&](const Move& move) { return !busy_->contains(key_after(move)); };
    try {
      for (auto next = moves.begin(); next != moves.end(); ++next) {
        check_open_questions();
        if (const auto entry = answer(question)) return entry;
        expect_winner(next - moves.begin() < kChances ? expected : 1 - mover);
        if (expected_winner_ != mover) {
          const auto idle = std::find_if(next, moves.end(), is_idle);
          if (idle != moves.end()) std::rotate(next, idle, idle + 1);
        }
        if (succeeds(*next)) break;
      }
    } catch (const Overtaken& overtaken) {
      if (overtaken.ply != question.ply) throw;
      return overtaken.entry;
    }
    return std::nullopt;
  }

 private:
  /// Deeper nodes are too small to repay the traffic between the cores.
  static constexpr int kSharedPlies = 18;
  /// After this many moves have failed, the mover is expected to lose.
  static constexpr int kChances = 2;
  static constexpr std::uint64_t kNodesBetweenChecks = 2000;

  /// Thrown back to the node at `ply`.
  struct Overtaken {
    int ply;
    Entry entry;
  };

  /// Keeps a question open, and its position busy, for as long as it lives.
  class Claim {
   public:
    Claim(Sharing& sharing, Question question)
        : sharing_(sharing), mark_(*sharing.busy_, question.key) {
      sharing.open_.push_back(question);
    }
    ~Claim() { sharing_.open_.pop_back(); }

   private:
    Sharing& sharing_;
    BusyPositions::Mark mark_;
  };

  std::optional<Entry> answer(const Question& question) const {
    const auto entry = worker_.table.find(question.key, question.ply);
    return entry && entry->cuts(question.goal - 1, question.goal) ? entry : std::nullopt;
  }

  /// Now and then, throws Overtaken for the highest open question that has an answer.
  void check_open_questions() {
    if (worker_.counts.nodes < next_check_) return;
    next_check_ = worker_.counts.nodes + kNodesBetweenChecks;
    for (const Question& question : open_) {
      if (const auto entry = answer(question)) throw Overtaken{question.ply, *entry};
    }
  }

  const Worker<G>& worker_;
  BusyPositions* busy_;
  std::vector<Question> open_;  // from the root down
  std::uint64_t next_check_ = 0;
  int expected_winner_ = 0;
};

}  // namespace bestmove
