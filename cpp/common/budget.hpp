// When a search must end.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace bestmove {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

inline Clock::time_point after_ms(double ms) {
  constexpr double kCentury = 3e12;  // longer times would overflow the clock
  return Clock::now() +
         std::chrono::duration_cast<Clock::duration>(Milliseconds(std::min(ms, kCentury)));
}

struct Limits {
  static constexpr std::uint64_t kAnyNodes = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t nodes = kAnyNodes;
  Clock::time_point deadline = Clock::time_point::max();
  /// Asked about every 20 ms, on the thread that started the search. It may throw.
  std::function<bool()> cancelled;
  /// Called now and then, on the same thread, once the search has proved not to be brief.
  std::function<void()> on_long_search;
  /// Raised by another thread to end this one's work.
  const std::atomic<bool>* halt = nullptr;
};

/// Thrown through the recursion, so that an unfinished subtree is never stored or believed.
struct OutOfBudget {
  enum Cause { kNodes, kTime, kCancelled, kPlies } cause;
};

/// Holds one thread to its limits, at the cost of one comparison a node.
class Budget {
 public:
  /// The clock is read every `stride` nodes, or more often if they turn out to be slow.
  explicit Budget(Limits limits = {}, std::uint64_t stride = 1024)
      : limits_(std::move(limits)), stride_(stride) {}

  /// Throws OutOfBudget unless one more node may be visited after `nodes`.
  void check(std::uint64_t nodes) {
    if (nodes >= next_poll_) [[unlikely]] {
      poll(nodes);
    }
  }

  bool allows(std::uint64_t nodes) const { return nodes <= limits_.nodes; }

  const Limits& limits() const { return limits_; }

  void set_limits(Limits limits) {
    limits_ = std::move(limits);
    next_poll_ = 0;
  }

  /// As check(), but looks at the clock now.
  [[gnu::noinline]] void poll(std::uint64_t nodes) {
    if (nodes >= limits_.nodes) throw OutOfBudget{OutOfBudget::kNodes};
    const auto now = Clock::now();
    if (now >= limits_.deadline) throw OutOfBudget{OutOfBudget::kTime};
    if (limits_.halt && limits_.halt->load(std::memory_order_relaxed)) {
      throw OutOfBudget{OutOfBudget::kCancelled};
    }
    if (limits_.on_long_search && now >= started_ + kBrief) limits_.on_long_search();
    // Asking may wait for a lock, which a search that is about to end cannot afford.
    if (limits_.cancelled && now >= next_ask_ && now + kAskEvery < limits_.deadline) {
      if (limits_.cancelled()) throw OutOfBudget{OutOfBudget::kCancelled};
      next_ask_ = now + kAskEvery;
    }
    // The first nodes can be slow, as they touch the table's memory for the first time.
    const std::uint64_t at_this_pace = nodes / (1 + (now - started_) / kBrief);
    next_poll_ =
        std::min(nodes + std::min({stride_, 4 + nodes / 2, 1 + at_this_pace}), limits_.nodes);
  }

 private:
  static constexpr std::chrono::milliseconds kAskEvery{20};
  static constexpr std::chrono::microseconds kBrief{200};

  Limits limits_;
  std::uint64_t stride_;
  std::uint64_t next_poll_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_ask_ = started_ + kAskEvery;
};

}  // namespace bestmove
