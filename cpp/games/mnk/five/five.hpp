// Five in a row on a large board, as the search sees it. The rules are the m,n,k game's.
#pragma once

#include <bitset>

#include "game/notation.hpp"
#include "game/openings.hpp"
#include "game/selectivity.hpp"
#include "games/mnk/evaluation.hpp"
#include "games/mnk/five/features.hpp"
#include "games/mnk/five/tactics.hpp"
#include "games/mnk/five/vcf.hpp"
#include "games/mnk/notation.hpp"
#include "knowledge/network.hpp"

namespace bestmove::mnk::five {

class FiveInARow : public StoneNotation<FiveInARow, Board> {
 public:
  using State = Board;
  using Move = Cell;
  static constexpr std::size_t max_moves = kMaxCells;
  static constexpr int move_codes = kMaxCells;
  static constexpr int solver_lead = 16;
  static constexpr Score mistake_size = 100;

  using Features = Combinations;
  Network<Features> network;
  Selectivity selectivity;

  explicit FiveInARow(Shape shape)
      : shape_(shape),
        shape_key_(mix(2 * (shape.width * kMaxCells + shape.height) + shape.overlines)) {
    for (int down = -4; down <= 4; ++down) {
      for (int right = -4; right <= 4; ++right) {
        const auto [least, most] = std::minmax({std::abs(down), std::abs(right)});
        if (most <= 2 || least == 0 || least == most)
          near_.set(kMaxCells + down * shape.width + right);
      }
    }
  }

  // --- Rules ---

  Shape shape() const { return shape_; }
  Board start() const { return Board(shape_); }
  static bool holds(const Board& board, int cell, int side) { return board.holds(cell, side); }
  static void place(Board& board, int cell, int side) { board.place(cell, side); }
  static int to_move(const Board& board) { return board.mover(); }
  static int moves_left(const Board& board) { return board.empties(); }
  static int count_moves(const Board& board) { return board.empties(); }

  static Board play(const Board& board, Cell cell) {
    Board next = board;
    next.place(cell, board.mover());
    return next;
  }

  static void moves(const Board& board, Cells& list) { add_empty_cells(board, list); }

  static std::optional<Score> outcome(const Board& board) {
    if (board.is_won()) return kLoss;
    if (board.empties() == 0) return kDraw;
    return std::nullopt;
  }

  static std::uint64_t key(const Board& board) { return board.key(); }
  static int code(const Board&, Cell cell) { return cell; }

  // --- Knowledge ---

  static Score plain_estimate(const Board& board) {
    return short_of_a_win(board.open_lines(board.mover()) - board.open_lines(1 - board.mover()));
  }

  Score evaluate(const Board& board) const {
    // A key names the stones by their cells' numbers, which make other patterns in other shapes.
    const std::uint64_t key = board.key() ^ shape_key_;
    return network.cached(key,
                          [&] { return short_of_a_win(network.evaluate(board, board.mover())); });
  }

  /// Attack counts more than defence.
  static int order_hint(const Board& board, Cell cell) {
    return 128 * (7 * promise_of(board.combination(board.mover(), cell)) +
                  4 * promise_of(board.combination(1 - board.mover(), cell)));
  }

  int follow_up_hint(Cell last, Cell cell) const { return 7000 * near_[kMaxCells + cell - last]; }

  /// A bare four spends a threat for nothing, and mostly serves to push a loss out of sight.
  static bool exchange_reaches(const Board& board, Cell cell, Score amount) {
    constexpr Score kBareFour = -500;
    return amount <= kBareFour || !board.offers(cell, ours(board, kFour)) ||
           board.offers(cell, ours(board, kBuilds));
  }

  static void safe_moves(const Board& board, Cells& list) { add_safe_moves(board, list); }
  static Bounds score_bounds(const Board& board, Score) { return five::score_bounds(board); }

  /// Cells on which either side would make an open two or a three, and those on which the other
  /// side would make a four. Our own bare four is left out, since it only spends a threat.
  static void candidate_moves(const Board& board, Cells& list) {
    if (add_only_move(board, list) || add_vcf(board, list)) return;
    if (board.offers(theirs(board, kForks))) {
      return add_defences(board, ours(board, kFour), list);
    }
    add_offers(board, ours(board, kBuilds) | theirs(board, kBuilds | kFour), list);
  }

  static bool forced(const Board& board) { return board.offers(theirs(board, kWins)); }

  static bool is_noisy(const Board& board, Cell cell) {
    return board.offers(cell, ours(board, kWins | kFourAndMore));
  }

  /// Past the depth limit, fours are played only if they win.
  static void noisy_moves(const Board& board, Cells& list) {
    if (!add_only_move(board, list)) add_vcf(board, list);
  }

  /// An extra stone hardly ever hurts, but an open three must be answered.
  static std::optional<Board> null_move(const Board& board) {
    if (board.offers(theirs(board, kForks))) return std::nullopt;
    std::optional<Board> next = board;
    next->change_turn();
    return next;
  }

  // --- Training ---

  static constexpr Recipe recipe{.random_moves = 0.02,
                                 .certain = 8 * Features::scale,
                                 .td_lambda = 0.75,
                                 .longest_game = 120,
                                 .rate = 0.002,
                                 .decay = 0.15,
                                 .damping = 0.1};

  /// Two to seven stones in a square of four to seven cells, anywhere on the board.
  std::vector<Cell> opening(Random& random) const {
    const int side = random.between(4, 7);
    const int top = random.between(0, shape_.height - side);
    const int left = random.between(0, shape_.width - side);
    std::vector<Cell> cells;
    for (const int stones = random.between(2, 7); std::ssize(cells) < stones;) {
      const int row = top + random.between(0, side - 1);
      const auto cell = static_cast<Cell>(row * shape_.width + left + random.between(0, side - 1));
      if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
    }
    return cells;
  }

  static bool is_quiet(const Board& board, Cell) {
    Cells noisy;
    noisy_moves(board, noisy);
    const Bounds bounds = five::score_bounds(board);
    return noisy.empty() && bounds.lower != bounds.upper;
  }

 private:
  static bool add_vcf(const Board& board, Cells& list) {
    const std::optional<Cell> first = Vcf::find(board);
    if (first) list.push_back(*first);
    return first.has_value();
  }

  Shape shape_;
  std::uint64_t shape_key_;
  /// By the difference of two cells' numbers: whether they are close, or could share a five.
  std::bitset<2 * kMaxCells> near_;
};

static_assert(Game<FiveInARow> && HasKey<FiveInARow> && HasCountMoves<FiveInARow>);
static_assert(HasEvaluate<FiveInARow> && HasOrderHint<FiveInARow> && HasMistakeSize<FiveInARow>);
static_assert(HasSafeMoves<FiveInARow> && HasScoreBounds<FiveInARow> && HasMovesLeft<FiveInARow>);
static_assert(IsSelective<FiveInARow> && HasForced<FiveInARow> && HasNoisyMoves<FiveInARow>);
static_assert(HasCandidateMoves<FiveInARow> && HasNullMove<FiveInARow>);
static_assert(HasFollowUpHint<FiveInARow> && HasStaticExchange<FiveInARow>);
static_assert(HasNetwork<FiveInARow> && HasOpening<FiveInARow> && HasSymmetry<FiveInARow>);
static_assert(Notation<FiveInARow> && HasReadMove<FiveInARow> && HasSplitMoves<FiveInARow>);

}  // namespace bestmove::mnk::five
