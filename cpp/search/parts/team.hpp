// What the threads of one search share, besides the table.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "common/hash.hpp"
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

/// The deepest selective iteration that any thread has finished.
template <class G>
class DeepestIteration {
 public:
  int depth() const { return depth_.load(std::memory_order_relaxed); }

  std::vector<RootMove<G>> moves() {
    const std::lock_guard lock(mutex_);
    return moves_;
  }

  void offer(int depth, const std::vector<RootMove<G>>& moves) {
    const std::lock_guard lock(mutex_);
    if (depth <= depth_) return;
    moves_ = moves;
    depth_ = depth;
  }

 private:
  std::mutex mutex_;
  std::vector<RootMove<G>> moves_;
  std::atomic<int> depth_ = 0;
};

template <class G>
struct Team {
  BusyPositions busy;
  DeepestIteration<G> deepest;
};

}  // namespace bestmove
