// The geometry of an m,n,k game. Cells are numbered in reading order.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace bestmove::mnk {

inline constexpr int kMaxSide = 20;
inline constexpr int kMaxCells = kMaxSide * kMaxSide;

using Cell = std::uint16_t;

/// Right, down, down to the right, and down to the left.
inline constexpr int kDirections = 4;
inline constexpr std::array<int, kDirections> kColumnStep{1, 0, 1, -1};
inline constexpr std::array<int, kDirections> kRowStep{0, 1, 1, 1};

/// k cells in a row, from `first`. Its *flanks* are the cells just before and just after it.
///
/// An *overline* is a row of more than k stones. Where overlines count, it fills several lines.
/// Where they do not, a side cannot win with a line that has its own stone on a flank.
struct Line {
  int direction;
  int first;
};

struct Shape {
  int width;
  int height;
  int k;
  bool overlines;  // whether they count

  bool operator==(const Shape&) const = default;

  constexpr int cells() const { return width * height; }
  constexpr int step(int direction) const {
    return kRowStep[direction] * width + kColumnStep[direction];
  }
  constexpr int cell_of(Line line, int index) const {
    return line.first + index * step(line.direction);
  }

  /// The cell so many steps on, if that is on the board.
  constexpr std::optional<int> moved(int cell, int direction, int steps) const {
    const int row = cell / width + steps * kRowStep[direction];
    const int column = cell % width + steps * kColumnStep[direction];
    if (row < 0 || row >= height || column < 0 || column >= width) return std::nullopt;
    return row * width + column;
  }

  /// The steps from a cell to the nearest corner.
  constexpr int inset(int cell) const {
    const int row = cell / width;
    const int column = cell % width;
    return std::min(row, height - 1 - row) + std::min(column, width - 1 - column);
  }

  constexpr void for_each_line(auto visit) const {
    for (int direction = 0; direction < kDirections; ++direction) {
      for (int row = 0; row + (k - 1) * kRowStep[direction] < height; ++row) {
        for (int column = 0; column < width; ++column) {
          const int last_column = column + (k - 1) * kColumnStep[direction];
          if (last_column >= 0 && last_column < width) visit(Line{direction, row * width + column});
        }
      }
    }
  }

  /// A square has eight symmetries, and any other board the first four. Symmetry 0 changes nothing.
  constexpr int symmetries() const { return width == height ? 8 : 4; }
  constexpr int image(int cell, int symmetry) const {
    const int row = symmetry & 1 ? height - 1 - cell / width : cell / width;
    const int column = symmetry & 2 ? width - 1 - cell % width : cell % width;
    return symmetry & 4 ? column * width + row : row * width + column;
  }
};

}  // namespace bestmove::mnk
