// Wins within a few plies. So near the horizon, the table and the ordering of moves would cost more
// than they save.
#pragma once

#include <algorithm>

#include "games/connect4/follow_up.hpp"

namespace bestmove::connect4 {

template <class Board>
class ShortWins : public FollowUp<Board> {
  using Base = FollowUp<Board>;

 public:
  using Base::Base;
  using Base::shape;
  using typename Base::Bits;
  using typename Base::State;

  /// The last two plies are seen without playing them, and a board has at most nine columns.
  static std::uint64_t shallow_nodes(const State&) { return 9 + 9 * 9 + 9 * 9 * 9; }

  bool is_shallow(const State& state, Score goal) const { return horizon(state, goal) <= kPlies; }

  Score solve_shallow(const State& state, Score goal, Counts& counts, auto& /*table*/) const {
    const int plies = horizon(state, goal);
    const bool attacks = goal > kDraw;
    const int end = attacks ? win_within(state, plies, counts) : loss_within(state, plies, counts);
    if (end == kNever && plies + 2 > this->moves_left(state)) return kDraw;
    const Score attackers = win_in(end == kNever ? plies + 2 : end);
    return attacks ? attackers : -attackers;
  }

 private:
  static constexpr int kPlies = 5;
  static constexpr int kNever = 0;

  /// The last ply on which a four would decide whether the score reaches `goal`: one of the mover's
  /// if the goal is a win, and else one of the opponent's.
  int horizon(const State& state, Score goal) const {
    const int left = this->moves_left(state);
    if (goal > kDraw) return (std::min(is_win(goal) ? distance(goal) : left, left) - 1) | 1;
    return std::min(is_loss(goal) ? distance(goal) - 1 : left, left) & ~1;
  }

  // In both of these, the mover cannot win at once. They return the length of the game by the
  // first winning strategy that they find.

  int win_within(const State& state, int plies, Counts& counts) const {
    Bits moves = plies >= 3 ? this->non_losing(state) : 0;
    if (plies < 5) moves &= may_win_in_three(state);
    counts.leaves += !moves;
    for (; moves; moves &= moves - 1) {
      ++counts.nodes;
      const int end = loss_within(this->play(state, lowest(moves)), plies - 1, counts);
      if (end != kNever) return end + 1;
    }
    return kNever;
  }

  int loss_within(const State& state, int plies, Counts& counts) const {
    Bits moves = this->non_losing(state);
    counts.leaves += !moves || plies < 4;
    if (plies < 4) return moves ? kNever : 2;
    int longest = 2;
    for (; moves; moves &= moves - 1) {
      ++counts.nodes;
      const int end = win_within(this->play(state, lowest(moves)), plies - 1, counts);
      if (end == kNever) return kNever;
      longest = std::max(longest, end + 1);
    }
    return longest;
  }

  /// A win in three takes a new threat, or a stone under an old one. Or else it leaves them nothing
  /// to play but cells under old threats.
  Bits may_win_in_three(const State& state) const {
    const Bits under_threats = state.my_threats >> 1;
    if (count(Bits{this->playable(state) & ~under_threats}) <= 1) return shape.cells;
    return under_threats | in_lines_with_two(state.mine, shape.cells & ~state.theirs());
  }

  /// The cells of each line of four that lies within `room`, and has two or more of `stones`.
  Bits in_lines_with_two(Bits stones, Bits room) const {
    return this->any_direction([&](auto step) {
      const auto open = room & room >> step;
      const auto both = stones & stones >> step;
      const auto either = stones | stones >> step;
      const auto has_two = both | both >> 2 * step | (either & either >> 2 * step);
      const auto starts = open & open >> 2 * step & has_two;
      const auto halves = starts | starts << step;
      return halves | halves << 2 * step;
    });
  }
};

}  // namespace bestmove::connect4
