// The shape of a Connect Four board, as bitboards.
//
// Each column is a run of bits from the bottom up, with at least one spare bit on top so that no
// line wraps into the next column. The standard board takes a byte a column, which makes its
// mirror image a byte swap:
//
//     .  .  .  .  .  .  .
//     .  .  .  .  .  .  .
//     5 13 21 29 37 45 53
//     4 12 20 28 36 44 52
//     3 11 19 27 35 43 51
//     2 10 18 26 34 42 50
//     1  9 17 25 33 41 49
//     0  8 16 24 32 40 48
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/hash.hpp"

namespace bestmove::connect4 {

__extension__ using WideBits = unsigned __int128;

constexpr int count(std::uint64_t bits) { return std::popcount(bits); }
constexpr int count(WideBits bits) {
  return count(static_cast<std::uint64_t>(bits)) + count(static_cast<std::uint64_t>(bits >> 64));
}

template <class Bits>
constexpr Bits lowest(Bits bits) {
  return bits & -bits;
}

template <class Bits>
struct Shape {
  constexpr Shape(int columns, int rows, int bits_per_column)
      : width(columns), height(rows), stride(bits_per_column) {
    for (int x = 0; x < width; ++x) bottom |= cell(x, 0);
    for (int y = 0; y < height; ++y) {
      cells |= bottom << y;
      if ((height - y) % 2 == 1) upper_rows |= bottom << y;
    }
    for (const int step : {1, stride - 1, stride, stride + 1}) {
      const Bits starts = cells & cells >> step & cells >> 2 * step & cells >> 3 * step;
      for (int i = 0; i < 4; ++i) {
        Bits carry = starts << i * step;
        for (Bits& digit : line_counts) {
          digit ^= carry;
          carry &= ~digit;
        }
      }
    }
  }

  constexpr Bits cell(int x, int y) const { return Bits{1} << (x * stride + y); }
  constexpr Bits column(int x) const { return ((Bits{1} << height) - 1) << x * stride; }
  constexpr int column_of(Bits one_cell) const { return count(Bits{one_cell - 1}) / stride; }

  /// The sum, over `stones`, of the lines of four that pass through each.
  constexpr int lines_through(Bits stones) const {
    int lines = 0;
    for (int i = 0; i < 5; ++i) lines += count(Bits{stones & line_counts[i]}) << i;
    return lines;
  }

  int width;
  int height;
  int stride;
  Bits bottom = 0;
  Bits cells = 0;
  Bits upper_rows = 0;                // the top row, and every second row below it
  std::array<Bits, 5> line_counts{};  // the binary digits of each cell's number of lines
};

/// 7 by 6, with every mask a compile-time constant.
struct StandardBoard {
  using Bits = std::uint64_t;
  static constexpr Shape<Bits> shape{7, 6, 8};
  static constexpr const char* book = "connect4";
  static constexpr int nodes_per_ms = 10000;

  static Bits mirror(Bits bits) { return __builtin_bswap64(bits) >> 8; }
  static std::uint64_t to_key(Bits bits) { return bits; }

  /// The union of `along(step)` over the four directions. `step` may be a vector of all four.
  static Bits any_direction(const auto& along) {
#ifdef __AVX2__
    using Four [[gnu::vector_size(32)]] = Bits;
    using Two [[gnu::vector_size(16)]] = Bits;
    const Four each = along(Four{1, 7, 8, 9});
    const Two halves = Two{each[0], each[1]} | Two{each[2], each[3]};
    return halves[0] | halves[1];
#else
    return along(1) | along(7) | along(8) | along(9);
#endif
  }
};

/// Any other size.
struct OtherBoard {
  using Bits = WideBits;
  static constexpr int nodes_per_ms = 2500;
  Shape<Bits> shape;

  OtherBoard(int width, int height) : shape(width, height, height + 1) {}

  Bits mirror(Bits bits) const {
    Bits image = 0;
    for (int x = 0; x < shape.width; ++x, bits >>= shape.stride) {
      image = image << shape.stride | (bits & ((Bits{1} << shape.stride) - 1));
    }
    return image;
  }

  /// The bits themselves where they fit, and else a hash.
  static std::uint64_t to_key(Bits bits) {
    return static_cast<std::uint64_t>(bits) ^ mix(static_cast<std::uint64_t>(bits >> 64));
  }

  Bits any_direction(const auto& along) const {
    return along(1) | along(shape.stride - 1) | along(shape.stride) | along(shape.stride + 1);
  }
};

}  // namespace bestmove::connect4
