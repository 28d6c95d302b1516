#include "games/othello/endgame.hpp"

#include <algorithm>

#include "games/othello/last_square.hpp"

namespace bestmove::othello {
namespace {

/// Below every margin.
constexpr int kNoMove = -kSquares - 1;

/// From these numbers of empty squares, finding stable discs and sorting the moves save more than
/// they cost.
constexpr int kBoundedEmpties = 4;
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

/// Some discs are nearly always loose, and more of them the emptier the board is.
[[gnu::always_inline]] inline int ceiling_if_low(Board board, int empties, int goal) {
  const int likely_stable = count(board.opponent) - 3 * empties / 2;
  if (kSquares - 2 * likely_stable >= goal) return kSquares;
  return kSquares - 2 * count(stable_discs(board.opponent, board.empty()));
}

/// A fail-soft null-window search, unrolled by the number of empty squares. Its time goes to
/// branches that the processor cannot predict, so it would rather do needless work than branch.
class LastEmpties {
 public:
  const Counts& counts() const { return counts_; }

  template <int Empties>
  int solve_up_to(Board board, int goal) {
    if constexpr (Empties == 1) {
      ++counts_.leaves;
      return board.empty() ? last_margin(board, first(board.empty())) : board.final_margin();
    } else {
      if (board.empties() < Empties) return solve_up_to<Empties - 1>(board, goal);
      return solve<Empties>(board, board.moves(), goal, odd_quadrants(board.empty()));
    }
  }

 private:
  template <int Empties>
  [[gnu::always_inline]] int solve(Board board, Bitboard moves, int goal, Bitboard odd) {
    if constexpr (Empties == 2) {
      if (const int best = best_of_two(board); best != kNoMove) return best;
      const int reply = best_of_two(board.after_pass());
      if (reply == kNoMove) return game_over(board);
      ++counts_.nodes;
      return -reply;
    } else {
      if constexpr (Empties >= kBoundedEmpties) {
        if (const int ceiling = ceiling_if_low(board, Empties, goal); ceiling < goal) {
          ++counts_.leaves;
          return ceiling;
        }
      }
      if (moves) return best_of<Empties>(moves, board, goal, odd);
      const Board passed = board.after_pass();
      const Bitboard replies = passed.moves();
      if (!replies) return game_over(board);
      ++counts_.nodes;
      return -best_of<Empties>(replies, passed, 1 - goal, odd);
    }
  }

  /// With two empty squares, it tries both, whatever the goal.
  [[gnu::always_inline]] int best_of_two(Board board) {
    const auto score = [&](int square, int last) __attribute__((always_inline)) {
      const Bitboard flips = board.flips(square);
      counts_.nodes += flips != 0;
      counts_.leaves += flips != 0;
      return choose(flips != 0, -last_margin(board.after(square, flips), last), kNoMove);
    };
    const int one = first(board.empty()), other = first(without_first(board.empty()));
    return std::max(score(one, other), score(other, one));
  }

  template <int Empties>
  [[gnu::noinline]] int best_of(Bitboard moves, Board board, int goal, Bitboard odd) {
    if constexpr (Empties >= kSortedEmpties) {
      if (without_first(moves)) return fastest_first<Empties>(moves, board, goal, odd);
    }
    int best = kNoMove;
    do {
      const int square = first(moves & odd ? moves & odd : moves);
      moves ^= bit(square);
      const Board child = board.after(square);
      best = std::max(best, score_of<Empties>(square, child, child.moves(), goal, odd));
    } while ((best < goal) & (moves != 0));
    counts_.cutoffs += moves != 0;
    return best;
  }

  template <int Empties>
  [[gnu::always_inline]] int fastest_first(Bitboard moves, Board board, int goal, Bitboard odd) {
    // A rank holds a move's cost above its square, so the least rank names the next move.
    Board children[kSquares];
    Bitboard replies[kSquares];
    std::array<unsigned, Empties> ranks;
    ranks.fill(~0u);
    int left = 0;
    for (; moves; moves = without_first(moves)) {
      const int square = first(moves);
      children[square] = board.after(square);
      replies[square] = children[square].moves();
      const int cost =
          4 * freedom(replies[square]) + 3 * !(kCorners & bit(square)) + !(odd & bit(square));
      ranks[left++] = cost * kSquares + square;
    }
    int best = kNoMove;
    unsigned untried = 0;  // Lower ranks wrap round when this is taken from them.
    do {
      unsigned step = ~0u;
      for (const unsigned rank : ranks) step = std::min(step, rank - untried);
      const int square = (untried + step) % kSquares;
      untried += step + 1;
      best =
          std::max(best, score_of<Empties>(square, children[square], replies[square], goal, odd));
    } while ((best < goal) & (--left > 0));
    counts_.cutoffs += left > 0;
    return best;
  }

  template <int Empties>
  [[gnu::always_inline]] int score_of(int square, Board child, Bitboard replies, int goal,
                                      Bitboard odd) {
    ++counts_.nodes;
    return -solve<Empties - 1>(child, replies, 1 - goal, odd ^ kQuadrantOf[square]);
  }

  int game_over(Board board) {
    ++counts_.leaves;
    return board.final_margin();
  }

  Counts counts_;
};

}  // namespace

int solve_last_empties(Board board, int goal, Counts& counts) {
  LastEmpties search;
  const int margin = search.solve_up_to<kShallowEmpties>(board, goal);
  counts += search.counts();
  return margin;
}

int margin_ceiling(Board board, int goal) { return ceiling_if_low(board, board.empties(), goal); }

}  // namespace bestmove::othello
