#include "knowledge/book.hpp"

#include <numeric>

#include "common/hash.hpp"

namespace bestmove {
namespace {

constexpr int kUnbounded = 127;

/// Signed: 0 for a draw, and else one less than kUnbounded, less the distance.
std::uint8_t pack_bound(Score score) {
  const int size = score == kDraw ? 0 : std::min(kUnbounded - 1 - distance(score), kUnbounded);
  return static_cast<std::uint8_t>(score < 0 ? -size : size);
}

Score unpack_bound(std::uint64_t bits) {
  const int signed_size = static_cast<std::int8_t>(bits), size = std::abs(signed_size);
  const Score score = size == kUnbounded ? kInfinity : win_in(kUnbounded - 1 - size);
  return signed_size < 0 ? -score : signed_size > 0 ? score : kDraw;
}

}  // namespace

Bytes Book::pack(const std::map<std::uint64_t, Bounds>& positions, int least_moves_left) {
  std::map<std::uint64_t, Bounds> scrambled;
  for (const auto& [key, bounds] : positions) scrambled.emplace(mix(key), bounds);
  std::vector<std::uint32_t> starts((1 << 16) + 1);
  std::vector<std::uint64_t> entries;
  for (const auto& [hash, bounds] : scrambled) {
    ++starts[(hash >> 48) + 1];
    entries.push_back(hash << 16 | pack_bound(bounds.lower) << 8 | pack_bound(bounds.upper));
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Bytes bytes;
  append(bytes, std::vector{least_moves_left});
  append(bytes, starts);
  append(bytes, entries);
  return bytes;
}

Book::Book(DataFile file)
    : file_(std::move(file)),
      least_moves_left_(file_.read<int>()[0]),
      starts_(file_.read<std::uint32_t>()),
      entries_(file_.read<std::uint64_t>()) {}

std::optional<Bounds> Book::find(std::uint64_t key) const {
  const std::uint64_t hash = mix(key);
  for (auto i = starts_[hash >> 48]; i < starts_[(hash >> 48) + 1]; ++i) {
    const std::uint64_t entry = entries_[i];
    if ((entry ^ hash << 16) >> 16 == 0) return {{unpack_bound(entry >> 8), unpack_bound(entry)}};
  }
  return std::nullopt;
}

}  // namespace bestmove
