// How threads share a proof. Each walks the whole tree. Where every move is expected to fail, it
// leaves for later those that another thread is searching; where one is expected to do, the threads
// go down it together. A thread drops a question soon after another has answered it.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "search/team.hpp"
#include "search/worker.hpp"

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
  void favour(int player) { favourite_ = player; }

  /// Tries `moves` until one `succeeds`. Returns the table's entry if another thread answers first.
  template <class Move>
  [[gnu::noinline]] std::optional<Entry> try_moves(Question question, int mover,
                                                   std::span<Move> moves, const auto& key_after,
                                                   const auto& succeeds) {
    const Claim claim(*this, question);
    const int favourite = favourite_;
    const auto is_idle = [&](const Move& move) { return !busy_->contains(key_after(move)); };
    try {
      for (auto next = moves.begin(); next != moves.end(); ++next) {
        review();
        if (const auto entry = answer(question)) return entry;
        favour(next - moves.begin() < kChances ? favourite : 1 - mover);
        if (favourite_ != mover) {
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
  /// After this many moves have failed, the mover is no longer the favourite.
  static constexpr int kChances = 2;
  static constexpr std::uint64_t kNodesBetweenReviews = 2000;

  /// Thrown back to the node at `ply`.
  struct Overtaken {
    int ply;
    Entry entry;
  };

  /// Keeps a question open, and its position busy, for as long as it lives.
  class Claim {
   public:
    Claim(Sharing& sharing, Question question) : sharing_(sharing) {
      sharing.open_.push_back(question);
      sharing.busy_->add(question.key);
    }
    Claim(const Claim&) = delete;
    ~Claim() {
      sharing_.busy_->remove(sharing_.open_.back().key);
      sharing_.open_.pop_back();
    }

   private:
    Sharing& sharing_;
  };

  std::optional<Entry> answer(const Question& question) const {
    const auto entry = worker_.table.find(question.key, question.ply);
    return entry && entry->cuts(question.goal - 1, question.goal) ? entry : std::nullopt;
  }

  /// Now and then, throws Overtaken for the highest open question that has an answer.
  void review() {
    if (worker_.counts.nodes < next_review_) return;
    next_review_ = worker_.counts.nodes + kNodesBetweenReviews;
    for (const Question& question : open_) {
      if (const auto entry = answer(question)) throw Overtaken{question.ply, *entry};
    }
  }

  const Worker<G>& worker_;
  BusyPositions* busy_;
  std::vector<Question> open_;  // from the root down
  std::uint64_t next_review_ = 0;
  int favourite_ = 0;
};

}  // namespace bestmove
