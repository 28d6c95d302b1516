#include "knowledge/model.hpp"

#include <cstring>
#include <functional>
#include <stdexcept>
#include <string_view>

#include "common/hash.hpp"

namespace bestmove {

Weights::Weights(const NetworkShape& shape, std::span<const std::int8_t> stored, std::uint64_t salt)
    : inputs_(shape.inputs) {
  constexpr std::size_t kCacheLine = 64;
  const std::size_t size = shape.weights();
  if (stored.size() != 2 * size) throw std::length_error("the weights are for another network");
  memory_.resize(size + kCacheLine);
  void* start = memory_.data();
  std::size_t room = memory_.size() * sizeof *data_;
  data_ = static_cast<std::int16_t*>(std::align(kCacheLine, size * sizeof *data_, start, room));
  std::transform(
      stored.begin(), stored.begin() + size, stored.begin() + size, data_,
      [](int fine, int coarse) { return static_cast<std::int16_t>(fine + 256 * coarse); });
  if (shape.twins) {
    std::int16_t* row = data_;
    for (const std::size_t twin : shape.twins()) {
      std::memmove(row, data_ + twin * shape.hidden, shape.hidden * sizeof *row);
      row += shape.hidden;
    }
  }
  const std::string_view bytes(reinterpret_cast<const char*>(stored.data()), stored.size());
  digest_ = (std::hash<std::string_view>()(bytes) ^ mix(salt)) | 1;
}

}  // namespace bestmove
