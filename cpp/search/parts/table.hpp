// The transposition table: buckets of one cache line, shared between threads without locks.
//
// A slot is two words, [key ^ data][data], so a slot torn by two writers matches no key. All 64
// bits of the key are compared. With real scores, a third word holds the score and a fourth is
// unused.
//
//   data:  | score 21 | proven 1 | bound 2 | move 16 | epoch 16 | depth 8 |
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "common/hash.hpp"
#include "game/score.hpp"
#include "search/parts/table_memory.hpp"

namespace bestmove {

enum class Bound : std::uint8_t { kNone, kUpper, kLower, kExact };

constexpr Bound bound_of(Score score, Score alpha, Score beta) {
  return score <= alpha ? Bound::kUpper : score >= beta ? Bound::kLower : Bound::kExact;
}

inline constexpr int kNoMove = 0xffff;

struct Entry {
  Score score;
  Bound bound;
  int depth;  // 0 to 255: what the entry cost. The cheapest in a bucket is replaced.
  int move = kNoMove;
  bool proven = false;  // no estimate stands behind the bound

  bool is_lower() const { return bound == Bound::kLower || bound == Bound::kExact; }
  bool is_upper() const { return bound == Bound::kUpper || bound == Bound::kExact; }

  /// Whether the score lies outside the window on a side that it bounds.
  bool cuts(Score alpha, Score beta) const {
    return (is_lower() && score >= beta) || (is_upper() && score <= alpha);
  }
};

template <bool RealScores>
class Table {
 public:
  /// A lone thread's table. It starts small, so as to stay in the cache and touch no more memory
  /// than it needs, and grows with the search.
  explicit Table(TableLease& lease) : Table(lease, lease.use.lines, lease.lines()) {}

  /// A table that threads share cannot grow, so it starts so large that `nodes` just crowd it.
  Table(TableLease& lease, std::uint64_t nodes) : Table(lease, nodes / kNodesToCrowdALine, 0) {}

  /// The nodes after which this search will have crowded the table: at least one.
  std::uint64_t crowded_at() const {
    const std::uint64_t enough = lines_ * kNodesToCrowdALine;
    return enough - std::min(lease_->use.nodes, enough - 1);
  }
  bool can_grow() const { return lines_ < max_lines_; }

  /// Spreads the entries over more buckets. `checkpoint` is called often; if it throws, the entries
  /// not yet moved are lost.
  void grow(const auto& checkpoint) {
    const std::uint64_t larger = std::min(8 * lines_, max_lines_);
    // A page's first use can take milliseconds. Here the clock is read in between, as it would not
    // be if the search came upon the new pages itself.
    for (auto line = lines_; line < larger; line += kPageLines) {
      if (line % 1024 < kPageLines) checkpoint();
      save(words_[line * kLineWords], 0);
    }
    checkpoint();
    lease_->merge_first_pages(larger);
    lease_->use.lines = larger;
    // A key's bucket can only move up, so going down never overwrites one that is still to move.
    for (auto line = std::exchange(lines_, lease_->use.lines); line-- > 0;) {
      if (line % 1024 == 0) checkpoint();
      std::uint64_t old[kLineWords];
      std::copy_n(words_ + line * kLineWords, kLineWords, old);
      std::fill_n(words_ + line * kLineWords, kLineWords, 0);
      for (const auto* slot = old; slot < old + kLineWords && is_current(slot[1]);
           slot += kSlotWords) {
        std::copy_n(slot, kSlotWords, slot_for(slot[0] ^ slot[1] ^ (RealScores ? slot[2] : 0)));
      }
    }
  }

  /// GCC drops a call that does nothing but prefetch, unless it is inlined early.
  [[gnu::always_inline]] void prefetch(std::uint64_t key) const { __builtin_prefetch(bucket(key)); }

  /// The entry for `key`, with its score as seen from a root `ply` plies above.
  std::optional<Entry> find(std::uint64_t key, int ply) const {
    const std::uint64_t* slot = bucket(key);
    for (int i = 0; i < kSlots; ++i, slot += kSlotWords) {
      const std::uint64_t data = load(slot[1]);
      const std::uint64_t real = RealScores ? load(slot[2]) : 0;
      if ((load(slot[0]) ^ data ^ real) == key && is_current(data)) {
        const Score score = RealScores ? static_cast<Score>(real) : unpack_score(data);
        return Entry{.score = seen_from_root(score, ply),
                     .bound = static_cast<Bound>(data >> 40 & 3),
                     .depth = static_cast<int>(data & 0xff),
                     .move = static_cast<int>(data >> 24 & 0xffff),
                     .proven = (data >> 42 & 1) != 0};
      }
    }
    return std::nullopt;
  }

  void store(std::uint64_t key, int ply, const Entry& entry) {
    const Score score = seen_from_node(entry.score, ply);
    const std::uint64_t real = RealScores ? static_cast<std::uint64_t>(score) : 0;
    const std::uint64_t data = (RealScores ? 0 : pack_score(score)) |
                               std::uint64_t{entry.proven} << 42 |
                               static_cast<std::uint64_t>(entry.bound) << 40 |
                               static_cast<std::uint64_t>(entry.move) << 24 | epoch_ << 8 |
                               static_cast<std::uint64_t>(std::clamp(entry.depth, 0, 255));
    std::uint64_t* slot = slot_for(key);
    save(slot[0], key ^ data ^ real);
    save(slot[1], data);
    if (RealScores) save(slot[2], real);
  }

 private:
  Table(TableLease& lease, std::uint64_t lines, std::uint64_t grows_to)
      : words_(lease.words()),
        lines_(std::min<std::uint64_t>(lease.lines(), std::max<std::uint64_t>(kFirstLines, lines))),
        max_lines_(std::max(lines_, grows_to)),
        first_epoch_(lease.first_epoch()),
        epoch_(lease.epoch()),
        lease_(&lease) {
    lease_->use.lines = lines_;
  }

  static constexpr std::size_t kFirstLines = TableLease::kFirstBytes / TableLease::kLineBytes;
  static constexpr std::size_t kPageLines = 4096 / TableLease::kLineBytes;
  static constexpr int kLineWords = TableLease::kLineBytes / sizeof(std::uint64_t);
  static constexpr int kSlotWords = RealScores ? 4 : 2;
  static constexpr int kSlots = kLineWords / kSlotWords;
  static constexpr int kNodesToCrowdALine = kSlots * 3 / 2;

  // Decisive scores move down to just above the estimates, to fit 21 bits.
  static constexpr Score kPackedSlowestWin = 1'000'000;
  static constexpr Score kBandShift = kSlowestWin - kPackedSlowestWin;

  static std::uint64_t pack_score(Score score) {
    const Score small = score - (is_win(score) ? kBandShift : is_loss(score) ? -kBandShift : 0);
    return static_cast<std::uint64_t>(small) << 43;
  }
  static Score unpack_score(std::uint64_t data) {
    const Score small = static_cast<Score>(data) >> 43;
    return small + (small >= kPackedSlowestWin    ? kBandShift
                    : small <= -kPackedSlowestWin ? -kBandShift
                                                  : 0);
  }

  static std::uint64_t load(const std::uint64_t& word) {
    return __atomic_load_n(&word, __ATOMIC_RELAXED);
  }
  static void save(std::uint64_t& word, std::uint64_t value) {
    __atomic_store_n(&word, value, __ATOMIC_RELAXED);
  }

  bool is_current(std::uint64_t data) const { return (data >> 8 & 0xffff) >= first_epoch_; }

  std::uint64_t* bucket(std::uint64_t key) const {
    const std::uint64_t hash = (key ^ key >> 31) * kGoldenRatio >> 32;
    return words_ + (hash * lines_ >> 32) * kLineWords;
  }

  /// The key's own slot, or else an empty one, or else the cheapest of the oldest.
  std::uint64_t* slot_for(std::uint64_t key) const {
    std::uint64_t* slot = bucket(key);
    std::uint64_t* cheapest = slot;
    std::uint64_t least = ~std::uint64_t{0};
    for (int i = 0; i < kSlots; ++i, slot += kSlotWords) {
      const std::uint64_t data = load(slot[1]);
      const std::uint64_t real = RealScores ? load(slot[2]) : 0;
      // Slots fill in order, so the key cannot lie beyond an empty one.
      if (!is_current(data) || (load(slot[0]) ^ data ^ real) == key) return slot;
      if (const std::uint64_t epoch_and_depth = data & 0xff'ffff; epoch_and_depth < least) {
        least = epoch_and_depth;
        cheapest = slot;
      }
    }
    return cheapest;
  }

  std::uint64_t* words_;
  std::uint64_t lines_;
  std::uint64_t max_lines_;
  std::uint64_t first_epoch_;
  std::uint64_t epoch_;
  TableLease* lease_;
};

}  // namespace bestmove
