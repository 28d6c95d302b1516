#include "games/compiled/runtime.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>
#include <vector>

namespace bestmove::compiled {
namespace {

/// What is left of the arena's newest block. Having no destructor, it is quick to reach.
struct Room {
  std::byte* start;
  std::byte* next;
  std::byte* end;
  bool needs_more_than_a_rewind;
};
thread_local constinit Room room{};

class Arena {
 public:
  using Release = void (*)(void*);

  ~Arena() { free_blocks(); }

  void* add_block(std::size_t bytes) {
    const std::size_t size = std::max(bytes, kBlockBytes);
    if (size > kMostBytes - bytes_) return nullptr;
    auto* const block = static_cast<std::byte*>(std::aligned_alloc(kAlignment, size));
    if (!block) return nullptr;
    blocks_.push_back(block);
    bytes_ += size;
    room = {block, block + bytes, block + size, room.end || size > kBlockBytes};
    return block;
  }

  void on_reset(Release release, void* data) {
    releases_.emplace_back(release, data);
    room.needs_more_than_a_rewind = true;
  }

  void reset() {
    for (const auto& [release, data] : std::exchange(releases_, {})) release(data);
    free_blocks();
    room = {};
  }

  static constexpr std::size_t kAlignment = 32;
  static constexpr std::size_t kMostBytes = std::size_t{256} << 20;

 private:
  static constexpr std::size_t kBlockBytes = 256 << 10;

  void free_blocks() {
    for (std::byte* block : std::exchange(blocks_, {})) std::free(block);
    bytes_ = 0;
  }

  std::vector<std::byte*> blocks_;
  std::size_t bytes_ = 0;
  std::vector<std::pair<Release, void*>> releases_;
};
thread_local Arena arena;
thread_local constinit const char* cause = "";

void fail(const char* why) noexcept { cause = why; }

void* allocate(std::size_t bytes) noexcept {
  if (bytes <= Arena::kMostBytes) {
    const std::size_t size = (bytes + Arena::kAlignment) & ~(Arena::kAlignment - 1);
    Room& left = room;
    if (size <= static_cast<std::size_t>(left.end - left.next)) {
      return std::exchange(left.next, left.next + size);
    }
    if (void* block = arena.add_block(size)) return block;
  }
  fail("made over 256 MB of lists and arrays in one call");
  return nullptr;
}

void reset() noexcept {
  Room& left = room;
  left.next = left.start;
  if (left.needs_more_than_a_rewind) arena.reset();
}

/// Counts from the shallowest frame that has asked, which is below the search's own.
bool stack_is_deep() noexcept {
  constexpr std::uintptr_t kMostBytes = 3 << 20;
  thread_local constinit std::uintptr_t top = 0;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  top = std::max(top, here);
  return top - here > kMostBytes;
}

void on_reset(Arena::Release release, void* data) noexcept { arena.on_reset(release, data); }

}  // namespace

std::map<std::string, std::uintptr_t> runtime_symbols() {
  const auto address = [](auto* function) { return reinterpret_cast<std::uintptr_t>(function); };
  return {{"bestmove_allocate", address(allocate)},
          {"bestmove_on_reset", address(on_reset)},
          {"bestmove_reset", address(reset)},
          {"bestmove_fail", address(fail)},
          {"bestmove_stack_is_deep", address(stack_is_deep)}};
}

std::string take_cause() { return std::exchange(cause, ""); }

}  // namespace bestmove::compiled
