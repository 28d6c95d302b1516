// The stones of a five-in-a-row board, with one word for each row, column and diagonal.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "games/mnk/five/patterns.hpp"
#include "games/mnk/shape.hpp"

namespace bestmove::mnk::five {

/// A whole row, column or diagonal, with cells as in a Window. It starts kMaxReach off the board.
/// A set of its cells has the low bit of each.
using Lane = std::uint64_t;
static_assert(2 * (kMaxSide + 2 * kMaxReach) <= 64);

inline constexpr int kMaxLanes = 6 * kMaxSide - 2;

/// The first cells of the lines that are open for `side`, as games/mnk/board.hpp defines that.
inline Lane open_lines_in(Lane lane, int side, bool overlines) {
  const Lane free = ~lane >> (1 - side) & 0x5555'5555'5555'5555;
  const Lane lines = free & free >> 2 & free >> 4 & free >> 6 & free >> 8;
  const Lane own = free & lane >> side;
  return overlines ? lines : lines & ~(own << 2 | own >> 10);
}

/// The cells of a lane within reach of one in the centre. A set of them starts kMaxReach before it.
class Reach {
 public:
  Reach(Lane lane, int shift, bool overlines, const std::uint8_t* patterns)
      : lane_(lane), shift_(shift), overlines_(overlines), patterns_(patterns) {}

  /// What a stone on the centre would make: side 0's in the low four bits, and side 1's in the
  /// high.
  int patterns() const {
    return patterns_[overlines_ ? window(reach_of(true)) : window(reach_of(false))];
  }
  Pattern pattern(int side) const { return static_cast<Pattern>(patterns() >> 4 * side & 15); }

  Reach moved(int offset) const { return {lane_, shift_ + 2 * offset, overlines_, patterns_}; }

  Reach blocked_at(int offset) const {
    return {lane_ | Lane{3} << (shift_ + 2 * (kMaxReach + offset)), shift_, overlines_, patterns_};
  }

  /// The centre is left out.
  unsigned empty_cells() const {
    return ~(lane_ | lane_ >> 1) >> shift_ & (overlines_ ? 0x05'5154 : 0x15'5155);
  }

  /// The empty cells of those open lines that lack only `Missing` stones of `side`.
  template <int Missing>
  unsigned gaps(int side) const {
    static_assert(Missing == 1 || Missing == 2);
    const unsigned empty = empty_cells();
    unsigned starts = open_lines_in(lane_, side, overlines_) >> shift_ & 0x554;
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
  static int offset_of(unsigned cells) { return std::countr_zero(cells) / 2 - kMaxReach; }

 private:
  Window window(int reach) const {
    const Lane cells = lane_ >> (shift_ + 2 * (kMaxReach - reach));
    const Window half = (1 << 2 * reach) - 1;
    return (cells & half) | (cells >> 2 & half << 2 * reach);
  }

  Lane lane_;
  int shift_;
  bool overlines_;
  const std::uint8_t* patterns_;
};

class Lanes {
 public:
  /// Where a cell is in one direction: its lane, and the shift to kMaxReach cells before it.
  struct Spot {
    int lane;
    int shift;
  };
  using Spots = std::array<Spot, kDirections>;

  /// Leaves the lanes unset.
  Lanes() = default;

  explicit Lanes(Shape shape)
      : shape_(shape),
        reciprocal_(0x10000 / shape.width + 1),
        patterns_(shape.overlines ? patterns_by_window<true>() : patterns_by_window<false>()) {
    lanes_.fill(~Lane{0});
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (const int side : {0, 1}) flip(spots(cell), side);
    }
  }

  const Shape& shape() const { return shape_; }
  int size() const { return 3 * (shape_.width + shape_.height) - 2; }

  Spots spots(int cell) const {
    const int row = cell * reciprocal_ >> 16;
    const int column = cell - row * shape_.width;
    const int straight = shape_.width + shape_.height;
    return {{{row, 2 * column},
             {shape_.height + column, 2 * row},
             {straight + shape_.height - 1 + column - row, 2 * row},
             {2 * straight - 1 + column + row, 2 * row}}};
  }

  Reach reach(Spot spot) const { return reach(spot, shape_.overlines); }

  /// For a caller that has the shape's rule as a constant.
  Reach reach(Spot spot, bool overlines) const {
    return {lanes_[spot.lane], spot.shift, overlines, patterns_};
  }

  /// 0 if the cell is empty, and else 1 + the side whose stone it holds.
  int content(const Spots& cell) const {
    return lanes_[cell[0].lane] >> (cell[0].shift + 2 * kMaxReach) & 3;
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
    for (const auto [lane, shift] : cell) lanes_[lane] ^= Lane(1 + side) << (shift + 2 * kMaxReach);
  }

  /// Visits the stones in each line that is open for `side`, until `visit` returns false.
  void for_each_open_line(int side, auto visit) const {
    for (const Lane lane : std::span(lanes_).first(size())) {
      for (Lane rest = open_lines_in(lane, side, shape_.overlines); rest; rest &= rest - 1) {
        if (!visit(std::popcount(lane >> std::countr_zero(rest) & 0x3ff))) return;
      }
    }
  }

 private:
  Shape shape_;
  int reciprocal_;  // of the width, times 2¹⁶: multiplying is faster than dividing
  const std::uint8_t* patterns_;
  std::array<Lane, kMaxLanes> lanes_;
};

}  // namespace bestmove::mnk::five
