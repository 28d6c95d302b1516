// An m,n,k position that keeps count of its lines as stones are placed.
//
// A line is *open* for a side while it holds none of the other side's stones. Its *need* is how
// many more stones would fill it.
#pragma once

#include <algorithm>
#include <cstring>

#include "common/fixed_list.hpp"
#include "games/mnk/shape.hpp"

namespace bestmove::mnk {

using Cells = FixedList<Cell, kMaxCells>;

/// What an open line adds to the promise of each of its cells, by need. At most 40 lines pass
/// through a cell, so the sum fits in 16 bits.
inline constexpr std::array<int, kMaxSide + 1> kPromise{0, 1000, 120, 40, 8, 2, 1, 1, 1, 1, 1,
                                                        1, 1,    1,   1,  1, 1, 1, 1, 1, 1};

class Board {
 public:
  /// Leaves the board unset, for the search to copy into.
  Board() = default;

  explicit Board(Shape shape) : shape_(shape), stones_(0), room_{}, open_{}, promise_{}, cells_{} {
    lines_.fill(kClosed);
    shape.for_each_line([this](Line line) {
      lines_[index_of(line)] = 0;
      open(line, 0, shape_.k);
      open(line, 1, shape_.k);
    });
  }

  Board(const Board& other) { *this = other; }

  /// Copies only the cells in use, so that a small board pays nothing for the largest.
  Board& operator=(const Board& other) {
    shape_ = other.shape_;
    stones_ = other.stones_;
    room_ = other.room_;
    open_ = other.open_;
    std::copy_n(other.promise_.begin(), shape_.cells(), promise_.begin());
    std::copy_n(other.lines_.begin(), kDirections * shape_.cells(), lines_.begin());
    std::copy_n(other.cells_.begin(), shape_.cells(), cells_.begin());
    return *this;
  }

  const Shape& shape() const { return shape_; }
  int mover() const { return stones_ % 2; }
  int empties() const { return shape_.cells() - stones_; }
  bool is_empty(int cell) const { return cells_[cell] == 0; }
  bool holds(int cell, int side) const { return cells_[cell] == sign(side); }

  int open_lines(int side, int need) const { return open_[side][need]; }

  /// The insets of all the stones of `side`.
  int room(int side) const { return room_[side]; }

  /// How much a stone here would do for `side`: 0 just when no open line passes through.
  int promise(int side, int cell) const { return promise_[cell][side]; }

  void place(int cell, int side) {
    cells_[cell] = sign(side);
    ++stones_;
    room_[side] += shape_.inset(cell);
    for_each_open_line_through(cell, [this, side](Line line) { add_stone(line, side); });
  }

  /// Visits the open lines of `side` that have this need.
  void for_each_line(int side, int need, auto visit) const {
    const std::int8_t* next = lines_.data();
    for (int left = open_lines(side, need); left > 0; --left) {
      const auto rest = static_cast<std::size_t>(lines_.data() + lines_.size() - next);
      next = static_cast<const std::int8_t*>(std::memchr(next, tally(side, need), rest));
      const auto index = static_cast<int>(next++ - lines_.data());
      visit(Line{index % kDirections, index / kDirections});
    }
  }

  void for_each_line_through(int cell, int side, int need, auto visit) const {
    for_each_open_line_through(cell, [&](Line line) {
      if (lines_[index_of(line)] == tally(side, need)) visit(line);
    });
  }

 private:
  /// Marks a line that both sides have a stone in, or that runs off the board.
  static constexpr std::int8_t kClosed = 127;

  static constexpr std::int8_t sign(int side) { return side == 0 ? 1 : -1; }
  static constexpr int index_of(Line line) { return line.first * kDirections + line.direction; }
  int tally(int side, int need) const { return sign(side) * (shape_.k - need); }

  void for_each_open_line_through(int cell, auto visit) const {
    for (int direction = 0; direction < kDirections; ++direction) {
      const int step = shape_.step(direction);
      for (int back = 0, first = cell; back < shape_.k && first >= 0; ++back, first -= step) {
        if (const Line line{direction, first}; lines_[index_of(line)] != kClosed) visit(line);
      }
    }
  }

  void add_stone(Line line, int side) {
    std::int8_t& stones = lines_[index_of(line)];
    const int own = stones * sign(side);
    if (own <= 0) close(line, 1 - side, shape_.k + own);
    if (own >= 0) advance(line, side, shape_.k - own);
    stones = own < 0 ? kClosed : static_cast<std::int8_t>(stones + sign(side));
  }

  void open(Line line, int side, int need) {
    ++open_[side][need];
    add_promise(line, side, kPromise[need]);
  }

  void close(Line line, int side, int need) {
    --open_[side][need];
    add_promise(line, side, -kPromise[need]);
  }

  void advance(Line line, int side, int need) {
    --open_[side][need];
    ++open_[side][need - 1];
    add_promise(line, side, kPromise[need - 1] - kPromise[need]);
  }

  void add_promise(Line line, int side, int amount) {
    for (int index = 0; index < shape_.k; ++index)
      promise_[shape_.cell_of(line, index)][side] += amount;
  }

  Shape shape_;
  int stones_;
  std::array<int, 2> room_;
  std::array<std::array<std::int16_t, kMaxSide + 1>, 2> open_;
  std::array<std::array<std::uint16_t, 2>, kMaxCells> promise_;
  std::array<std::int8_t, kDirections * kMaxCells> lines_;  // X's stones, or minus O's
  std::array<std::int8_t, kMaxCells> cells_;
};

}  // namespace bestmove::mnk
