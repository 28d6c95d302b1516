// What a checkers position is worth to the side to move, in hundredths of a man.
#pragma once

#include <algorithm>

#include "game/score.hpp"
#include "games/checkers/board.hpp"

namespace bestmove::checkers {

/// The plain estimate: 100 for a man and 150 for a king.
inline Score plain_material(const Board& board) {
  const auto worth = [&board](int side) {
    return 100 * std::popcount(board.pieces[side]) + 50 * std::popcount(board.kings_of(side));
  };
  return worth(board.mover) - worth(1 - board.mover);
}

namespace terms {

/// Squares named as Black sees them, and the same squares for White.
constexpr std::array<Squares, 2> from_each_side(std::initializer_list<int> squares) {
  std::array<Squares, 2> sets{};
  for (const int square : squares) {
    sets[kBlack] |= only(bit_of(square));
    sets[kWhite] |= only(bit_of(kSquareCount + 1 - square));
  }
  return sets;
}

inline constexpr auto kBridge = from_each_side({1, 3});
inline constexpr auto kGuards = from_each_side({1, 2, 3});
inline constexpr auto kCentre = from_each_side({10, 11, 14, 15, 18, 19});
inline constexpr auto kDogHole = from_each_side({28});
inline constexpr auto kDoubleCorner = from_each_side({1, 5});
inline constexpr auto kMiddle = from_each_side({10, 11, 14, 15, 18, 19, 22, 23})[kBlack];
inline constexpr auto kEdge = span(1, 5) | span(12, 13) | span(20, 21) | span(28, 32);

constexpr int gap(int a, int b) { return a < b ? b - a : a - b; }
constexpr int rows_to_crown(int side, int bit) {
  return side == kBlack ? 7 - row_of(bit) : row_of(bit);
}

/// The steps that a king needs between two squares.
inline constexpr auto kDistance = [] {
  std::array<std::array<std::uint8_t, kBitCount>, kBitCount> table{};
  for (int a = 0; a < kBitCount; ++a) {
    for (int b = 0; b < kBitCount; ++b) {
      table[a][b] = std::max(gap(row_of(a), row_of(b)), gap(column_of(a), column_of(b)));
    }
  }
  return table;
}();

/// Every square that a man could ever reach.
inline constexpr auto kCone = [] {
  std::array<std::array<Squares, kBitCount>, 2> table{};
  for (const int side : {kBlack, kWhite}) {
    for (int bit = 0; bit < kBitCount; ++bit) {
      const int left = side == kBlack ? 2 : 0;
      for (Squares front = only(bit); front; table[side][bit] |= front) {
        front = (stepped(front, left) | stepped(front, left + 1)) & kAllSquares;
      }
    }
  }
  return table;
}();

inline int count(Squares set) { return std::popcount(set); }

inline int material(const Board& board, int side) {
  return 100 * count(board.pieces[side]) + 30 * count(board.kings_of(side));
}

/// The back row keeps the other side's men from crowning, so it counts while there are some.
inline int back_row(const Board& board, int side) {
  const Squares men = board.men_of(side);
  const int guard = 7 * count(men & kGuards[side]) + 7 * ((men & kBridge[side]) == kBridge[side]);
  return guard * std::min(count(board.men_of(1 - side)), 4) / 4;
}

/// Men do best to hold back on a full board, and to run for the crown on an open one.
inline int men(const Board& board, int side) {
  const Squares own = board.men_of(side);
  const int haste = 16 - count(~board.empty() & kAllSquares);
  int advance = 0;
  int runaways = 0;
  for (Squares rest = own; rest; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    const int to_go = rows_to_crown(side, bit);
    advance += 7 - to_go;
    if (!(kCone[side][bit] & board.pieces[1 - side])) runaways += 20 - 3 * to_go;
  }
  return advance * haste / 6 + runaways + 3 * count(own & kCentre[side]) - count(own & kEdge) -
         6 * count(own & kDogHole[side]);
}

inline int kings(const Board& board, int side) {
  const Squares own = board.kings_of(side);
  return 5 * count(own & kMiddle) - 5 * count(own & kEdge);
}

/// Counts the steps after which the piece cannot simply be jumped, and the kings that have none.
inline int freedom(const Board& board, int side) {
  const Squares empty = board.empty();
  std::array<Squares, 4> attacked{};  // by a jump in each direction, were there room to land
  for (int direction = 0; direction < 4; ++direction) {
    attacked[direction] = stepped(board.facing(1 - side, direction), direction);
  }
  Squares exposed = 0;
  for (int direction = 0; direction < 4; ++direction) {
    exposed |= attacked[direction] & stepped(empty, opposite(direction));
  }
  int steps = 0;
  Squares free = 0;
  for (int direction = 0; direction < 4; ++direction) {
    const Squares safe = empty & ~exposed & ~attacked[opposite(direction)];
    const Squares movers = board.facing(side, direction) & stepped(safe, opposite(direction));
    steps += count(movers);
    free |= movers;
  }
  return 2 * steps - 12 * count(board.kings_of(side) & ~free);
}

inline int placing(const Board& board, int side) {
  return back_row(board, side) + men(board, side) + kings(board, side) + freedom(board, side);
}

/// A won ending is only won by closing in: the hunter's kings make for the other side's kings, and
/// drive them out of the double corners, where they are hardest to trap.
inline int hunt(const Board& board, int hunter) {
  const Squares prey = board.kings_of(1 - hunter);
  if (!prey) return 0;
  int closeness = 0;
  for (Squares rest = board.kings_of(hunter); rest; rest &= rest - 1) {
    int nearest = 7;
    for (Squares targets = prey; targets; targets &= targets - 1) {
      nearest =
          std::min<int>(nearest, kDistance[std::countr_zero(rest)][std::countr_zero(targets)]);
    }
    closeness += 7 - std::max(nearest, 2);
  }
  return 3 * closeness - 8 * count(prey & (kDoubleCorner[kBlack] | kDoubleCorner[kWhite]));
}

}  // namespace terms

inline Score evaluate(const Board& board) {
  using namespace terms;
  const int black = material(board, kBlack);
  const int white = material(board, kWhite);
  // A lead counts for more as the board empties, so the side ahead seeks exchanges.
  int score = black - white + 400 * (black - white) / (black + white);
  score += placing(board, kBlack) - placing(board, kWhite);
  const int extra_pieces = count(board.pieces[kBlack]) - count(board.pieces[kWhite]);
  if (extra_pieces > 0) score += hunt(board, kBlack);
  if (extra_pieces < 0) score -= hunt(board, kWhite);
  return board.mover == kBlack ? score : -score;
}

}  // namespace bestmove::checkers
