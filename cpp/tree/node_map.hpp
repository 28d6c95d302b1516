// What a search remembers about the nodes that it has visited.
#pragma once

#include <cstdint>
#include <vector>

#include "common/hash.hpp"
#include "tree/messages.hpp"

namespace bestmove::tree {

/// A hash map by node id, with open addressing. It never forgets, since that would change the
/// counts: when it is full, the search ends with limit_reached.
template <class Value>
class NodeMap {
 public:
  static constexpr std::size_t kCapacity = 3'000'000;

  /// `field` is the request field that needs this memory.
  explicit NodeMap(const char* field) : field_(field) {}

  const Value* find(std::uint64_t id) const {
    if (slots_.empty()) return nullptr;
    const Slot& slot = slots_[place(id)];
    return slot.id == id ? &slot.value : nullptr;
  }

  /// The node's value, which starts as `Value{}`.
  Value& operator[](std::uint64_t id) {
    if (4 * size_ >= 3 * slots_.size()) grow();
    Slot& slot = slots_[place(id)];
    if (slot.id != id && ++size_ > kCapacity) {
      throw Error("limit_reached",
                  "This \"" + std::string(field_) + "\" must remember the nodes that it visits, " +
                      "and reached its limit of " + with_commas(kCapacity) + ".",
                  field_);
    }
    slot.id = id;
    return slot.value;
  }

 private:
  static constexpr std::uint64_t kVacant = ~std::uint64_t{0};

  struct Slot {
    std::uint64_t id = kVacant;
    Value value{};
  };

  std::size_t place(std::uint64_t id) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = mix(id) & mask;
    while (slots_[at].id != id && slots_[at].id != kVacant) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    const std::size_t larger = std::max<std::size_t>(64, 2 * slots_.size());
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(larger))) {
      if (slot.id != kVacant) slots_[place(slot.id)] = slot;
    }
  }

  const char* field_;
  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace bestmove::tree
