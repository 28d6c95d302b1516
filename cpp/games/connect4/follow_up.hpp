// What the side to move can achieve at best, if the opponent only ever answers it.
//
// Pair each column's empty cells from the top down. Whenever I take the lower cell of a pair, they
// take the upper one. A column with an odd number of empty cells has its lowest left over; if I
// take one of those, they take another. So they get every upper cell, and if I cannot make four
// with all the rest, I cannot win.
//
// That needs an even number of empty cells. With an odd number it still works if they have a threat
// on a lower row: the game ends there at the latest, so that column is paired from the threat down,
// and the odd number of cells above it never comes into play.
#pragma once

#include <algorithm>

#include "games/connect4/rules.hpp"

namespace bestmove::connect4 {

template <class Board>
class FollowUp : public Rules<Board> {
  using Base = Rules<Board>;

 public:
  using Base::Base;
  using Base::shape;
  using typename Base::Bits;
  using typename Base::State;

 protected:
  /// An upper bound on the score.
  Score best_against_follow_up(const State& state) const {
    if (this->moves_left(state) % 2 == 0) return best_if_they_get(state, shape.upper_rows);
    Score best = kWin;
    Bits threats = state.their_threats & ~shape.upper_rows & ~this->playable(state);
    for (; threats; threats &= threats - 1) {
      const Bits column = shape.column(shape.column_of(lowest(threats)));
      best = std::min(best, best_if_they_get(state, shape.upper_rows ^ column));
    }
    return best;
  }

 private:
  Score best_if_they_get(const State& state, Bits upper_cells) const {
    const Bits claimed = upper_cells & ~state.taken & ~this->playable(state);
    const Bits in_play = up_to_lowest(state.their_threats & claimed) & ~state.taken;
    if (this->has_four(state.mine | (in_play & ~claimed))) return kWin;
    if (!this->has_four(state.theirs() | (in_play & claimed))) return kDraw;
    return loss_in(count(in_play));
  }

  /// Each column up to and including its lowest mark, or all of it if it has none.
  Bits up_to_lowest(Bits marks) const {
    marks |= shape.bottom << shape.height;
    return (marks ^ (marks - shape.bottom)) & shape.cells;
  }
};

}  // namespace bestmove::connect4
