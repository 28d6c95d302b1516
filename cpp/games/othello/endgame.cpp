#include "games/othello/endgame.hpp"

#include <algorithm>

namespace bestmove::othello {
namespace {

/// Below every margin.
constexpr int kNoMove = -kSquares - 1;

/// From this many empty squares, sorting the moves saves more than it costs.
constexpr int kSortedEmpties = 5;

/// The squares whose whole line is filled, so that nothing can be flipped along it.
Axes full_lines(Bitboard empty) {
  Axes ahead = on_each_axis(empty);
  Axes behind = ahead;
  Axes open_ahead = kInner;
  Axes open_behind = kInner;
  for (const unsigned steps : {1u, 2u, 4u}) {
    ahead = ahead | (open_ahead & forward(ahead, steps));
    behind = behind | (open_behind & backward(behind, steps));
    open_ahead = open_ahead & forward(open_ahead, steps);
    open_behind = open_behind & backward(open_behind, steps);
  }
  return ~(ahead | behind);
}

/// Some of the `discs` that can never be flipped: on every axis they are at the board's edge, in a
/// full line, or next to another such disc.
Bitboard stable_discs(Bitboard discs, Bitboard empty) {
  const Axes exposed = kInner & ~full_lines(empty);
  Bitboard stable = 0;
  while (true) {
    const Axes anchors = on_each_axis(stable);
    const Bitboard grown = discs & ~on_any_axis(exposed & ~(forward(anchors) | backward(anchors)));
    if (grown == stable) return stable;
    stable = grown;
  }
}

constexpr auto kQuadrantOf = [] {
  std::array<Bitboard, kSquares> quadrants{};
  for (int square = 0; square < kSquares; ++square) {
    quadrants[square] = kQuadrants[square / 32 * 2 + square % 8 / 4];
  }
  return quadrants;
}();

/// A fail-soft null-window search, unrolled by the number of empty squares.
class LastEmpties {
 public:
  explicit LastEmpties(Counts& counts) : counts_(counts) {}

  template <int Empties>
  int solve_up_to(Board board, int goal) {
    if constexpr (Empties == 0) {
      return game_over(board);
    } else {
      if (board.empties() < Empties) return solve_up_to<Empties - 1>(board, goal);
      return solve<Empties>(board, goal, odd_quadrants(board.empty()));
    }
  }

 private:
  template <int Empties>
  int solve(Board board, int goal, Bitboard odd) {
    if constexpr (Empties == 1) {
      return last_square(board, goal);
    } else {
      if constexpr (Empties >= 3) {
        if (const int ceiling = margin_ceiling(board, goal); ceiling < goal) {
          ++counts_.leaves;
          return ceiling;
        }
      }
      if (const Bitboard moves = board.moves()) return best_of<Empties>(moves, board, goal, odd);
      const Board passed = board.after_pass();
      const Bitboard replies = passed.moves();
      if (!replies) return game_over(board);
      ++counts_.nodes;
      return -best_of<Empties>(replies, passed, 1 - goal, odd);
    }
  }

  template <int Empties>
  int best_of(Bitboard moves, Board board, int goal, Bitboard odd) {
    if constexpr (Empties >= kSortedEmpties) {
      if (without_first(moves)) return fastest_first<Empties>(moves, board, goal, odd);
    }
    int best = kNoMove;
    do {
      const int square = first(moves & odd ? moves & odd : moves);
      moves ^= bit(square);
      best = std::max(best, score_of<Empties>(square, board.after(square), goal, odd));
    } while (best < goal && moves);
    counts_.cutoffs += moves != 0;
    return best;
  }

  template <int Empties>
  int fastest_first(Bitboard moves, Board board, int goal, Bitboard odd) {
    // A rank holds a move's cost above its square, so the least rank names the next move.
    Board children[kSquares];
    int ranks[Empties];
    int left = 0;
    for (; moves; moves = without_first(moves)) {
      const int square = first(moves);
      children[square] = board.after(square);
      const int cost = 4 * freedom(children[square].moves()) + 3 * !(kCorners & bit(square)) +
                       !(odd & bit(square));
      ranks[left++] = cost * kSquares + square;
    }
    int best = kNoMove;
    do {
      int next = ranks[--left];
      for (int i = 0; i < left; ++i) {
        const int other = ranks[i];
        ranks[i] = std::max(other, next);
        next = std::min(other, next);
      }
      const int square = next & (kSquares - 1);
      best = std::max(best, score_of<Empties>(square, children[square], goal, odd));
    } while (best < goal && left);
    counts_.cutoffs += left != 0;
    return best;
  }

  template <int Empties>
  int score_of(int square, Board child, int goal, Bitboard odd) {
    ++counts_.nodes;
    return -solve<Empties - 1>(child, 1 - goal, odd ^ kQuadrantOf[square]);
  }

  int last_square(Board board, int goal) {
    ++counts_.leaves;
    const int square = first(board.empty());
    const int lead = 2 * count(board.mover) - (kSquares - 1);
    if (const Bitboard won = board.flips(square)) return lead + 1 + 2 * count(won);
    const int if_unplayed = lead > 0 ? lead + 1 : lead - 1;
    if (if_unplayed < goal) return if_unplayed;
    const Bitboard lost = board.after_pass().flips(square);
    return lost ? lead - 1 - 2 * count(lost) : if_unplayed;
  }

  int game_over(Board board) {
    ++counts_.leaves;
    return board.final_margin();
  }

  Counts& counts_;
};

}  // namespace

int solve_last_empties(Board board, int goal, Counts& counts) {
  return LastEmpties(counts).solve_up_to<kShallowEmpties>(board, goal);
}

int margin_ceiling(Board board, int goal) {
  // Some discs are nearly always loose, and more of them the emptier the board is.
  const int likely_stable = count(board.opponent) - board.empties();
  if (kSquares - 2 * likely_stable >= goal) return kSquares;
  return kSquares - 2 * count(stable_discs(board.opponent, board.empty()));
}

}  // namespace bestmove::othello
