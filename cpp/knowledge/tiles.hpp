// The part of a network that sees which features are near each other.
//
// The board is cut into tiles, and each tile sums the *local rows* of the features on it. A window
// is two tiles by two. Its score is the dot product of the two halves of its sum, which has a term
// for every pair of features in the window.
#pragma once

#include <array>
#include <cstring>

#include "knowledge/features.hpp"

namespace bestmove {

template <class F>
class TileSums {};

template <HasLocations F>
class TileSums<F> {
 public:
  void replace(std::size_t tile, const std::int16_t* old, const std::int16_t* now) {
    Sum lost, gained;
    std::memcpy(&lost, old, sizeof lost);
    std::memcpy(&gained, now, sizeof gained);
    sums_[tile] += gained - lost;
  }

  /// The sum of all windows' scores, quartered because most tiles are in four windows.
  std::int32_t score(Geometry geometry) const {
    // The halves are laid out in two long rows, whose dot product compilers turn into vector code.
    std::array<std::int16_t, F::most_tiles * kHalf> firsts, seconds;
    std::size_t size = 0;
    for (int row = 0; row + 1 < geometry.tile_rows; ++row) {
      const Sum* upper = &sums_[row * geometry.tile_columns];
      const Sum* lower = upper + geometry.tile_columns;
      Sum left = upper[0] + lower[0];
      for (int column = 1; column < geometry.tile_columns; ++column, size += kHalf) {
        const Sum right = upper[column] + lower[column];
        const Sum window = left + right;
        const char* bytes = reinterpret_cast<const char*>(&window);
        std::memcpy(&firsts[size], bytes, sizeof window / 2);
        std::memcpy(&seconds[size], bytes + sizeof window / 2, sizeof window / 2);
        left = right;
      }
    }
    std::uint32_t total = 0;
    for (std::size_t i = 0; i < size; ++i) total += firsts[i] * seconds[i];
    return static_cast<std::int32_t>(total) / 4;
  }

 private:
  static constexpr std::size_t kHalf = F::local / 2;
  typedef std::uint16_t Sum __attribute__((vector_size(2 * F::local)));

  Sum sums_[F::most_tiles]{};
};

}  // namespace bestmove
