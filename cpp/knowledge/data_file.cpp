#include "knowledge/data_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "common/error.hpp"
#include "common/hash.hpp"

namespace bestmove {
namespace {

// The checksum reads every page, and one call brings them in faster than a fault for each.
#ifdef MAP_POPULATE
constexpr int kMapFlags = MAP_SHARED | MAP_POPULATE;
#else
constexpr int kMapFlags = MAP_SHARED;
#endif

struct FileHeader {
  char magic[8] = {'b', 'e', 's', 't', 'm', 'o', 'v', 'e'};
  std::uint64_t version = 1;
  std::uint64_t checksum = 0;
};

std::vector<std::filesystem::path>& data_folders() {
  static auto* const folders = new std::vector<std::filesystem::path>;  // outlives any search
  return *folders;
}

/// Every step is one-to-one, so a change to any one word changes the sum.
std::uint64_t checksum(const std::filesystem::path& path, std::span<const std::uint8_t> contents) {
  std::uint64_t sum = contents.size();
  for (const char letter : path.filename().string()) sum = mix(sum + std::uint8_t(letter));
  for (std::size_t i = 0; i + 8 <= contents.size(); i += 8) {
    std::uint64_t word;
    std::memcpy(&word, &contents[i], 8);
    sum = std::rotl((sum ^ word) * kGoldenRatio, 29);
  }
  return sum;
}

Error unusable(const std::filesystem::path& path, const std::string& why) {
  return {"damaged_data", "The file " + path.filename().string() + " " + why + "."};
}

Error damaged(const std::filesystem::path& path) {
  return unusable(path,
                  "is cut short or altered. Install bestmove again or, if `bestmove tables` built "
                  "the file, delete it and run that again");
}

}  // namespace

void set_data_folders(std::vector<std::filesystem::path> folders) {
  data_folders() = std::move(folders);
}

std::optional<std::filesystem::path> find_data_file(const std::string& name) {
  for (const auto& folder : data_folders()) {
    std::error_code unreadable;
    if (std::filesystem::exists(folder / name, unreadable) || unreadable) return folder / name;
  }
  return std::nullopt;
}

void write_data_file(const std::filesystem::path& path, const Bytes& contents) {
  const FileHeader header{.checksum = checksum(path, contents)};
  const std::string partial = path.string() + ".partial";
  std::ofstream file(partial, std::ios::binary);
  file.write(reinterpret_cast<const char*>(&header), sizeof header);
  file.write(reinterpret_cast<const char*>(contents.data()), std::ssize(contents));
  file.close();
  if (!file || std::rename(partial.c_str(), path.c_str()) != 0) {
    throw Error("invalid_request", "Cannot write " + path.string() + ": " + std::strerror(errno));
  }
}

DataFile::DataFile(const std::filesystem::path& path) : path_(path) {
  const auto unreadable = [&](int error) {
    return unusable(path, std::string("cannot be read: ") + std::strerror(error));
  };
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw unreadable(errno);
  const auto size = static_cast<std::size_t>(lseek(file, 0, SEEK_END));
  void* const start = mmap(nullptr, size, PROT_READ, kMapFlags, file, 0);
  const int error = errno;
  close(file);
  if (start != MAP_FAILED) mapping_.reset(start, [size](void* at) { munmap(at, size); });
  if (size < sizeof(FileHeader)) throw damaged(path);
  if (!mapping_) throw unreadable(error);

  const auto& header = *static_cast<const FileHeader*>(start);
  unread_ = std::span(static_cast<const std::uint8_t*>(start), size).subspan(sizeof header);
  if (std::memcmp(header.magic, FileHeader().magic, sizeof header.magic) != 0) throw damaged(path);
  if (header.version != FileHeader().version) {
    throw unusable(path, "is altered, or has a format that needs a later bestmove");
  }
  if (header.checksum != checksum(path, unread_)) throw damaged(path);
}

const std::uint8_t* DataFile::take(std::uint64_t count, std::size_t item_size) {
  if (count > unread_.size() / 8 * 8 / item_size) throw damaged(path_);
  const std::uint8_t* const items = unread_.data();
  unread_ = unread_.subspan((count * item_size + 7) / 8 * 8);
  return items;
}

}  // namespace bestmove
