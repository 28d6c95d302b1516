// Bounds on the margins of boards with few empty squares. It is small enough to stay in the
// processor's cache, and a new entry always replaces the old.
//
//   entry:  | the key, less the bits that are its index | ... | is a lower bound 1 | bound 8 |
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace bestmove::othello {

class ShallowTable {
 public:
  /// A lower bound at or above `goal`, or an upper bound below it.
  std::optional<int> settle(std::uint64_t key, int goal) const {
    const std::uint64_t entry = entries_[key % kEntries];
    if ((entry ^ key) >= kEntries) return std::nullopt;
    const int bound = static_cast<std::int8_t>(entry);
    if ((bound >= goal) != ((entry & kIsLower) != 0)) return std::nullopt;
    return bound;
  }

  void store(std::uint64_t key, int bound, int goal) {
    entries_[key % kEntries] =
        (key & -kEntries) | kIsLower * (bound >= goal) | static_cast<std::uint8_t>(bound);
  }

 private:
  static constexpr std::uint64_t kEntries = 1 << 13;
  static constexpr std::uint64_t kIsLower = 1 << 8;
  /// An upper bound that settles nothing.
  static constexpr std::uint64_t kUnused = 127;

  std::vector<std::uint64_t> entries_ = std::vector(kEntries, kUnused);
};

}  // namespace bestmove::othello
