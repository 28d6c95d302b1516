// What the search is told about Connect Four beyond its rules.
#pragma once

#include <algorithm>

#include "games/connect4/rules.hpp"

namespace bestmove::connect4 {

template <class Board>
class Strategy : public Rules<Board> {
  using Base = Rules<Board>;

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
    if (this->playable(state) & state.my_threats) return {win_in(1), win_in(1)};
    if (!non_losing(state)) return {loss_in(2), loss_in(2)};
    const int left = this->moves_left(state);
    return {left >= 4 ? loss_in(4) : kDraw, left >= 3 ? win_in(3) : kDraw};
  }

  int order_hint(const State& state, Move move) const {
    return 2048 * count(this->threats(state.mine | move, state.taken | move)) +
           256 * shape.lines_through(move);
  }

  int child_hint(const State&, Move move, const State& child) const {
    return 64 * count(child.their_threats) + shape.lines_through(move);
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
