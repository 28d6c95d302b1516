#include "games/othello/endgame.hpp"

#include <algorithm>

#include "games/othello/last_square.hpp"
#include "games/othello/stability.hpp"

namespace bestmove::othello {
namespace {

/// Below every margin.
constexpr int kNoMove = -kSquares - 1;

// From these numbers of empty squares, each step saves more than it costs.
constexpr int kBoundedEmpties = 4;  // finding stable discs
constexpr int kSortedEmpties = 6;   // sorting the moves, and storing the result
constexpr int kHintedEmpties = 10;  // sorting them by the prover's hints

constexpr auto kQuadrantOf = [] {
  std::array<Bitboard, kSquares> quadrants{};
  for (int square = 0; square < kSquares; ++square) {
    quadrants[square] = kQuadrants[square / 32 * 2 + square % 8 / 4];
  }
  return quadrants;
}();

/// Removes the first of `moves` that is in an `odd` quadrant, or else the first.
inline int take_by_parity(Bitboard& moves, Bitboard odd) {
  const int square = first(moves & (odd | -Bitboard{!(moves & odd)}));
  moves ^= bit(square);
  return square;
}

/// The hint of the move on `square`, which leaves `replies` in `child`.
template <int Empties>
[[gnu::always_inline]] inline int hint(int square, Board child, Bitboard replies, Bitboard odd) {
  if (Empties >= kHintedEmpties) return mobility_hint(child, replies) + square_hint(square, odd);
  return count(child.opponent & kEdges) + 2 * (kCorners >> square & 1) + 4 * (odd >> square & 1) -
         10 * count(replies) - 6 * count(replies & kCorners);
}

/// A fail-soft null-window search, unrolled by the number of empty squares. Its time goes to
/// branches that the processor cannot predict, so it would rather do needless work than branch.
class LastEmpties {
 public:
  explicit LastEmpties(ShallowTable& table) : table_(table) {}

  Counts counts() const { return Counts{.nodes = last_moves_, .leaves = last_moves_} += counts_; }

  template <int Empties>
  int solve_up_to(Board board, int goal) {
    if constexpr (Empties == 1) {
      return leaf(board.empty() ? last_margin(board, first(board.empty())) : board.final_margin());
    } else {
      if (board.empties() < Empties) return solve_up_to<Empties - 1>(board, goal);
      return solve<Empties>(board, goal, odd_quadrants(board.empty()), board.moves());
    }
  }

 private:
  /// With four empty squares or fewer, it tries each, and needs no `moves`.
  template <int Empties>
  [[gnu::always_inline]] int solve(const Board& board, int goal, Bitboard odd, Bitboard moves = 0) {
    if constexpr (Empties >= kBoundedEmpties) {
      stable_[Empties] = stable_[Empties + 1];
      if (may_be_capped(board, Empties, goal)) {
        const Bitboard stable = stable_discs(board, stable_[Empties], Empties > 4 ? 6 : 4);
        if (ceiling(stable) < goal) return leaf(ceiling(stable));
        stable_[Empties] |= stable;
      }
    }
    if (Empties > 4 && !moves) [[unlikely]] {
      return pass<Empties>(board.after_pass(), goal, odd);
    }
    if constexpr (Empties >= kSortedEmpties) {
      const std::uint64_t key = board.key();
      if (const auto score = table_.settle(key, goal)) {
        ++counts_.table_hits;
        return *score;
      }
      const int score = fastest_first<Empties>(board, goal, odd, moves);
      table_.store(key, score, goal);
      return score;
    }
    if (Empties == 5) return best_of_five(board, goal, odd, moves);
    if (Empties == 4) return best_of_four(board, goal, odd);
    if (Empties == 3) return best_of_three(board.mover, board.opponent, goal, odd);
    return best_of_two(board.wide(), first(board.empty()), first(without_first(board.empty())));
  }

  /// The score of a side that has no move, given the board after its pass.
  template <int Empties>
  [[gnu::noinline]] int pass(Board passed, int goal, Bitboard odd) {
    const Bitboard replies = passed.moves();
    if (!replies) return leaf(-passed.final_margin());
    ++counts_.nodes;
    return -solve<Empties>(passed, 1 - goal, odd, replies);
  }

  /// It tries both squares, whatever the goal.
  [[gnu::always_inline]] int best_of_two(const WideBoard& wide, std::size_t a, std::size_t b) {
    const Board board{wide.mover[0], wide.opponent[0]};
    const Bitboard by_a = on_any_axis(wide.flips(a)), by_b = on_any_axis(wide.flips(b));
    last_moves_ += (by_a != 0) + (by_b != 0);
    const int best = std::max(choose(by_a != 0, -last_margin(board.after(a, by_a), b), kNoMove),
                              choose(by_b != 0, -last_margin(board.after(b, by_b), a), kNoMove));
    if (best == kNoMove) [[unlikely]] {
      return pass<2>(board.after_pass(), 0, 0);
    }
    return best;
  }

  /// The sides come apart, since GCC moves a Board to a vector register by a slow way.
  [[gnu::noinline]] int best_of_three(Bitboard mover, Bitboard opponent, int goal, Bitboard odd) {
    const Board board{mover, opponent};
    const std::size_t a = first(board.empty() & odd);
    const Bitboard rest = board.empty() ^ bit(a);
    const std::size_t b = first(rest), c = first(without_first(rest));
    const std::size_t squares[]{a, b, c, a, b};
    const WideBoard wide = board.wide();
    const Axes flips[]{shared(wide.flips(a)), shared(wide.flips(b)), shared(wide.flips(c))};
    Bitboard legal = (flips[0][0] != 0) + 2 * (flips[1][0] != 0) + 4 * (flips[2][0] != 0);
    if (!legal) [[unlikely]] {
      return pass<3>(board.after_pass(), goal, odd);
    }
    return best_of(legal, goal, [&]() __attribute__((always_inline)) {
      const int i = first(legal);
      legal = without_first(legal);
      return best_of_two(wide.after(squares[i], flips[i]), squares[i + 1], squares[i + 2]);
    });
  }

  [[gnu::noinline]] int best_of_four(const Board& board, int goal, Bitboard odd) {
    Bitboard flips[kSquares];
    Bitboard moves = 0, empty = board.empty();
    for (int i = 0; i < 4; ++i, empty = without_first(empty)) {
      const int square = first(empty);
      flips[square] = board.flips(square);
      moves |= Bitboard{flips[square] != 0} << square;
    }
    if (!moves) [[unlikely]] {
      return pass<4>(board.after_pass(), goal, odd);
    }
    return best_of(moves, goal, [&]() __attribute__((always_inline)) {
      const int square = take_by_parity(moves, odd);
      return solve<3>(board.after(square, flips[square]), 1 - goal, odd ^ kQuadrantOf[square]);
    });
  }

  [[gnu::noinline]] int best_of_five(const Board& board, int goal, Bitboard odd, Bitboard moves) {
    return best_of(moves, goal, [&]() __attribute__((always_inline)) {
      const int square = take_by_parity(moves, odd);
      return solve<4>(board.after(square), 1 - goal, odd ^ kQuadrantOf[square]);
    });
  }

  /// `try_next` takes a move from `moves`, and gives its score for the other side.
  [[gnu::always_inline]] int best_of(const Bitboard& moves, int goal, const auto& try_next) {
    int best = kNoMove;
    do {
      ++counts_.nodes;
      best = std::max(best, -try_next());
    } while ((best < goal) & (moves != 0));
    counts_.cutoffs += moves != 0;
    return best;
  }

  template <int Empties>
  [[gnu::noinline]] int fastest_first(const Board& board, int goal, Bitboard odd, Bitboard moves) {
    Board children[kSquares];
    Bitboard replies[kSquares];
    // A rank holds a move's cost above its square, so the least rank names the next move.
    constexpr int kAboveHints = 1 << 16;
    std::array<unsigned, Empties> ranks;
    ranks.fill(~0u);
    unsigned least = ~0u;
    int left = 0;
    const WideBoard wide = board.wide();
    do {
      const int square = first(moves);
      const Axes flips = shared(wide.flips(square));
      children[square] = board.after(square, flips[0]);
      replies[square] = wide.after(square, flips).targets() & (board.empty() ^ bit(square));
      if constexpr (Empties > kSortedEmpties) {
        // An enhanced transposition cutoff.
        const auto known = table_.settle(children[square].key(), 1 - goal);
        if (known && -*known >= goal) {
          counts_ += {.nodes = 1, .cutoffs = left > 0 || without_first(moves), .table_hits = 1};
          return -*known;
        }
      }
      const int cost = kAboveHints - hint<Empties>(square, children[square], replies[square], odd);
      least = std::min(least, ranks[left++] = cost * kSquares + square);
    } while ((moves = without_first(moves)));

    int best = kNoMove;
    while (true) {
      const int square = least % kSquares;
      ++counts_.nodes;
      best = std::max(best, -solve<Empties - 1>(children[square], 1 - goal,
                                                odd ^ kQuadrantOf[square], replies[square]));
      if ((best >= goal) | (--left == 0)) break;
      unsigned step = ~0u;  // The ranks that have been tried wrap round.
      for (const unsigned rank : ranks) step = std::min(step, rank - least - 1);
      least += step + 1;
    }
    counts_.cutoffs += left > 0;
    return best;
  }

  int leaf(int score) {
    ++counts_.leaves;
    return score;
  }

  ShallowTable& table_;
  Counts counts_;
  std::uint64_t last_moves_ = 0;  // each is a node and a leaf
  /// Both sides' stable discs on the way to the present board, by the number of empty squares.
  Bitboard stable_[kShallowEmpties + 2]{};
};

}  // namespace

int solve_last_empties(Board board, int goal, Counts& counts, ShallowTable& table) {
  LastEmpties search(table);
  const int margin = search.solve_up_to<kShallowEmpties>(board, goal);
  counts += search.counts();
  return margin;
}

}  // namespace bestmove::othello
