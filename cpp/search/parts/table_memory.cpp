#include "search/parts/table_memory.hpp"

#include <pthread.h>
#include <sys/mman.h>
#ifdef __linux__
#include <linux/mman.h>
#endif

#include <algorithm>
#include <limits>
#include <mutex>
#include <new>
#include <vector>

namespace bestmove {

/// Zeroed pages, which cost nothing until they are touched.
struct TableLease::Block {
  static constexpr std::size_t kHugePage = 2 << 20;

  explicit Block(std::size_t size)
      : bytes(size),
        mapping(mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                     -1, 0)) {
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    void* start = mapping;
    std::size_t room = bytes + kHugePage;
    words = static_cast<std::uint64_t*>(std::align(kHugePage, bytes, start, room));
#ifdef MADV_POPULATE_WRITE
    // A search would fault twice on each page of the start: to read it, and then to write it.
    madvise(words, std::min(bytes, kFirstBytes), MADV_POPULATE_WRITE);
#endif
#ifdef MADV_HUGEPAGE
    // A huge page's first use can take milliseconds, which a search that fits the start is spared.
    if (bytes > kHugePage)
      madvise(words + kHugePage / sizeof *words, bytes - kHugePage, MADV_HUGEPAGE);
#endif
  }
  Block(const Block&) = delete;
  ~Block() { munmap(mapping, bytes + kHugePage); }

  std::size_t bytes;
  void* mapping;
  std::uint64_t* words;
  std::uint16_t epoch = 0;
  bool is_merged = false;
};

namespace {

struct Pool {
  std::mutex mutex;
  std::vector<std::unique_ptr<TableLease::Block>> idle;
};

/// Never destroyed, since a search may outlive main(), and never left locked by a fork.
Pool& pool() {
  static Pool* const instance = [] {
    const auto unlock = [] { pool().mutex.unlock(); };
    pthread_atfork([] { pool().mutex.lock(); }, unlock, unlock);
    return new Pool;
  }();
  return *instance;
}

}  // namespace

TableLease::TableLease(std::size_t bytes) {
  bytes = std::max(bytes, kLineBytes);
  {
    const std::lock_guard lock(pool().mutex);
    if (!pool().idle.empty()) {
      block_ = std::move(pool().idle.back());
      pool().idle.pop_back();
    }
  }
  if (!block_ || block_->bytes != bytes ||
      block_->epoch == std::numeric_limits<std::uint16_t>::max()) {
    block_.reset();
    block_ = std::make_unique<Block>(bytes);
  }
  first_epoch_ = ++block_->epoch;
}

bool TableLease::age() {
  if (block_->epoch == std::numeric_limits<std::uint16_t>::max()) return false;
  ++block_->epoch;
  return true;
}

void TableLease::merge_first_pages(std::size_t lines) {
  if (lines * kLineBytes < Block::kHugePage || block_->is_merged) return;
  block_->is_merged = true;
#ifdef MADV_COLLAPSE
  madvise(words(), Block::kHugePage, MADV_COLLAPSE);
#endif
}

TableLease::~TableLease() {
  const std::lock_guard lock(pool().mutex);
  pool().idle.push_back(std::move(block_));
}

std::uint64_t* TableLease::words() const { return block_->words; }
std::size_t TableLease::lines() const { return block_->bytes / kLineBytes; }
std::uint16_t TableLease::epoch() const { return block_->epoch; }

}  // namespace bestmove
