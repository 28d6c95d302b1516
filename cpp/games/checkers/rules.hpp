// The moves of English checkers.
#pragma once

#include "common/fixed_list.hpp"
#include "games/checkers/board.hpp"

namespace bestmove::checkers {

/// A bound for any placing of any pieces. The board has 49 steps. Jumps keep to one of four
/// lattices of 8 squares, and trying every placing on a lattice gives at most 17 paths.
inline constexpr std::size_t kMaxMoves = 4 * 17;

/// A step's code is its square and direction. A jump's is its place in the move list, which
/// tells apart two paths with the same ends.
inline constexpr int kStepCodes = kBitCount * 4;
inline constexpr int kMoveCodes = kStepCodes + kMaxMoves;

struct Move {
  std::uint32_t taken;  // the last rows cannot be jumped over, so the low bits are enough
  std::uint32_t hops;   // a jump's directions, two bits each, the last one lowest
  std::uint8_t from;
  std::uint8_t to;
  std::uint16_t code;

  bool operator==(const Move&) const = default;
};

using Moves = FixedList<Move, kMaxMoves>;

/// Appends every way to finish the jump `so_far`. A man that reaches the far row has no square
/// ahead, so crowning ends his move.
inline void finish_jump(const Board& board, Move so_far, Moves& moves) {
  const bool king = board.kings & only(so_far.from);
  const Squares victims = board.pieces[1 - board.mover] & ~Squares{so_far.taken};
  const Squares landings = board.empty() | only(so_far.from);
  bool finished = true;
  for (int direction = 0; direction < 4; ++direction) {
    const Squares victim = stepped(only(so_far.to), direction) & victims;
    if (!(stepped(victim, direction) & landings)) continue;
    if (!king && !is_forward(board.mover, direction)) continue;
    Move longer = so_far;
    longer.taken |= static_cast<std::uint32_t>(victim);
    longer.hops = so_far.hops << 2 | direction;
    longer.to += 2 * kShifts[direction];
    finish_jump(board, longer, moves);
    finished = false;
  }
  if (!finished) return;
  so_far.code = static_cast<std::uint16_t>(kStepCodes + moves.size());
  moves.push_back(so_far);
}

inline void add_jumps(const Board& board, Moves& moves) {
  for (Squares rest = board.jumpers(board.mover); rest; rest &= rest - 1) {
    const auto from = static_cast<std::uint8_t>(std::countr_zero(rest));
    finish_jump(board, {.taken = 0, .hops = 0, .from = from, .to = from, .code = 0}, moves);
  }
}

inline void add_steps(const Board& board, Moves& moves) {
  for (int direction = 0; direction < 4; ++direction) {
    for (Squares rest = board.steppers(board.mover, direction); rest; rest &= rest - 1) {
      const int from = std::countr_zero(rest);
      const int code = from * 4 + direction;
      moves.push_back({.taken = 0,
                       .hops = 0,
                       .from = static_cast<std::uint8_t>(from),
                       .to = static_cast<std::uint8_t>(from + kShifts[direction]),
                       .code = static_cast<std::uint16_t>(code)});
    }
  }
}

inline void add_moves(const Board& board, Moves& moves) {
  if (board.jumpers(board.mover)) {
    add_jumps(board, moves);
  } else {
    add_steps(board, moves);
  }
}

inline int count_steps(const Board& board) {
  int steps = 0;
  for (int direction = 0; direction < 4; ++direction) {
    steps += std::popcount(board.steppers(board.mover, direction));
  }
  return steps;
}

inline bool can_move(const Board& board) {
  Squares free = 0;
  for (int direction = 0; direction < 4; ++direction)
    free |= board.steppers(board.mover, direction);
  return free || board.jumpers(board.mover);
}

inline Board after(Board board, Move move) {
  const int side = board.mover;
  const Squares ends = only(move.from) ^ only(move.to);  // none, for a jump in a circle
  const bool king = board.kings & only(move.from);
  board.pieces[side] ^= ends;
  board.pieces[1 - side] ^= move.taken;
  board.kings ^= king ? ends : only(move.to) & kCrowningRow[side];
  board.kings &= ~Squares{move.taken};
  board.mover = 1 - side;
  board.reversible_plies = king && !move.taken ? board.reversible_plies + 1 : 0;
  return board;
}

}  // namespace bestmove::checkers
