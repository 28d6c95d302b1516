// What the network sees of Othello: what stands on each placement of each pattern, each side's
// number of moves, and each quadrant's empty squares with the moves that each side has there.
#pragma once

#include <algorithm>

#include "games/othello/patterns.hpp"
#include "knowledge/features.hpp"

namespace bestmove::othello {

class Patterns {
  static constexpr std::string_view kPatterns[] = {
      "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
      "a1 b1 c1 a2 b2 c2 a3 b3 c3",
      "a1 b1 c1 d1 a2 b2 c2 d2",
      "a1 b1 c1 d1 e1 f1 g1 h1",
      "a2 b2 c2 d2 e2 f2 g2 h2",
      "a3 b3 c3 d3 e3 f3 g3 h3",
      "a4 b4 c4 d4 e4 f4 g4 h4",
      "a1 b2 c3 d4 e5 f6 g7 h8",
      "b1 c2 d3 e4 f5 g6 h7",
      "c1 d2 e3 f4 g5 h6",
      "d1 e2 f3 g4 h5",
  };
  static constexpr Layout kLayout = lay_out(kPatterns);
  static_assert(kLayout.distinct <= 1 << 16);

  // The features that follow those of the patterns.
  static constexpr int kMobilities = 32;
  static constexpr int kQuadrantMobilities = 4;
  static constexpr int kQuadrantCases = 2 * 17 * kQuadrantMobilities * kQuadrantMobilities;
  static constexpr int kMoverTable = kLayout.distinct;
  static constexpr int kOpponentTable = kMoverTable + kMobilities;
  static constexpr int kQuadrantTable = kOpponentTable + kMobilities;

 public:
  using State = Board;
  static constexpr std::size_t inputs = kQuadrantTable + kQuadrantCases;
  static constexpr std::size_t hidden = 32;
  static constexpr int views = 1;
  static constexpr std::size_t buckets = kSquares;
  /// Small, so that the fit spends the weights on close games.
  static constexpr Score scale = 6 * kDisc;

  static std::size_t bucket(Board board) { return board.empties() % buckets; }

  static void for_each(Board board, auto visit) {
    static const Rows rows;
    static const auto numbers = number_configurations(kPatterns);
    Indices indices{};
    for (int row = 0; row < 8; ++row) {
      const Indices& own = rows.indices[row][board.mover >> 8 * row & 0xff];
      const Indices& other = rows.indices[row][board.opponent >> 8 * row & 0xff];
      for (int i = 0; i < kMaxPlacements; ++i) indices[i] += own[i] + 2 * other[i];
    }
#pragma GCC unroll 64
    for (int i = 0; i < kLayout.size; ++i) {
      visit(numbers[kLayout.placements[i].table + std::size_t{indices[i]}]);
    }
    for_each_mobility(board, visit);
  }

 private:
  /// For each placement, its squares as a number in base 3: empty, the mover's, the opponent's.
  using Indices = std::array<std::uint16_t, kMaxPlacements>;

  /// What one side's discs in one row add to the indices.
  struct Rows {
    Rows() {
      Indices of_square[kSquares]{};
      for (int i = 0; i < kLayout.size; ++i) {
        const Squares& squares = kLayout.placements[i].squares;
        for (int digit = 0; digit < squares.size; ++digit) {
          of_square[squares.at[digit]][i] = static_cast<std::uint16_t>(power_of_3(digit));
        }
      }
      for (int row = 0; row < 8; ++row) {
        for (Bitboard discs = 1; discs < 256; ++discs) {
          const Indices& rest = indices[row][without_first(discs)];
          const Indices& added = of_square[row * 8 + first(discs)];
          for (int i = 0; i < kMaxPlacements; ++i) indices[row][discs][i] = rest[i] + added[i];
        }
      }
    }

    alignas(32) Indices indices[8][256]{};
  };

  static void for_each_mobility(Board board, auto visit) {
    const Bitboard moves = board.moves();
    const Bitboard replies = board.after_pass().moves();
    const auto capped = [](Bitboard squares, int cases) {
      return std::min(count(squares), cases - 1);
    };
    visit(kMoverTable + capped(moves, kMobilities));
    visit(kOpponentTable + capped(replies, kMobilities));
    for (const Bitboard quadrant : kQuadrants) {
      int index = count(board.empty() & quadrant) * 2 + board.empties() % 2;
      index = index * kQuadrantMobilities + capped(moves & quadrant, kQuadrantMobilities);
      index = index * kQuadrantMobilities + capped(replies & quadrant, kQuadrantMobilities);
      visit(kQuadrantTable + index);
    }
  }
};

}  // namespace bestmove::othello
