// What the search is told about Connect Four beyond its rules.
#pragma once

#include <algorithm>

#include "games/connect4/short_wins.hpp"

namespace bestmove::connect4 {

template <class Board>
class Strategy : public ShortWins<Board> {
  using Base = ShortWins<Board>;

 public:
  using Base::Base;
  using Base::shape;
  using typename Base::Bits;
  using typename Base::Move;
  using typename Base::Moves;
  using typename Base::State;

  static constexpr int move_codes = 128;
  static constexpr int solver_lead = 14;
  static constexpr Score mistake_size = 12;

  std::uint64_t key(const State& state) const { return key_of(state.mine, state.taken); }

  int code(const State& state, Move move) const {
    return count(Bits{(this->mirror(state.taken) < state.taken ? this->mirror(move) : move) - 1});
  }

  void safe_moves(const State& state, Moves& list) const {
    const Bits open = this->playable(state);
    if (const Bits wins = open & state.my_threats) return list.push_back(lowest(wins));
    if (const Bits safe = this->non_losing(state)) return this->append(safe, list);
    const Bits blocks = open & state.their_threats;
    list.push_back(lowest(blocks ? blocks : open));
  }

  std::optional<Move> only_move(const State& state) const {
    const Bits safe = this->non_losing(state);
    if (count(safe) != 1 || state.lost || wins_at_once(state) || this->moves_left(state) <= 2) {
      return std::nullopt;
    }
    return safe;
  }

  Bounds score_bounds(const State& state, Score) const {
    if (!only_move(state)) return bounds_of(state);
    State end = state;
    while (const auto move = only_move(end)) end = this->play(end, *move);
    const int plies = end.stones - state.stones;
    const Bounds bounds = bounds_of(end);
    const Score lower = seen_from_root(bounds.lower, plies);
    const Score upper = seen_from_root(bounds.upper, plies);
    return plies % 2 == 0 ? Bounds{lower, upper} : Bounds{-upper, -lower};
  }

  int order_hint(const State& state, Move move) const {
    return 2048 * count(this->threats(state.mine | move, state.taken | move)) +
           256 * shape.lines_through(move);
  }

  /// Moves that leave few replies and that make threats come first. Playing under one's own threat
  /// gives it away.
  int child_hint(const State& state, Move move, const State& child) const {
    const bool my_turn = this->to_move(child) == this->to_move(state);
    const Bits mine = my_turn ? child.my_threats : child.their_threats;
    const Bits theirs = my_turn ? child.their_threats : child.my_threats;
    const int replies = my_turn ? 1 : count(this->non_losing(child));
    const bool gives_away = state.my_threats & move << 1;
    return 11 * count(Bits{mine & ~(theirs << 1)}) - 5 * replies - 24 * gives_away +
           shape.lines_through(move);
  }

  /// Central stones, and threats: above all those on the rows that the owner gets when the board
  /// fills up.
  Score evaluate(const State& state) const {
    const Bits my_rows = this->moves_left(state) % 2 == 0 ? ~shape.upper_rows : shape.upper_rows;
    const auto worth = [](Bits own, Bits other, Bits rows) {
      const Bits usable = own & ~(other << 1);
      return 12 * count(usable) + 24 * count(Bits{usable & rows});
    };
    const Score score = this->plain_estimate(state) +
                        worth(state.my_threats, state.their_threats, my_rows) -
                        worth(state.their_threats, state.my_threats, ~my_rows);
    return std::clamp<Score>(score, -999, 999);
  }

 private:
  bool wins_at_once(const State& state) const { return this->playable(state) & state.my_threats; }

  Bounds bounds_of(const State& state) const {
    if (wins_at_once(state)) return {win_in(1), win_in(1)};
    if (!this->non_losing(state)) return {loss_in(2), loss_in(2)};
    const int left = this->moves_left(state);
    const bool may_win = left >= 3 && this->has_four(shape.cells & ~state.theirs());
    return {left >= 4 ? loss_in(4) : kDraw,
            std::min(may_win ? win_in(3) : kDraw, this->best_against_follow_up(state))};
  }

  /// One side's stones, and a mark above each column: unique, and the same in a mirror.
  std::uint64_t key_of(Bits stones, Bits taken) const {
    const Bits marked = stones | (taken + shape.bottom);
    return this->to_key(std::min(marked, this->mirror(marked)));
  }
};

}  // namespace bestmove::connect4
