#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace bestmove {

/// A vector that lives on the stack while it has at most `Room` items. Its room is left
/// uninitialised, and a copy takes only the items in use.
template <class T, std::size_t Room>
  requires std::is_trivially_copyable_v<T>
class GrowingList {
 public:
  GrowingList() {}
  GrowingList(const GrowingList& other) { *this = other; }
  GrowingList& operator=(const GrowingList& other) {
    if (this != &other) std::copy_n(other.items_, other.size_, make(other.size_));
    return *this;
  }

  /// Replaces the items by `size` that the caller fills in.
  T* make(std::size_t size) {
    size_ = 0;
    reserve(size);
    size_ = size;
    return items_;
  }
  void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]] {
      move_to_heap(capacity);
    }
  }
  void push_back(T item) {
    if (size_ == capacity_) [[unlikely]] {
      move_to_heap(2 * capacity_);
    }
    items_[size_++] = item;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }

 private:
  [[gnu::noinline]] void move_to_heap(std::size_t capacity) {
    std::unique_ptr<T[]> larger(new T[capacity]);
    std::copy_n(items_, size_, larger.get());
    heap_ = std::move(larger);
    items_ = heap_.get();
    capacity_ = capacity;
  }

  T* items_ = room_;
  std::size_t size_ = 0;
  std::size_t capacity_ = Room;
  std::unique_ptr<T[]> heap_;
  T room_[Room];
};

}  // namespace bestmove
