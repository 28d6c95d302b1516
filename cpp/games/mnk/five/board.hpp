// A five-in-a-row position that keeps every empty cell's patterns up to date as stones are placed.
#pragma once

#include <algorithm>
#include <bit>

#include "common/hash.hpp"
#include "games/mnk/five/lanes.hpp"
#include "games/mnk/five/scan.hpp"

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

  explicit Board(Shape shape) : head_{}, lanes_(shape), stars_{}, combinations_{} {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (int direction = 0; const auto spot : lanes_.spots(cell)) {
        update(cell, direction++, lanes_.reach(spot));
      }
    }
    sum_up_threats();
  }

  Board(const Board& other) { *this = other; }

  /// Copies only the cells in use.
  Board& operator=(const Board& other) {
    head_ = other.head_;
    lanes_ = other.lanes_;
    std::copy_n(other.stars_.begin(), end(), stars_.begin());
    for (const int side : {0, 1}) {
      std::copy_n(other.combinations_[side].begin(), end(), combinations_[side].begin());
    }
    return *this;
  }

  const Lanes& lanes() const { return lanes_; }
  const Shape& shape() const { return lanes_.shape(); }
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
    const Reach reach = lanes_.reach(lanes_.spots(cell)[direction]);
    for (unsigned rest = reach.empty_cells(); rest; rest &= rest - 1) {
      const int offset = Reach::offset_of(rest);
      visit(cell + offset * shape().step(direction), reach.blocked_at(offset).pattern(side));
    }
  }

  int open_lines(int side) const {
    int lines = 0;
    lanes_.for_each_open_line(side, [&](int) { return ++lines; });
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
    const Lanes::Spots spots = lanes_.spots(cell);
    lanes_.flip(spots, side);
    if (shape().overlines) {
      update_around<true>(cell, spots);
    } else {
      update_around<false>(cell, spots);
      // In a position that is being set up, a later stone may turn a five into an overline.
      if (head_.won) head_.won = has_five(0) || has_five(1);
    }
    sum_up_threats();
  }

  void change_turn() {
    head_.mover ^= 1;
    head_.key ^= kGoldenRatio;
  }

 private:
  int content(int cell) const { return lanes_.content(lanes_.spots(cell)); }

  [[gnu::noinline]] bool has_five(int side) const {
    bool found = false;
    lanes_.for_each_open_line(side, [&](int stones) { return !(found = stones == 5); });
    return found;
  }

  /// The rule is a constant here, since a quarter of a search's time goes to placing stones.
  template <bool Overlines>
  void update_around(int cell, const Lanes::Spots& spots) {
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      const Reach reach = lanes_.reach(spots[direction], Overlines);
      const int step = shape().step(direction);
      for (unsigned rest = reach.empty_cells(); rest; rest &= rest - 1) {
        const int offset = Reach::offset_of(rest);
        update(cell + offset * step, direction, reach.moved(offset));
      }
    }
  }

  void update(int cell, int direction, Reach reach) {
    constexpr Stars kFirstDirection = 0x000f'000f;
    const Stars both = reach.patterns() * 0x1001 & kFirstDirection;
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
    int stones = 0;
    int mover = 0;
    bool won = false;
    BothThreats threats = 0;  // of all cells
    std::uint64_t key = 0;
  };

  Head head_;
  alignas(32) Lanes lanes_;
  alignas(32) std::array<Stars, padded(kMaxCells)> stars_;
  alignas(32) std::array<Combination, padded(kMaxCells)> combinations_[2];
};

}  // namespace bestmove::mnk::five
