// The table behind the history heuristic and its relatives.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "game/game.hpp"

namespace bestmove {

/// Scores within +-kMaxHistory that start at zero. The memory is reused by the thread's next table
/// of this size, since fresh pages would cost a small search more than its nodes do.
template <std::size_t Size>
class HistoryTable {
 public:
  HistoryTable() : scores_(std::move(spare())) { scores_.assign(Size, 0); }
  HistoryTable(const HistoryTable&) = delete;
  ~HistoryTable() { spare() = std::move(scores_); }

  int operator[](std::size_t index) const { return scores_[index]; }

  /// History gravity: a bonus counts for less the nearer the score is to that end of its range.
  void update(std::size_t index, int bonus) {
    std::int16_t& score = scores_[index];
    score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / kMaxHistory);
  }

 private:
  static std::vector<std::int16_t>& spare() {
    thread_local std::vector<std::int16_t> scores;
    return scores;
  }

  std::vector<std::int16_t> scores_;
};

}  // namespace bestmove
