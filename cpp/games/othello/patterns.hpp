// A pattern is a list of squares, such as an edge. It has one table of weights, which serves every
// placement of it that turning or mirroring the board gives.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "games/othello/board.hpp"

namespace bestmove::othello {

inline constexpr int kSymmetries = 8;

/// Three vectors of sixteen indices.
inline constexpr int kMaxPlacements = 48;

constexpr int power_of_3(int exponent) { return exponent ? 3 * power_of_3(exponent - 1) : 1; }

struct Squares {
  constexpr Squares() = default;

  /// From names such as "a1 b1 c1".
  constexpr explicit Squares(std::string_view names) {
    for (std::size_t i = 0; i < names.size(); i += 3) {
      at[size++] = square_at(names.substr(i));
    }
  }

  /// The bits of `symmetry` mirror the columns, mirror the rows, and swap the two.
  constexpr Squares under(int symmetry) const {
    Squares image = *this;
    for (int i = 0; i < size; ++i) {
      const int square = at[i] ^ (symmetry & 1 ? 7 : 0) ^ (symmetry & 2 ? 56 : 0);
      image.at[i] = symmetry & 4 ? square % 8 * 8 + square / 8 : square;
    }
    return image;
  }

  constexpr Bitboard mask() const {
    Bitboard squares = 0;
    for (int i = 0; i < size; ++i) squares |= bit(at[i]);
    return squares;
  }

  std::array<int, 10> at{};  // the most whose configurations 16 bits can number
  int size = 0;
};

struct Placement {
  Squares squares;
  int table = 0;  // where its pattern's configurations start
};

/// The pattern's own squares in mirrored order, or unchanged if it is not symmetric.
constexpr Squares mirrored(const Squares& pattern) {
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    const Squares image = pattern.under(symmetry);
    if (image.mask() == pattern.mask() && image.at != pattern.at) return image;
  }
  return pattern;
}

/// How many configurations a pattern has, if a mirror image does not count as another.
constexpr int distinct_configurations(const Squares& pattern) {
  const Squares mirror = mirrored(pattern);
  int free_squares = 0;  // those that settle a symmetric configuration
  for (int i = 0; i < pattern.size; ++i) free_squares += pattern.at[i] <= mirror.at[i];
  return (power_of_3(pattern.size) + power_of_3(free_squares)) / 2;
}

struct Layout {
  std::array<Placement, kMaxPlacements> placements{};
  int size = 0;
  int configurations = 0;  // of all the patterns together
  int distinct = 0;
};

constexpr Layout lay_out(std::span<const std::string_view> patterns) {
  Layout layout;
  for (const std::string_view names : patterns) {
    const Squares pattern(names);
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      const Squares image = pattern.under(symmetry);
      const auto same = [&](const Placement& p) { return p.squares.mask() == image.mask(); };
      if (std::none_of(layout.placements.begin(), layout.placements.end(), same)) {
        layout.placements[layout.size++] = {image, layout.configurations};
      }
    }
    layout.configurations += power_of_3(pattern.size);
    layout.distinct += distinct_configurations(pattern);
  }
  return layout;
}

/// For each configuration of a pattern, the index of its mirror image.
inline std::vector<int> mirror_images(const Squares& pattern) {
  const Squares mirror = mirrored(pattern);
  std::vector<int> images(power_of_3(pattern.size));
  for (int digit = 0; digit < pattern.size; ++digit) {
    const auto twin = std::find(mirror.at.begin(), mirror.at.end(), pattern.at[digit]);
    const int unit = power_of_3(digit);
    const int mirrored_unit = power_of_3(static_cast<int>(twin - mirror.at.begin()));
    for (int index = unit; index < 3 * unit; ++index) {
      images[index] = images[index - unit] + mirrored_unit;
    }
  }
  return images;
}

/// Numbers the configurations of all the patterns. Each shares its number with its mirror image.
inline std::vector<std::uint16_t> number_configurations(
    std::span<const std::string_view> patterns) {
  std::vector<std::uint16_t> numbers;
  std::uint16_t next = 0;
  for (const std::string_view pattern : patterns) {
    const std::size_t table = numbers.size();
    for (const std::size_t image : mirror_images(Squares(pattern))) {
      numbers.push_back(table + image < numbers.size() ? numbers[table + image] : next++);
    }
  }
  return numbers;
}

}  // namespace bestmove::othello
