// The networks' latest estimates, for one thread and the helpers of its searches.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "game/score.hpp"

namespace bestmove {

class EstimateCache {
 public:
  static constexpr int kMostBits = 16;

  static EstimateCache& of_this_thread() {
    if (!in_use_) [[unlikely]] {
      thread_local const auto own = std::make_unique<EstimateCache>();
      in_use_ = own.get();
    }
    return *in_use_;
  }

  /// Has the calling thread use this cache for the rest of its life. A search's helpers are new
  /// threads, so their own caches would start empty, and they would repeat each other's estimates.
  void share_with_this_thread() { in_use_ = this; }

  /// What `estimate()` gives for `key`. It must fit `Bits` bits, and 2 to the power of `Bits`
  /// entries are used. All games share them, so `key` must be a well-mixed hash.
  template <int Bits>
  Score find(std::uint64_t key, const auto& estimate) {
    static_assert(Bits <= kMostBits);
    // A key's low bits are its index, and the estimate takes their place. All the others are
    // compared, so no answer depends on what came before.
    constexpr std::uint64_t kLow = (1 << Bits) - 1;
    std::uint64_t entry = entries_[key & kLow].load(std::memory_order_relaxed);
    if ((entry ^ key) >> Bits) {
      entry = (key & ~kLow) | (estimate() & kLow);
      entries_[key & kLow].store(entry, std::memory_order_relaxed);
    }
    return static_cast<std::int64_t>(entry << (64 - Bits)) >> (64 - Bits);
  }

 private:
  static inline thread_local constinit EstimateCache* in_use_ = nullptr;

  std::array<std::atomic<std::uint64_t>, 1 << kMostBits> entries_{};
};

}  // namespace bestmove
