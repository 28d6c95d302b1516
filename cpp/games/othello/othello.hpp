// Othello as the search sees it. A pass is a move, and scores are hundredths of a disc.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation.hpp"
#include "game/openings.hpp"
#include "game/selectivity.hpp"
#include "games/othello/endgame.hpp"
#include "games/othello/features.hpp"
#include "games/othello/stability.hpp"
#include "knowledge/network.hpp"

namespace bestmove::othello {

class Othello {
 public:
  struct State {
    Board board;
    int side;  // 0 is black

    operator const Board&() const { return board; }
  };
  /// A square, or kPass.
  using Move = std::uint8_t;
  static constexpr Move kPass = kSquares;

  static constexpr std::size_t max_moves = kSquares;
  static constexpr int move_codes = kSquares + 1;
  static constexpr Score margin_step = 2 * kDisc;
  static constexpr Score mistake_size = 6 * kDisc;
  static constexpr int solver_lead = 0;
  static constexpr int nodes_per_ms = 6000;

  using Features = Patterns;
  Network<Features> network;
  Selectivity selectivity;

  // --- Rules ---

  static void moves(const State& state, FixedList<Move, max_moves>& list) {
    Bitboard squares = state.board.moves();
    if (!squares) list.push_back(kPass);
    for (; squares; squares = without_first(squares)) {
      list.push_back(static_cast<Move>(first(squares)));
    }
  }

  static int count_moves(const State& state) { return std::max(1, count(state.board.moves())); }

  static State play(const State& state, Move move) {
    return {move == kPass ? state.board.after_pass() : state.board.after(move), 1 - state.side};
  }

  static int to_move(const State& state) { return state.side; }

  [[gnu::always_inline]] static std::optional<Score> outcome(const State& state) {
    if (!state.board.is_over()) return std::nullopt;
    return kDisc * state.board.final_margin();
  }

  static Score plain_estimate(const State& state) { return kDisc * state.board.disc_difference(); }
  static double value(const State&, Score score) { return static_cast<double>(score) / kDisc; }

  /// Colours do not change a score, so they are not part of the key.
  [[gnu::always_inline]] static std::uint64_t key(const State& state) { return state.board.key(); }
  static int code(const State&, Move move) { return move; }

  // --- Knowledge ---

  /// The final margin that the mover can expect, short of a wipe-out either way.
  [[gnu::always_inline]] Score evaluate(const State& state) const {
    constexpr Score kLimit = kSquares * kDisc - 1;
    const auto estimate = [&] {
      return std::clamp(network.evaluate(state.board, state.side), -kLimit, kLimit);
    };
    // The solver seldom asks twice, so near the end the cache would only cost time.
    if (state.board.empties() < kSearchedEmpties) return estimate();
    // An estimate is so quick that a larger cache would cost more in memory stalls than it saves.
    constexpr int kBits = 14;
    static_assert(kLimit < 1 << (kBits - 1));
    return network.cached<kBits>(key(state), estimate);
  }

  /// Fitted by `python -m training.othello.probcut`.
  static Score probe_error(const State& state, int depth) {
    return 30 + 46 * (60 - state.board.empties()) / 10 + 23 * (depth - probe_depth(depth));
  }

  static int moves_left(const State& state) { return state.board.empties(); }

  /// The shallow solver finds its own ceiling, and only for the states that it comes to.
  [[gnu::always_inline]] static Bounds score_bounds(const State& state, Score goal) {
    const Board board = state.board;
    const bool may_settle =
        !is_shallow(state, goal) && may_be_capped(board, board.empties(), in_discs(goal));
    return {-kSquares * kDisc, kDisc * ceiling(may_settle ? stable_discs(board, 0, 8) : 0)};
  }

  static std::uint64_t shallow_nodes(const State& state) {
    return kMostNodes[state.board.empties()];
  }
  static bool is_shallow(const State& state, Score) {
    return state.board.empties() <= kShallowEmpties;
  }

  using ShallowTable = othello::ShallowTable;
  static Score solve_shallow(const State& state, Score goal, Counts& counts, ShallowTable& table) {
    return kDisc * solve_last_empties(state.board, in_discs(goal), counts, table);
  }

  static int child_hint(const State& state, Move move, const State& child) {
    const int hint = mobility_hint(child.board, child.board.moves());
    if (move == kPass || ordering_depth(state) >= 0) return hint;
    return hint + square_hint(move, odd_quadrants(state.board.empty()));
  }

  /// Once a move safely reaches the goal, a higher estimate matters less than a small tree.
  static int estimate_hint(int estimate, Score goal) {
    return estimate + std::min(estimate, (in_discs(goal) + 8) * kDisc);
  }

  static int ordering_margin(const State& state) { return 70 * state.board.empties() - 150; }

  static int ordering_depth(const State& state) {
    const int empties = state.board.empties();
    if (empties < kEvaluatedEmpties) return empties - kEvaluatedEmpties;
    return std::max(0, (empties - kSearchedEmpties + 2) / 2);
  }

  /// Deep enough to cost a few hundredths of what the proof will.
  static int guess_depth(const State& state) {
    const int empties = state.board.empties();
    return std::min(2 * empties - 27, empties - 3);
  }

  // --- Training ---

  static constexpr Recipe recipe{.random_moves = 0.03,
                                 .certain = kSquares * kDisc,
                                 .td_lambda = 0.55,
                                 .batch = 16384,
                                 .rate = 0.006,
                                 .decay = 0.1,
                                 .damping = 0.1};

  std::vector<Move> opening(Random& random) const { return random_line(*this, random, 4, 14); }
  static bool is_quiet(const State&, Move) { return true; }

  // --- Notation ---

  static State start();
  static State read_position(std::string_view text);
  static std::string write_position(const State& state);
  static Record read_record(std::string_view text);
  static Diagram diagram(const State& state);
  static Details details(const State& state);
  static bool are_symmetric(const State& one, const State& other);
  static Move read_move(const State& state, std::string_view text);
  static std::string write_move(const State& state, Move move);
  static std::optional<Move> implied_move(const State& state);
  static const char* side_name(int side) { return side == 0 ? "x" : "o"; }

 private:
  /// From these numbers of empty squares, the solver orders moves by evaluating and by searching.
  static constexpr int kEvaluatedEmpties = 12;
  static constexpr int kSearchedEmpties = 17;

  /// The fewest discs that reach `goal`.
  static int in_discs(Score goal) {
    constexpr Score kBeyond = (kSquares + 1) * kDisc;
    return static_cast<int>((std::clamp(goal, -kBeyond, kBeyond) + kBeyond + kDisc - 1) / kDisc) -
           (kSquares + 1);
  }
};

static_assert(Game<Othello> && HasCountMoves<Othello> && HasKey<Othello>);
static_assert(HasEvaluate<Othello> && HasMistakeSize<Othello> && IsSelective<Othello> &&
              HasProbeError<Othello>);
static_assert(HasMovesLeft<Othello> && HasMargins<Othello> && HasScoreBounds<Othello>);
static_assert(HasSolveShallow<Othello> && HasChildHint<Othello> && HasOrderingDepth<Othello> &&
              HasGuessDepth<Othello>);
static_assert(HasNetwork<Othello> && HasOpening<Othello>);
static_assert(Notation<Othello> && HasReadRecord<Othello> && HasReadMove<Othello>);
static_assert(HasImpliedMove<Othello> && HasDetails<Othello> && HasDiagram<Othello>);
static_assert(HasSymmetry<Othello> && HasSpeed<Othello>);

}  // namespace bestmove::othello
