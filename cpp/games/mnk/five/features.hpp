// What the network sees of five in a row: for each empty cell and each side, the combination that a
// stone there would make, and the tile, of about two cells by two, on which it is. A line sees the
// pattern that the stone would make along it, and the best that it would make across it.
#pragma once

#include <utility>

#include "games/mnk/five/board.hpp"
#include "knowledge/features.hpp"

namespace bestmove::mnk::five {

class Combinations {
 public:
  using State = Board;
  static constexpr std::size_t inputs = 2 * kCombinations;  // the mover's, then the other side's
  static constexpr std::size_t hidden = 32;
  static constexpr int views = 1;
  static constexpr std::size_t buckets = 1;
  static constexpr Score scale = 150;
  static constexpr std::size_t local = 16;
  static constexpr std::size_t line_inputs = 2 * kPatterns * kPatterns;
  static_assert(line_inputs <= 256, "A Content holds them in bytes.");
  static constexpr std::size_t most_tiles = kMaxCells / 4;
  static constexpr std::size_t most_lines = kMaxLanes;

  static std::size_t bucket(const Board&) { return 0; }
  static Geometry geometry(const Board& board) {
    return {tiles_along(board.shape().height), tiles_along(board.shape().width),
            board.lanes().size()};
  }

  /// A star of 0 is never listed, so training leaves its rows at 0. It can then come and go like
  /// the others, which saves a branch.
  void follow(const Board& board, int mover, auto replace) {
    static const Contents contents;
    const auto change = [&](int other, int cell, Star now) {
      const auto& of = contents.by_star[other];
      replace(locations_[cell], of[std::exchange(seen_[other][cell], now)], of[now]);
    };
    if (board.shape() != shape_) [[unlikely]] {
      for (int cell = 0; cell < shape_.cells(); ++cell) {
        for (const int other : {0, 1}) change(other, cell, 0);
      }
      locate_cells(board);
    }
    const int end = board.end();
    alignas(32) Seen now;
    for (int cell = 0; cell < end; ++cell) {
      for (const int side : {0, 1}) {
        const Star star = star_of(board.stars(cell), side);
        now[side][cell] = star & ~(0x1111 * kOne) ? star : 0;
      }
    }
    for (const int other : {0, 1}) {
      const auto& stars = now[mover ^ other];
      for_each_cell_where(
          end, [&](int cell) { return stars[cell] != seen_[other][cell]; },
          [&](int cell) { change(other, cell, stars[cell]); });
    }
  }

 private:
  /// Each side's star on each cell, or 0 if it has less than a two.
  using Seen = std::array<std::array<Star, padded(kMaxCells)>, 2>;

  struct Contents {
    Contents() {
      for (Star star = 0; star <= kLargestStar; ++star) {
        if (star && combination_of(star) == kNothing) continue;  // It is never seen.
        for (const int other : {0, 1}) {
          Content& content = by_star[other][star];
          content.feature = other * kCombinations + index_of(combination_of(star));
          for (int along = 0; along < kDirections; ++along) {
            const auto turned = [&](int by) {
              return pattern_in(star, (along + by) % kDirections);
            };
            const int across = std::max(turned(1), std::max(turned(2), turned(3)));
            content.on_lines[along] = (other * kPatterns + turned(0)) * kPatterns + across;
          }
        }
      }
    }

    Content by_star[2][kLargestStar + 1];  // the mover's, and the other side's
  };

  /// An odd number of cells gets an odd number of tiles, so that mirroring changes none.
  static int tiles_along(int cells) { return cells / 2 | cells % 2; }
  static int tile_at(int place, int cells) {
    return (2 * place + 1) * tiles_along(cells) / (2 * cells);
  }

  void locate_cells(const Board& board) {
    shape_ = board.shape();
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int row = tile_at(cell / shape_.width, shape_.height);
      const int column = tile_at(cell % shape_.width, shape_.width);
      Location& location = locations_[cell];
      location.tile = row * tiles_along(shape_.width) + column;
      for (int direction = 0; const auto spot : board.lanes().spots(cell)) {
        location.lines[direction++] = spot.lane;
      }
    }
  }

  alignas(32) Seen seen_{};  // the mover's first
  std::array<Location, kMaxCells> locations_{};
  Shape shape_{};
};

}  // namespace bestmove::mnk::five
