// The stones of a five-in-a-row board, with one word for each row, column and diagonal.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "games/mnk/five/patterns.hpp"
#include "games/mnk/shape.hpp"

namespace bestmove::mnk::five {

/// A whole row, column or diagonal, with cells as in a Window. It starts kReach off the board.
using Lane = std::uint64_t;
static_assert(2 * (kMaxSide + 2 * kReach) <= 64);

/// The nine cells within reach of one in the centre, as the low bits of a shifted Lane. A set of
/// these cells has the low bit of each.
class Reach {
 public:
  explicit Reach(Lane cells) : cells_(cells) {}

  /// What a stone on the centre would make: side 0's in the low four bits, and side 1's in the
  /// high.
  int patterns() const { return kPatternsByWindow[(cells_ & 0xff) | (cells_ >> 2 & 0xff00)]; }
  Pattern pattern(int side) const { return static_cast<Pattern>(patterns() >> 4 * side & 15); }

  Reach blocked_at(int offset) const { return Reach(cells_ | Lane{3} << 2 * (kReach + offset)); }

  /// The centre is left out.
  unsigned empty_cells() const { return ~(cells_ | cells_ >> 1) & 0x15455; }

  /// The empty cells of those lines that lack only `Missing` stones of `side`.
  template <int Missing>
  unsigned gaps(int side) const {
    static_assert(Missing == 1 || Missing == 2);
    const unsigned empty = empty_cells();
    unsigned starts = open_lines(static_cast<unsigned>(cells_), side) & 0x155;
    unsigned one = 0, two = 0, three = 0;  // the lines with at least so many empty cells
    for (int shift = 0; shift < 10; shift += 2) {
      three |= two & empty >> shift;
      two |= one & empty >> shift;
      one |= empty >> shift;
    }
    starts &= Missing == 1 ? ~two : ~three;
    return empty & (starts | starts << 2 | starts << 4 | starts << 6 | starts << 8);
  }

  /// How many steps the first cell of a set is from the centre.
  static int offset_of(unsigned cells) { return std::countr_zero(cells) / 2 - kReach; }

  /// The first cells of the lines in which nothing blocks `side`.
  static Lane open_lines(Lane cells, int side) {
    const Lane free = ~cells >> (1 - side) & 0x5555'5555'5555'5555;
    return free & free >> 2 & free >> 4 & free >> 6 & free >> 8;
  }

 private:
  Lane cells_;
};

class Lanes {
 public:
  /// Where a cell is in one direction: its lane, and the shift to the first cell within its reach.
  struct Spot {
    int lane;
    int shift;

    Spot moved(int offset) const { return {lane, shift + 2 * offset}; }
  };
  using Spots = std::array<Spot, kDirections>;

  /// Leaves the lanes unset.
  Lanes() = default;

  explicit Lanes(Shape shape) : shape_(shape), reciprocal_(0x10000 / shape.width + 1) {
    lanes_.fill(~Lane{0});
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (const int side : {0, 1}) flip(spots(cell), side);
    }
  }

  const Shape& shape() const { return shape_; }

  Spots spots(int cell) const {
    const int row = cell * reciprocal_ >> 16;
    const int column = cell - row * shape_.width;
    const int straight = shape_.width + shape_.height;
    return {{{row, 2 * column},
             {shape_.height + column, 2 * row},
             {straight + shape_.height - 1 + column - row, 2 * row},
             {2 * straight - 1 + column + row, 2 * row}}};
  }

  Reach reach(Spot spot) const { return Reach(lanes_[spot.lane] >> spot.shift); }

  /// 0 if the cell is empty, and else 1 + the side whose stone it holds.
  int content(const Spots& cell) const {
    return lanes_[cell[0].lane] >> (cell[0].shift + 2 * kReach) & 3;
  }

  Star star(const Spots& cell, int side) const {
    Star star = 0;
    for (int direction = 0; direction < kDirections; ++direction) {
      star |= reach(cell[direction]).pattern(side) << 4 * direction;
    }
    return star;
  }

  /// Places a stone, or takes it away again.
  void flip(const Spots& cell, int side) {
    for (const auto [lane, shift] : cell) lanes_[lane] ^= Lane(1 + side) << (shift + 2 * kReach);
  }

  /// Visits the stones in each line that is open for `side`, until `visit` returns false.
  void for_each_open_line(int side, auto visit) const {
    for (const Lane lane : std::span(lanes_).first(3 * (shape_.width + shape_.height) - 2)) {
      for (Lane rest = Reach::open_lines(lane, side); rest; rest &= rest - 1) {
        if (!visit(std::popcount(lane >> std::countr_zero(rest) & 0x3ff))) return;
      }
    }
  }

 private:
  Shape shape_;
  int reciprocal_;  // of the width, times 2¹⁶: multiplying is faster than dividing
  std::array<Lane, 6 * kMaxSide - 2> lanes_;
};

}  // namespace bestmove::mnk::five
