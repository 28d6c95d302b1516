// Tic-tac-toe. A side's stones are nine bits in reading order, so every question is a look-up.
#pragma once

#include <algorithm>
#include <bit>

#include "game/notation.hpp"
#include "games/mnk/notation.hpp"

namespace bestmove::tictactoe {

inline constexpr mnk::Shape kShape{.width = 3, .height = 3, .k = 3, .overlines = true};
inline constexpr unsigned kAllCells = 0b111'111'111;

/// What is known of a set of stones.
struct Facts {
  bool has_line = false;
  std::uint8_t lines_untouched = 0;
  std::uint16_t wins = 0;  // the cells that would complete a line
  std::array<std::uint16_t, 8> images{};
};

constexpr Facts facts_of(unsigned stones) {
  Facts facts;
  for (const unsigned line : {0700u, 0070u, 0007u, 0444u, 0222u, 0111u, 0421u, 0124u}) {
    const unsigned missing = line & ~stones;
    facts.has_line |= missing == 0;
    facts.lines_untouched += missing == line;
    if (std::has_single_bit(missing)) facts.wins |= missing;
  }
  for (int symmetry = 0; symmetry < kShape.symmetries(); ++symmetry) {
    for (unsigned rest = stones; rest; rest &= rest - 1) {
      facts.images[symmetry] |= 1 << kShape.image(std::countr_zero(rest), symmetry);
    }
  }
  return facts;
}

inline const auto kFacts = [] {
  std::array<Facts, kAllCells + 1> table;
  for (unsigned stones = 0; stones <= kAllCells; ++stones) table[stones] = facts_of(stones);
  return table;
}();

struct Board {
  std::array<std::uint16_t, 2> stones{};

  unsigned empty() const { return kAllCells & ~(stones[0] | stones[1]); }
  int mover() const { return std::popcount(empty()) % 2 == 0; }
  const Facts& own() const { return kFacts[stones[mover()]]; }
  const Facts& other() const { return kFacts[stones[1 - mover()]]; }
};

class TicTacToe : public mnk::StoneNotation<TicTacToe, Board> {
 public:
  using State = Board;
  using Move = mnk::Cell;
  static constexpr std::size_t max_moves = 9;
  static constexpr int move_codes = 9;
  static constexpr int solver_lead = 9;
  static constexpr Score mistake_size = 1;

  // --- Rules ---

  static mnk::Shape shape() { return kShape; }
  static Board start() { return {}; }
  static bool holds(Board board, int cell, int side) { return board.stones[side] >> cell & 1; }
  static void place(Board& board, int cell, int side) { board.stones[side] |= 1 << cell; }
  static int to_move(Board board) { return board.mover(); }
  static int moves_left(Board board) { return std::popcount(board.empty()); }
  static void moves(Board board, FixedList<Move, max_moves>& list) { add(board.empty(), list); }

  static Board play(Board board, Move cell) {
    place(board, cell, board.mover());
    return board;
  }

  static std::optional<Score> outcome(Board board) {
    if (board.other().has_line) return kLoss;
    if (!board.empty()) return kDraw;
    return std::nullopt;
  }

  static std::uint64_t key(Board board) { return least_image(board) / 8; }
  static int code(Board board, Move cell) { return kShape.image(cell, least_image(board) % 8); }

  // --- Knowledge ---

  /// The lines still open for the mover, less those still open for the other side.
  static Score plain_estimate(Board board) {
    return board.other().lines_untouched - board.own().lines_untouched;
  }

  /// Forks first, then cells on more lines.
  static int order_hint(Board board, Move cell) {
    constexpr std::array<int, 9> kLinesThrough{3, 2, 3, 2, 4, 2, 3, 2, 3};
    const unsigned threats = play(board, cell).other().wins & board.empty();
    return 2 * kMaxHistory * (2 * std::popcount(threats) + kLinesThrough[cell]);
  }

  /// A win if there is one, else a block if one is needed.
  static void safe_moves(Board board, FixedList<Move, max_moves>& list) {
    const unsigned wins = board.own().wins & board.empty();
    const unsigned urgent = wins ? wins : board.other().wins & board.empty();
    add(urgent ? urgent & -urgent : board.empty(), list);
  }

  static Bounds score_bounds(Board board, Score) {
    if (board.own().wins & board.empty()) return {win_in(1), win_in(1)};
    if (std::popcount(board.other().wins & board.empty()) > 1) return {loss_in(2), loss_in(2)};
    const int left = moves_left(board);
    return {left >= 4 && board.own().lines_untouched ? loss_in(4) : kDraw,
            left >= 3 && board.other().lines_untouched ? win_in(3) : kDraw};
  }

 private:
  static void add(unsigned cells, FixedList<Move, max_moves>& list) {
    for (Move cell = 0; cell < max_moves; ++cell) {
      if (cells >> cell & 1) list.push_back(cell);
    }
  }

  /// The least of the board's eight images, times 8, plus the symmetry that gives it.
  static int least_image(Board board) {
    const auto& x = kFacts[board.stones[0]].images;
    const auto& o = kFacts[board.stones[1]].images;
    int least = 1 << 30;
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      least = std::min(least, (x[symmetry] << 9 | o[symmetry]) * 8 + symmetry);
    }
    return least;
  }
};

static_assert(Game<TicTacToe> && HasKey<TicTacToe> && HasMovesLeft<TicTacToe> &&
              HasMistakeSize<TicTacToe>);
static_assert(HasOrderHint<TicTacToe> && HasSafeMoves<TicTacToe> && HasScoreBounds<TicTacToe>);
static_assert(Notation<TicTacToe> && HasReadMove<TicTacToe> && HasSplitMoves<TicTacToe>);

}  // namespace bestmove::tictactoe
