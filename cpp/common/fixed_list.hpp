#pragma once

#include <cassert>
#include <cstddef>

namespace bestmove {

/// A vector on the stack. Its room is left uninitialised, so making one costs nothing.
template <class T, std::size_t Capacity>
class FixedList {
 public:
  FixedList() {}

  void push_back(const T& item) {
    assert(size_ < Capacity);
    items_[size_++] = item;
  }
  /// Adds an item for the caller to fill in.
  T& emplace_back() {
    assert(size_ < Capacity);
    return items_[size_++];
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }

  T& operator[](std::size_t index) { return items_[checked(index)]; }
  const T& operator[](std::size_t index) const { return items_[checked(index)]; }
  T& back() { return items_[checked(size_ - 1)]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }

 private:
  /// Also tells the optimiser, which otherwise fears reads from the uninitialised room.
  std::size_t checked(std::size_t index) const {
    assert(index < size_);
    if (index >= size_) __builtin_unreachable();
    return index;
  }

  std::size_t size_ = 0;
  T items_[Capacity];
};

}  // namespace bestmove
