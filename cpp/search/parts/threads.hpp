// The threads that help a search. All run the same search, and the calling thread answers.
#pragma once

#include <pthread.h>

#include <atomic>
#include <exception>
#include <functional>
#include <list>
#include <system_error>
#include <vector>

#include "common/budget.hpp"
#include "common/counts.hpp"

namespace bestmove {

/// Like std::jthread, but with a stack for the deepest search. By default macOS gives 512 KB.
class Thread {
 public:
  /// Throws std::system_error if the system has no more threads to give.
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  ~Thread() { pthread_join(id_, nullptr); }

 private:
  std::function<void()> work_;
  pthread_t id_;
};

/// Threads that work until they are dismissed.
class Helpers {
 public:
  /// Each calls `work(limits)`, which returns its counts.
  Helpers(int count, Limits limits, const auto& work) : counts_(count), faults_(count) {
    limits.cancelled = nullptr;
    limits.on_long_search = nullptr;
    limits.halt = &halt_;
    for (int i = 0; i < count; ++i) {
      try {
        threads_.emplace_back([this, i, limits, &work] {
          try {
            counts_[i] = work(limits);
          } catch (...) {
            faults_[i] = std::current_exception();
          }
        });
      } catch (const std::system_error&) {
        break;  // Search with fewer.
      }
    }
  }
  ~Helpers() { halt_ = true; }

  /// Stops them, and returns the sum of their counts.
  Counts dismiss() {
    halt_ = true;
    threads_.clear();
    for (const auto& fault : faults_) {
      if (fault) std::rethrow_exception(fault);
    }
    Counts total;
    for (const Counts& counts : counts_) total += counts;
    return total;
  }

 private:
  std::atomic<bool> halt_ = false;
  std::vector<Counts> counts_;
  std::vector<std::exception_ptr> faults_;
  std::list<Thread> threads_;  // last, so that they are joined first
};

}  // namespace bestmove
