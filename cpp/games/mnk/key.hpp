// The table's key for an m,n,k position, kept up to date as stones are placed.
#pragma once

#include <algorithm>

#include "common/hash.hpp"
#include "games/mnk/shape.hpp"

namespace bestmove::mnk {

/// Up to this many cells, a board read as a number in base 3 fits in 63 bits. The solver keeps its
/// proofs apart by the top bit.
inline constexpr int kExactCells = 39;

/// Turned and mirrored positions share a key on boards that are small enough to solve. On larger
/// ones they hardly ever meet.
inline constexpr int kSymmetricCells = 64;

inline constexpr auto kPowersOfThree = [] {
  std::array<std::uint64_t, kExactCells> powers{1};
  for (int cell = 1; cell < kExactCells; ++cell) powers[cell] = 3 * powers[cell - 1];
  return powers;
}();

class Key {
 public:
  void place(Shape shape, int cell, int side) {
    const int images = shape.cells() <= kSymmetricCells ? shape.symmetries() : 1;
    for (int symmetry = 0; symmetry < images; ++symmetry) {
      sums_[symmetry] += term(shape, shape.image(cell, symmetry), side);
    }
    least_ =
        static_cast<int>(std::min_element(sums_.begin(), sums_.begin() + images) - sums_.begin());
  }

  std::uint64_t value() const { return sums_[least_]; }

  /// Where `cell` lies in the image of the board that the key stands for.
  int image(Shape shape, int cell) const { return least_ ? shape.image(cell, least_) : cell; }

 private:
  static std::uint64_t term(Shape shape, int cell, int side) {
    if (shape.cells() <= kExactCells) return kPowersOfThree[cell] * (side + 1);
    return random_at(0, 2 * cell + side);
  }

  std::array<std::uint64_t, 8> sums_{};
  int least_ = 0;
};

}  // namespace bestmove::mnk
