// The table behind the history heuristic and its relatives.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "game/game.hpp"

namespace bestmove {

using HistoryScores = std::vector<std::int16_t>;

/// What one selective search hands on to the next of the same game.
struct KeptHistories {
  HistoryScores moves;
  HistoryScores continuations;
  HistoryScores corrections;
};

/// Scores within +-kMaxHistory that start at zero. The memory is reused by the thread's next table
/// of this size, since fresh pages would cost a small search more than its nodes do.
template <std::size_t Size>
class HistoryTable {
 public:
  /// With `kept`, the table goes on from those scores, and leaves its own there.
  explicit HistoryTable(HistoryScores* kept = nullptr)
      : home_(kept ? *kept : spare()), scores_(std::move(home_)) {
    if (!kept) scores_.clear();
    scores_.resize(Size);
  }
  HistoryTable(const HistoryTable&) = delete;
  ~HistoryTable() { home_ = std::move(scores_); }

  int operator[](std::size_t index) const { return scores_[index]; }

  /// History gravity: a bonus counts for less the nearer the score is to that end of its range.
  void update(std::size_t index, int bonus) {
    std::int16_t& score = scores_[index];
    score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / kMaxHistory);
  }

 private:
  static HistoryScores& spare() {
    thread_local HistoryScores scores;
    return scores;
  }

  HistoryScores& home_;
  HistoryScores scores_;
};

}  // namespace bestmove
