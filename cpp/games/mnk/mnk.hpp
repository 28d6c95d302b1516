// The m,n,k game, as the search sees it: k in a row wins, and by default so do more.
#pragma once

#include "game/notation.hpp"
#include "game/selectivity.hpp"
#include "games/mnk/bounds.hpp"
#include "games/mnk/evaluation.hpp"
#include "games/mnk/key.hpp"
#include "games/mnk/notation.hpp"
#include "games/mnk/threats.hpp"

namespace bestmove::mnk {

struct KeyedBoard : Board {
  using Board::Board;
  Key key;
};

class Mnk : public StoneNotation<Mnk, KeyedBoard> {
 public:
  using State = KeyedBoard;
  using Move = Cell;
  static constexpr std::size_t max_moves = kMaxCells;
  static constexpr int move_codes = kMaxCells;
  static constexpr int solver_lead = 16;
  static constexpr Score mistake_size = 40;
  static constexpr Selectivity selectivity{
      .aspiration = 20, .futility = 30, .late_moves = 6, .reduction = 160};

  explicit Mnk(Shape shape) : shape_(shape) {}

  // --- Rules ---

  Shape shape() const { return shape_; }
  State start() const { return State(shape_); }
  static bool holds(const State& state, int cell, int side) { return state.holds(cell, side); }
  static int to_move(const State& state) { return state.mover(); }
  static int moves_left(const State& state) { return state.empties(); }
  static int count_moves(const State& state) { return state.empties(); }

  void place(State& state, int cell, int side) const {
    state.place(cell, side);
    state.key.place(shape_, cell, side);
  }

  State play(const State& state, Cell cell) const {
    State next = state;
    place(next, cell, state.mover());
    return next;
  }

  void moves(const State& state, Cells& list) const {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      if (state.is_empty(cell)) list.push_back(static_cast<Cell>(cell));
    }
  }

  static std::optional<Score> outcome(const State& state) {
    if (state.open_lines(1 - state.mover(), 0)) return kLoss;
    if (state.empties() == 0) return kDraw;
    return std::nullopt;
  }

  static std::uint64_t key(const State& state) { return state.key.value(); }
  int code(const State& state, Cell cell) const { return state.key.image(shape_, cell); }

  // --- Knowledge ---

  static Score plain_estimate(const State& state) { return lead_in_open_lines(state); }
  static Score evaluate(const State& state) { return mnk::evaluate(state); }

  /// Attack counts a little more than defence, and both count far more than the history.
  static int order_hint(const State& state, Cell cell) {
    return 64 *
           (5 * state.promise(state.mover(), cell) + 4 * state.promise(1 - state.mover(), cell));
  }

  static void safe_moves(const State& state, Cells& list) { add_safe_moves(state, list); }
  static Bounds score_bounds(const State& state, Score) { return mnk::score_bounds(state); }

  static bool forced(const State& state) { return state.open_lines(1 - state.mover(), 1); }

  static bool is_noisy(const State& state, Cell cell) { return threatens(state, cell); }

  static void noisy_moves(const State& state, Cells& list) { add_strong_threats(state, list); }

 private:
  Shape shape_;
};

static_assert(Game<Mnk> && HasKey<Mnk> && HasCountMoves<Mnk> && HasMovesLeft<Mnk>);
static_assert(HasEvaluate<Mnk> && HasOrderHint<Mnk> && HasMistakeSize<Mnk>);
static_assert(HasSafeMoves<Mnk> && HasScoreBounds<Mnk>);
static_assert(IsSelective<Mnk> && HasForced<Mnk> && HasNoisyMoves<Mnk>);
static_assert(Notation<Mnk> && HasReadMove<Mnk> && HasSplitMoves<Mnk> && HasSymmetry<Mnk>);

}  // namespace bestmove::mnk
