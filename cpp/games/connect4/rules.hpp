// The rules of Connect Four, on any board.
#pragma once

#include <optional>

#include "game/game.hpp"
#include "games/connect4/board.hpp"

namespace bestmove::connect4 {

template <class Board>
class Rules : public Board {
 public:
  using Bits = typename Board::Bits;
  using Board::any_direction;
  using Board::Board;
  using Board::shape;

  /// "My" is the side to move. A threat is an empty cell that would complete four.
  struct State {
    Bits mine;
    Bits taken;
    Bits my_threats;
    Bits their_threats;
    int stones;
    bool lost;

    Bits theirs() const { return mine ^ taken; }
  };

  /// The cell that the stone lands on.
  using Move = Bits;
  static constexpr std::size_t max_moves = 9;
  using Moves = List<Move, max_moves>;

  void moves(const State& state, Moves& list) const { append(playable(state), list); }
  int count_moves(const State& state) const { return count(playable(state)); }

  State play(const State& state, Move move) const {
    const Bits taken = state.taken | move;
    return {.mine = state.theirs(),
            .taken = taken,
            .my_threats = state.their_threats & ~move,
            .their_threats = threats(state.mine | move, taken),
            .stones = state.stones + 1,
            .lost = (move & state.my_threats) != 0};
  }

  static int to_move(const State& state) { return state.stones & 1; }
  int moves_left(const State& state) const { return shape.width * shape.height - state.stones; }

  std::optional<Score> outcome(const State& state) const {
    if (state.lost) return kLoss;
    if (moves_left(state) == 0) return kDraw;
    return std::nullopt;
  }

  /// The lines of four through my stones, less those through theirs.
  Score plain_estimate(const State& state) const {
    return shape.lines_through(state.mine) - shape.lines_through(state.theirs());
  }

  /// Pons's score: 1 for a win with the last stone, and 1 more for each stone to spare.
  double value(const State& state, Score score) const {
    if (!is_decisive(score)) return static_cast<double>(score) / 1000;
    const int winners_stones = (state.stones + distance(score) + 1) / 2;
    const int spare = (shape.width * shape.height + 1) / 2 + 1 - winners_stones;
    return is_win(score) ? spare : -spare;
  }

 protected:
  Bits playable(const State& state) const { return (state.taken + shape.bottom) & shape.cells; }

  /// The moves after which they cannot win at once.
  Bits non_losing(const State& state) const {
    Bits open = playable(state);
    if (const Bits blocks = open & state.their_threats) open = blocks & (blocks - 1) ? 0 : blocks;
    return open & ~(state.their_threats >> 1);
  }

  static void append(Bits cells, Moves& list) {
    for (; cells; cells &= cells - 1) list.push_back(lowest(cells));
  }

  Bits threats(Bits stones, Bits taken) const {
    const Bits completing = any_direction([&](auto step) {
      const auto before = stones << step;
      const auto after = stones >> step;
      const auto two_before = before & before << step;
      const auto two_after = after & after >> step;
      return (two_before & (before << 2 * step | after)) |
             (two_after & (after >> 2 * step | before));
    });
    return completing & shape.cells & ~taken;
  }

  bool has_four(Bits stones) const {
    return any_direction([&](auto step) {
      const auto pairs = stones & stones >> step;
      return pairs & pairs >> 2 * step;
    });
  }
};

}  // namespace bestmove::connect4
