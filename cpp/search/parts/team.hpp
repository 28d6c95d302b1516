// What the threads of one search share, besides the table.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "common/hash.hpp"
#include "game/rules.hpp"
#include "search/request.hpp"

namespace bestmove {

/// The positions that some thread is searching now, so that others can take their siblings first.
/// It is only advice: a lost or stale mark costs time, and never changes a score.
class BusyPositions {
 public:
  /// Keeps a position busy for as long as it lives.
  class Mark {
   public:
    Mark(BusyPositions& busy, std::uint64_t key) : slot_(busy.slot(key)), key_(key) {
      slot_.store(key, std::memory_order_relaxed);
    }
    Mark(const Mark&) = delete;
    ~Mark() { slot_.compare_exchange_strong(key_, 0); }

   private:
    std::atomic<std::uint64_t>& slot_;
    std::uint64_t key_;
  };

  bool contains(std::uint64_t key) { return slot(key).load(std::memory_order_relaxed) == key; }

 private:
  std::atomic<std::uint64_t>& slot(std::uint64_t key) { return keys_[mix(key) % keys_.size()]; }

  std::array<std::atomic<std::uint64_t>, 8192> keys_{};
};

/// What threads have lately found for moves, by task: a hash of the move, its depth and window,
/// and the task above it. As in the table, a slot torn by two writers matches no task.
template <class G>
class FinishedMoves {
 public:
  std::optional<Score> score(std::uint64_t task) const {
    const Slot& slot = slots_[task % kSlots];
    const Score found = slot.score.load(std::memory_order_relaxed);
    if ((slot.check.load(std::memory_order_acquire) ^ found) != task) return std::nullopt;
    return found;
  }

  /// Gives the line after the move, or an empty one if none is stored.
  void copy_line(std::uint64_t task, Line<G>& line) {
    const std::lock_guard lock(mutex_);
    const auto& [owner, moves] = lines_[task % kSlots];
    line.clear();
    if (owner == task)
      for (const auto& move : moves) line.push_back(move);
  }

  void add(std::uint64_t task, Score found, const Line<G>& line) {
    if (!line.empty()) {
      const std::lock_guard lock(mutex_);
      lines_[task % kSlots] = {task, {line.begin(), line.end()}};
    }
    Slot& slot = slots_[task % kSlots];
    slot.score.store(found, std::memory_order_relaxed);
    slot.check.store(task ^ found, std::memory_order_release);
  }

 private:
  static constexpr std::size_t kSlots = 4096;

  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<Score> score;
  };

  std::array<Slot, kSlots> slots_{};
  std::mutex mutex_;
  std::array<std::pair<std::uint64_t, std::vector<MoveOf<G>>>, kSlots> lines_{};
};

/// The deepest selective iteration that any thread has finished.
template <class G>
class DeepestIteration {
 public:
  int depth() const { return depth_.load(std::memory_order_relaxed); }

  std::vector<RootMove<G>> moves() {
    const std::lock_guard lock(mutex_);
    return moves_;
  }

  /// Returns whether the ranking was kept.
  bool offer(int depth, const std::vector<RootMove<G>>& moves) {
    const std::lock_guard lock(mutex_);
    if (depth <= depth_) return false;
    moves_ = moves;
    depth_ = depth;
    return true;
  }

 private:
  std::mutex mutex_;
  std::vector<RootMove<G>> moves_;
  std::atomic<int> depth_ = 0;
};

template <class G>
struct Team {
  BusyPositions busy;
  FinishedMoves<G> finished;
  DeepestIteration<G> deepest;
};

}  // namespace bestmove
