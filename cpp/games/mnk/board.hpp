// An m,n,k position that keeps count of its lines as stones are placed.
//
// A line is *open* for a side while filling it would win: it holds none of the other side's stones
// and, unless overlines count, has none of the side's own on a flank. A closed line never opens
// again. A line's *need* is how many more stones would fill it.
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
    if (!shape_.overlines) [[unlikely]] {
      end_reservations(cell, side);
      close_flanked_lines(cell, side);
    }
    for_each_open_line_through(cell, [this, side](Line line) { add_stone(line, side); });
  }

  /// Visits the open lines of `side` that have this need.
  void for_each_line(int side, int need, auto visit) const {
    for (int left = open_lines(side, need), index = 0; left > 0; --left, ++index) {
      index = find_line(index, side, need);
      visit(Line{index % kDirections, index / kDirections});
    }
  }

  void for_each_line_through(int cell, int side, int need, auto visit) const {
    for_each_open_line_through(cell, [&](Line line) {
      if (has_need(index_of(line), side, need)) visit(line);
    });
  }

 private:
  /// Marks a line that is open for neither side, or that runs off the board.
  static constexpr std::int8_t kClosed = 127;

  static constexpr std::int8_t sign(int side) { return side == 0 ? 1 : -1; }
  static constexpr int index_of(Line line) { return line.first * kDirections + line.direction; }
  /// Marks an empty line that is open for one side alone.
  static constexpr std::int8_t reserved_for(int side) { return side == 0 ? 64 : -64; }
  int tally(int side, int need) const { return sign(side) * (shape_.k - need); }

  bool has_need(int index, int side, int need) const {
    return lines_[index] == tally(side, need) ||
           (need == shape_.k && lines_[index] == reserved_for(side));
  }

  /// The first line with this need, from `index` on. There must be one.
  int find_line(int index, int side, int need) const {
    if (need == shape_.k) {  // empty lines have two marks
      while (!has_need(index, side, need)) ++index;
      return index;
    }
    const void* found = std::memchr(&lines_[index], tally(side, need), lines_.size() - index);
    return static_cast<int>(static_cast<const std::int8_t*>(found) - lines_.data());
  }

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

  /// Leaves the reserved lines through `cell` as `add_stone` expects them: closed, or open for
  /// both.
  [[gnu::noinline]] void end_reservations(int cell, int side) {
    for_each_open_line_through(cell, [&](Line line) {
      std::int8_t& mark = lines_[index_of(line)];
      if (mark == reserved_for(side)) {
        open(line, 1 - side, shape_.k);
        mark = 0;
      } else if (mark == reserved_for(1 - side)) {
        close(line, 1 - side, shape_.k);
        mark = kClosed;
      }
    });
  }

  [[gnu::noinline]] void close_flanked_lines(int cell, int side) {
    for (int direction = 0; direction < kDirections; ++direction) {
      for (const int steps : {-shape_.k, 1}) {
        const auto first = shape_.moved(cell, direction, steps);
        if (!first) continue;
        const Line line{direction, *first};
        std::int8_t& mark = lines_[index_of(line)];
        const int own = mark == reserved_for(side) ? 0 : mark * sign(side);
        if (mark == kClosed || own < 0) continue;
        close(line, side, shape_.k - own);
        mark = mark == 0 ? reserved_for(1 - side) : kClosed;
      }
    }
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
