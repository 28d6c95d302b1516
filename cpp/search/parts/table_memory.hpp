// The memory behind transposition tables. A search leases a block and gives it back, so the total
// is bounded by the searches that run at once. Each lease has a new epoch, which makes all earlier
// entries count as empty without touching them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace bestmove {

class TableLease {
 public:
  static constexpr std::size_t kLineBytes = 64;
  static constexpr std::size_t kFirstBytes = 1 << 20;  // the size at which a table starts

  /// Throws std::bad_alloc if the system has no room.
  explicit TableLease(std::size_t bytes);
  ~TableLease();

  std::uint64_t* words() const;
  std::size_t lines() const;
  /// Never 0, which is the epoch of untouched memory.
  std::uint16_t epoch() const;
  /// Entries from this epoch on count.
  std::uint16_t first_epoch() const { return first_epoch_; }

  /// Begins another search's epoch, and keeps the entries. False if the epochs have run out.
  bool age();

  /// A table starts on small pages. Once it has grown to `lines`, a huge one serves it faster.
  /// This can take milliseconds, so each block does it once.
  void merge_first_pages(std::size_t lines);

  /// What earlier searches on this lease have left, for the next to go on from.
  struct Use {
    std::size_t lines = 0;
    std::uint64_t nodes = 0;
  };
  Use use;

  struct Block;

 private:
  std::unique_ptr<Block> block_;
  std::uint16_t first_epoch_;
};

}  // namespace bestmove
