// A five-in-a-row position that keeps every empty cell's patterns up to date as stones are placed.
#pragma once

#include <algorithm>
#include <bit>

#include "common/hash.hpp"
#include "games/mnk/five/patterns.hpp"
#include "games/mnk/five/scan.hpp"
#include "games/mnk/shape.hpp"

namespace bestmove::mnk::five {

/// A cell's Star for side 0 in the low half, and for side 1 in the high.
using Stars = std::uint32_t;

constexpr Star star_of(Stars stars, int side) { return static_cast<Star>(stars >> 16 * side); }

/// Likewise, the Threats of both sides.
using BothThreats = std::uint16_t;

constexpr BothThreats by_side(int side, int threats) {
  return static_cast<BothThreats>(threats << 8 * side);
}

class Board {
 public:
  /// Leaves the board unset, for the search to copy into.
  Board() = default;

  explicit Board(Shape shape) : head_{shape}, lanes_{}, stars_{}, combinations_{} {
    lanes_.fill(~Lane{0});
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (const auto [lane, shift] : spots(cell)) lanes_[lane] ^= Lane{3} << (shift + 2 * kReach);
    }
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (int direction = 0; const auto [lane, shift] : spots(cell)) {
        update(cell, direction++, window(lanes_[lane] >> shift));
      }
    }
    sum_up_threats();
  }

  Board(const Board& other) { *this = other; }

  /// Copies only the cells in use.
  Board& operator=(const Board& other) {
    head_ = other.head_;
    std::copy_n(other.lanes_.begin(), lane_count(), lanes_.begin());
    std::copy_n(other.stars_.begin(), end(), stars_.begin());
    for (const int side : {0, 1}) {
      std::copy_n(other.combinations_[side].begin(), end(), combinations_[side].begin());
    }
    return *this;
  }

  const Shape& shape() const { return head_.shape; }
  int end() const { return padded(shape().cells()); }
  int mover() const { return head_.mover; }
  int empties() const { return shape().cells() - head_.stones; }
  bool is_won() const { return head_.won; }
  std::uint64_t key() const { return head_.key; }

  bool holds(int cell, int side) const { return content(cell) == 1 + side; }
  bool is_empty(int cell) const { return content(cell) == 0; }

  /// A taken cell has no patterns.
  Stars stars(int cell) const { return stars_[cell]; }
  Combination combination(int side, int cell) const { return combinations_[side][cell]; }

  /// Whether a move here, or anywhere, would make one of these threats.
  bool offers(int cell, BothThreats threats) const {
    return (combination(0, cell) & (threats & 0xff)) | (combination(1, cell) & threats >> 8);
  }
  bool offers(BothThreats threats) const { return head_.threats & threats; }

  void for_each_offer(BothThreats threats, auto visit) const {
    if (!offers(threats)) return;
    for_each_cell_where(end(), [&](int cell) { return offers(cell, threats); }, visit);
  }

  /// Visits the empty cells within reach in one direction, each with the pattern that `side` would
  /// have left on `cell` if the other side played there.
  void for_each_block(int cell, int side, int direction, auto visit) const {
    const auto [lane, shift] = spots(cell)[direction];
    const Lane near = lanes_[lane] >> shift;
    for (unsigned rest = empty_neighbours(near); rest; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const int both = kPatternsByWindow[window(near | Lane{3} << bit)];
      visit(cell + (bit / 2 - kReach) * shape().step(direction),
            static_cast<Pattern>(both >> 4 * side & 15));
    }
  }

  /// Visits the stones in each line that is open for `side`, until `visit` returns false.
  void for_each_open_line(int side, auto visit) const {
    for (int lane = 0; lane < lane_count(); ++lane) {
      for (Lane rest = line_starts(lane, side); rest; rest &= rest - 1) {
        if (!visit(std::popcount(lanes_[lane] >> std::countr_zero(rest) & 0x3ff))) return;
      }
    }
  }

  int open_lines(int side) const {
    int lines = 0;
    for (int lane = 0; lane < lane_count(); ++lane) lines += std::popcount(line_starts(lane, side));
    return lines;
  }

  /// Stones may come in any order. Each one changes the turn.
  void place(int cell, int side) {
    head_.won |= offers(cell, by_side(side, kWins));
    head_.key ^= random_at(0, 2 * cell + side);
    ++head_.stones;
    change_turn();
    stars_[cell] = 0;
    combinations_[0][cell] = combinations_[1][cell] = kNothing;
    const auto places = spots(cell);
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      const auto [lane, shift] = places[direction];
      const Lane cells = lanes_[lane] |= Lane(1 + side) << (shift + 2 * kReach);
      const int step = shape().step(direction);
      for (unsigned rest = empty_neighbours(cells >> shift); rest; rest &= rest - 1) {
        const int offset = std::countr_zero(rest) / 2 - kReach;
        update(cell + offset * step, direction, window(cells >> (shift + 2 * offset)));
      }
    }
    sum_up_threats();
  }

  void change_turn() {
    head_.mover ^= 1;
    head_.key ^= kGoldenRatio;
  }

 private:
  /// A whole row, column or diagonal, with cells as in a Window. It starts kReach off the board.
  using Lane = std::uint64_t;
  static constexpr Lane kLowBits = 0x5555'5555'5555'5555;
  static_assert(2 * (kMaxSide + 2 * kReach) <= 64);

  /// Where a cell is in one direction: its lane, and the shift to the first cell within its reach.
  struct Spot {
    int lane;
    int shift;
  };

  int lane_count() const { return 3 * (shape().width + shape().height) - 2; }

  std::array<Spot, kDirections> spots(int cell) const {
    const int row = cell / shape().width;
    const int column = cell % shape().width;
    const int straight = shape().width + shape().height;
    return {{{row, 2 * column},
             {shape().height + column, 2 * row},
             {straight + shape().height - 1 + column - row, 2 * row},
             {2 * straight - 1 + column + row, 2 * row}}};
  }

  int content(int cell) const {
    const auto [lane, shift] = spots(cell)[0];
    return lanes_[lane] >> (shift + 2 * kReach) & 3;
  }

  /// The first cells of the lane's lines that are open for `side`.
  Lane line_starts(int lane, int side) const {
    const Lane free = ~lanes_[lane] >> (1 - side) & kLowBits;
    return free & free >> 2 & free >> 4 & free >> 6 & free >> 8;
  }

  // These two take nine cells, and leave out the centre.
  static Window window(Lane near) {
    return static_cast<Window>((near & 0xff) | (near >> 2 & 0xff00));
  }
  static unsigned empty_neighbours(Lane near) { return ~(near | near >> 1) & 0x15455; }

  void update(int cell, int direction, Window neighbours) {
    constexpr Stars kFirstDirection = 0x000f'000f;
    const Stars both = kPatternsByWindow[neighbours] * 0x1001 & kFirstDirection;
    const Stars stars = (stars_[cell] & ~(kFirstDirection << 4 * direction)) | both
                                                                                   << 4 * direction;
    stars_[cell] = stars;
    combinations_[0][cell] = combination_of(star_of(stars, 0));
    combinations_[1][cell] = combination_of(star_of(stars, 1));
  }

  void sum_up_threats() {
    std::uint16_t all[2] = {};
    for (int first = 0; first < end(); first += kBlock) {
      for (int i = 0; i < kBlock; ++i) {
        all[0] |= combinations_[0][first + i];
        all[1] |= combinations_[1][first + i];
      }
    }
    head_.threats =
        by_side(0, threats_of(Combination{all[0]})) | by_side(1, threats_of(Combination{all[1]}));
  }

  struct Head {
    Shape shape;
    int stones = 0;
    int mover = 0;
    bool won = false;
    BothThreats threats = 0;  // of all cells
    std::uint64_t key = 0;
  };

  Head head_;
  alignas(32) std::array<Lane, 6 * kMaxSide> lanes_;
  alignas(32) std::array<Stars, padded(kMaxCells)> stars_;
  alignas(32) std::array<Combination, padded(kMaxCells)> combinations_[2];
};

}  // namespace bestmove::mnk::five
