// What the search is told about Connect Four beyond its rules.
#pragma once

#include <algorithm>

#include "games/connect4/follow_up.hpp"

namespace bestmove::connect4 {

template <class Board>
class Strategy : public FollowUp<Board> {
  using Base = FollowUp<Board>;

 public:
  using Base::Base;
  using Base::shape;
  using typename Base::Bits;
  using typename Base::Move;
  using typename Base::Moves;
  using typename Base::State;

  static constexpr int move_codes = 128;
  static constexpr int solver_lead = 14;
  static constexpr Score slip = 12;

  std::uint64_t key(const State& state) const { return key_of(state.mine, state.taken); }

  int code(const State& state, Move move) const {
    return count(Bits{(this->mirror(state.taken) < state.taken ? this->mirror(move) : move) - 1});
  }

  void safe_moves(const State& state, Moves& list) const {
    const Bits open = this->playable(state);
    if (const Bits wins = open & state.my_threats) return list.push_back(lowest(wins));
    if (const Bits safe = non_losing(state)) return this->append(safe, list);
    const Bits blocks = open & state.their_threats;
    list.push_back(lowest(blocks ? blocks : open));
  }

  Bounds score_bounds(const State& state, Score) const {
    // Forced moves are played out first.
    State now = state;
    for (int plies = 0;; ++plies) {
      const bool wins = this->playable(now) & now.my_threats;
      const Bits safe = wins ? 0 : non_losing(now);
      if (count(safe) == 1 && this->moves_left(now) > 2) {
        now = this->play(now, safe);
        continue;
      }
      const Bounds bounds = wins    ? Bounds{win_in(1), win_in(1)}
                            : !safe ? Bounds{loss_in(2), loss_in(2)}
                                    : quiet_bounds(now);
      const Score lower = seen_from_root(bounds.lower, plies);
      const Score upper = seen_from_root(bounds.upper, plies);
      return plies % 2 == 0 ? Bounds{lower, upper} : Bounds{-upper, -lower};
    }
  }

  int order_hint(const State& state, Move move) const {
    return 2048 * count(this->threats(state.mine | move, state.taken | move)) +
           256 * shape.lines_through(move);
  }

  /// Moves that force, that leave few replies and that make threats come first. Playing under one's
  /// own threat gives it away.
  int child_hint(const State& state, Move move, const State& child) const {
    const Bits open = this->playable(child);
    const Bits lasting = child.their_threats & ~open & ~(child.my_threats << 1);
    const bool forces = child.their_threats & ~state.my_threats & open;
    const bool gives_away = state.my_threats & move << 1;
    return 18 * forces + 11 * count(lasting) - 12 * gives_away - 3 * count(non_losing(child)) +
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
  /// For a state in which neither side wins with its next stone.
  Bounds quiet_bounds(const State& state) const {
    const int left = this->moves_left(state);
    const bool may_win = left >= 3 && this->has_four(shape.cells & ~state.theirs());
    return {left >= 4 ? loss_in(4) : kDraw,
            std::min(may_win ? win_in(3) : kDraw, this->best_against_follow_up(state))};
  }

  /// The moves after which they cannot win at once.
  Bits non_losing(const State& state) const {
    Bits open = this->playable(state);
    if (const Bits blocks = open & state.their_threats) open = blocks & (blocks - 1) ? 0 : blocks;
    return open & ~(state.their_threats >> 1);
  }

  /// One side's stones, and a mark above each column: unique, and the same in a mirror.
  std::uint64_t key_of(Bits stones, Bits taken) const {
    const Bits marked = stones | (taken + shape.bottom);
    return this->to_key(std::min(marked, this->mirror(marked)));
  }
};

}  // namespace bestmove::connect4
