// The rules of Othello on bitboards. Squares are numbered in reading order:
//
//        a  b  c  d  e  f  g  h
//     1  0  1  2  3  4  5  6  7
//     2  8  9 10 11 12 13 14 15
//                 ...
//     8 56 57 58 59 60 61 62 63
#pragma once

#include <array>
#include <bit>
#include <string_view>

#include "common/hash.hpp"
#include "games/othello/axes.hpp"

namespace bestmove::othello {

inline constexpr int kSquares = 64;
/// Scores are hundredths of a disc.
inline constexpr int kDisc = 100;
inline constexpr Bitboard kCorners = 0x8100'0000'0000'0081;
inline constexpr Bitboard kEdges = 0xff81'8181'8181'81ff;
inline constexpr Bitboard kInnerColumns = 0x7e7e'7e7e'7e7e'7e7e;
inline constexpr Bitboard kInnerRows = 0x00ff'ffff'ffff'ff00;
inline constexpr std::array<Bitboard, 4> kQuadrants{0x0000'0000'0f0f'0f0f, 0x0000'0000'f0f0'f0f0,
                                                    0x0f0f'0f0f'0000'0000, 0xf0f0'f0f0'0000'0000};

/// The squares that have a neighbour on both sides. Only these can be flipped along an axis.
inline constexpr Axes kInner{kInnerColumns, kInnerRows, (kInnerColumns & kInnerRows),
                             (kInnerColumns & kInnerRows)};

constexpr Bitboard bit(int square) { return Bitboard{1} << square; }
constexpr int count(Bitboard squares) { return std::popcount(squares); }
constexpr int first(Bitboard squares) { return std::countr_zero(squares); }
constexpr Bitboard without_first(Bitboard squares) { return squares & (squares - 1); }

/// From a valid name in lower case, such as "d3".
constexpr int square_at(std::string_view name) { return (name[1] - '1') * 8 + (name[0] - 'a'); }

/// The squares from `square`, itself excluded, to the board's edge.
constexpr Bitboard ray(int square, int down, int right) {
  Bitboard squares = 0;
  for (int row = square / 8 + down, column = square % 8 + right;
       row >= 0 && row < 8 && column >= 0 && column < 8; row += down, column += right) {
    squares |= bit(row * 8 + column);
  }
  return squares;
}

struct alignas(64) Rays {
  Axes ahead;
  Axes behind;
};

inline constexpr auto kRays = [] {
  std::array<Rays, kSquares> rays{};
  for (int square = 0; square < kSquares; ++square) {
    const auto toward = [square](int way) {
      return Axes{ray(square, 0, way), ray(square, way, 0), ray(square, way, way),
                  ray(square, way, -way)};
    };
    rays[square] = {toward(1), toward(-1)};
  }
  return rays;
}();

/// A board with a copy of its discs on each axis. One move can follow another in this form, which
/// spares the slow trips to and from the vector registers.
struct WideBoard {
  Axes mover;
  Axes opponent;

  /// The squares just past a run that the mover could flip. The empty ones are its moves.
  [[gnu::always_inline]] Bitboard targets() const {
    const Axes prey = opponent & kInner;
    // Runs of prey grow away from the mover's discs by one, one, two and two squares.
    const auto past_runs = [&](auto shift) __attribute__((always_inline)) {
      const Axes pairs = prey & shift(prey, 1);
      Axes runs = prey & shift(mover, 1);
      runs = runs | (prey & shift(runs, 1));
      runs = runs | (pairs & shift(runs, 2));
      runs = runs | (pairs & shift(runs, 2));
      return shift(runs, 1);
    };
    return on_any_axis(past_runs([](Axes a, unsigned steps) { return forward(a, steps); }) |
                       past_runs([](Axes a, unsigned steps) { return backward(a, steps); }));
  }

  /// What a move on the empty `square` turns over along each axis.
  [[gnu::always_inline]] Axes flips(std::size_t square) const {
    const auto& [ahead, behind] = kRays[square];
    const Axes run_ahead = below(lowest(ahead & ~opponent) & mover) & ahead;
    // Behind the square, a nearer one is a higher bit. So `own` exceeds `gaps` if the mover's disc
    // comes before any empty square.
    const Axes own = behind & mover;
    const Axes gaps = (behind & ~opponent) ^ own;
    return run_ahead | (above_highest(own) & (behind & exceeds(own, gaps)));
  }

  /// `flipped` is `shared(flips(square))`.
  [[gnu::always_inline]] WideBoard after(int square, Axes flipped) const {
    return {opponent ^ flipped, mover ^ on_each_axis(bit(square)) ^ flipped};
  }
};

/// The discs, seen by the side to move.
struct Board {
  Bitboard mover;
  Bitboard opponent;

  WideBoard wide() const { return {on_each_axis(mover), on_each_axis(opponent)}; }
  Bitboard empty() const { return ~(mover | opponent); }
  int empties() const { return count(empty()); }
  int disc_difference() const { return count(mover) - count(opponent); }

  [[gnu::always_inline]] std::uint64_t key() const {
    return mix(mover ^ mix(opponent + kGoldenRatio));
  }

  /// The result if the game ends here: the winner gets the empty squares.
  int final_margin() const {
    const int lead = disc_difference();
    return lead > 0 ? lead + empties() : lead < 0 ? lead - empties() : 0;
  }

  /// The squares on which the mover may play.
  [[gnu::always_inline]] Bitboard moves() const { return wide().targets() & empty(); }

  [[gnu::always_inline]] bool is_over() const {
    // Two unlike discs in a column, with room above or below, are a move for one side.
    const Bitboard above_unlike = (mover & opponent >> 8) | (opponent & mover >> 8);
    if ((above_unlike >> 8 | above_unlike << 16) & empty()) return false;
    return !moves() && !after_pass().moves();
  }

  /// The empty squares next to a disc that might be flipped: moves now, or perhaps later.
  Bitboard prospects() const {
    const Axes prey = on_each_axis(opponent) & kInner;
    return on_any_axis(forward(prey) | backward(prey)) & empty();
  }

  /// The discs that a move on the empty `square` turns over: none if it is illegal.
  [[gnu::always_inline]] Bitboard flips(int square) const {
    return on_any_axis(wide().flips(square));
  }

  Board after(int square, Bitboard flipped) const {
    return {opponent ^ flipped, mover ^ flipped ^ bit(square)};
  }
  [[gnu::always_inline]] Board after(int square) const { return after(square, flips(square)); }
  Board after_pass() const { return {opponent, mover}; }
};

}  // namespace bestmove::othello
