// The files that hold books and tables. They are mapped, so that all processes share one copy.
//
//   | "bestmove" | format version | checksum | contents |        8 bytes each, little-endian
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bestmove {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::vector<std::uint8_t>;

/// Sets where files are looked for, before any is. With no folders, nothing is ever looked up.
void set_data_folders(std::vector<std::filesystem::path> folders);

std::optional<std::filesystem::path> find_data_file(const std::string& name);

/// Writes the whole file or none of it.
void write_data_file(const std::filesystem::path& path, const Bytes& contents);

class DataFile {
 public:
  /// Throws an Error if the file is not as it was written, under that name.
  explicit DataFile(const std::filesystem::path& path);

  /// Takes the next items from the contents, as `append` wrote them.
  template <class T>
  std::span<const T> read() {
    std::uint64_t count;
    std::memcpy(&count, take(1, sizeof count), sizeof count);
    return {reinterpret_cast<const T*>(take(count, sizeof(T))), count};
  }

 private:
  const std::uint8_t* take(std::uint64_t count, std::size_t item_size);

  std::filesystem::path path_;
  std::shared_ptr<const void> mapping_;
  std::span<const std::uint8_t> unread_;
};

/// Adds a count and that many items, padded to whole words.
template <class T>
void append(Bytes& contents, const std::vector<T>& items) {
  const std::uint64_t count = items.size();
  const std::size_t start = contents.size(), bytes = count * sizeof(T);
  contents.resize(start + sizeof count + (bytes + 7) / 8 * 8);
  std::memcpy(&contents[start], &count, sizeof count);
  if (count) std::memcpy(&contents[start + sizeof count], items.data(), bytes);
}

/// A file that is opened as a T on first use, and stays open. It takes no lock, so a fork is safe.
template <class T>
class OnFirstUse {
 public:
  explicit OnFirstUse(const std::string& name) : path_(find_data_file(name)) {}

  bool exists() const { return path_.has_value(); }

  const T& operator*() const {
    if (const T* open = open_.load(std::memory_order_acquire)) return *open;
    auto mine = std::make_unique<const T>(DataFile(*path_));
    const T* theirs = nullptr;
    return open_.compare_exchange_strong(theirs, mine.get()) ? *mine.release() : *theirs;
  }

 private:
  std::optional<std::filesystem::path> path_;
  mutable std::atomic<const T*> open_ = nullptr;
};

}  // namespace bestmove
