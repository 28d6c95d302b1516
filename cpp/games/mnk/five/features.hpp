// What the network sees of five in a row: for each empty cell and each side, the combination that a
// stone there would make, and the tile, of about two cells by two, on which it is.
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
  static constexpr std::size_t most_tiles = kMaxCells / 4;

  static std::size_t bucket(const Board&) { return 0; }
  static Tiling tiling(const Board& board) {
    return {tiles_along(board.shape().height), tiles_along(board.shape().width)};
  }

  /// kNothing is on every cell at the start, so training never sees it and its rows stay 0. It can
  /// then come and go like the other features, which saves a branch.
  void follow(const Board& board, int mover, auto lose, auto gain) {
    const auto change = [&](int other, int cell, Combination now) {
      const std::size_t tile = tiles_[cell];
      lose(other * kCombinations + index_of(std::exchange(seen_[other][cell], now)), tile);
      gain(other * kCombinations + index_of(now), tile);
    };
    if (board.shape() != shape_) [[unlikely]] {
      for (int cell = 0; cell < shape_.cells(); ++cell) {
        for (const int other : {0, 1}) change(other, cell, kNothing);
      }
      lay_tiles(board);
    }
    for (const int other : {0, 1}) {
      const auto now = [&](int cell) { return board.combination(mover ^ other, cell); };
      for_each_cell_where(
          board.end(), [&](int cell) { return now(cell) != seen_[other][cell]; },
          [&](int cell) { change(other, cell, now(cell)); });
    }
  }

 private:
  /// An odd number of cells gets an odd number of tiles, so that mirroring changes none.
  static int tiles_along(int cells) { return cells / 2 | cells % 2; }
  static int tile_at(int place, int cells) {
    return (2 * place + 1) * tiles_along(cells) / (2 * cells);
  }

  void lay_tiles(const Board& board) {
    shape_ = board.shape();
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int row = tile_at(cell / shape_.width, shape_.height);
      const int column = tile_at(cell % shape_.width, shape_.width);
      tiles_[cell] = static_cast<std::uint8_t>(row * tiling(board).columns + column);
    }
  }

  /// The mover's combinations, and the other side's.
  alignas(32) std::array<Combination, padded(kMaxCells)> seen_[2]{};
  std::array<std::uint8_t, kMaxCells> tiles_{};
  Shape shape_{};
};

}  // namespace bestmove::mnk::five
