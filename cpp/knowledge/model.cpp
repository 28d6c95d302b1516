#include "knowledge/model.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <string_view>

#include "common/error.hpp"
#include "common/hash.hpp"

namespace bestmove {
namespace {

constexpr std::size_t kCoarseBytes = 5;
/// Training makes no larger weights. With some, an estimate could pass for a forced win.
constexpr int kLargestCoarse = 20;

void require_sound(bool holds) {
  if (!holds)
    throw Error("damaged_data", "The model's weights are not those of its network.", "model");
}

}  // namespace

Weights::Weights(const NetworkShape& shape, std::span<const std::int8_t> stored, std::uint64_t salt)
    : inputs_(shape.inputs) {
  constexpr std::size_t kCacheLine = 64;
  const std::size_t size = shape.weights();
  require_sound(stored.size() >= size && (stored.size() - size) % kCoarseBytes == 0);
  memory_.reset(new std::int16_t[size + kCacheLine]);
  void* start = memory_.get();
  std::size_t room = (size + kCacheLine) * sizeof *data_;
  data_ = static_cast<std::int16_t*>(std::align(kCacheLine, size * sizeof *data_, start, room));
  std::copy_n(stored.begin(), size, data_);
  for (std::size_t at = size; at < stored.size(); at += kCoarseBytes) {
    std::uint32_t index;
    std::memcpy(&index, &stored[at + 1], sizeof index);
    require_sound(index < size && std::abs(stored[at]) <= kLargestCoarse);
    data_[index] = static_cast<std::int16_t>(stored[index] + 256 * stored[at]);
  }
  const std::string_view bytes(reinterpret_cast<const char*>(stored.data()), stored.size());
  digest_ = (std::hash<std::string_view>()(bytes) ^ mix(salt)) | 1;
}

}  // namespace bestmove
