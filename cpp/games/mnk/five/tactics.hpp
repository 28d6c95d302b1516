// What the patterns prove without a search: which moves need trying, and bounds on the score.
#pragma once

#include <algorithm>

#include "common/fixed_list.hpp"
#include "game/score.hpp"
#include "games/mnk/five/board.hpp"

namespace bestmove::mnk::five {

using Cells = FixedList<Cell, kMaxCells>;

inline BothThreats ours(const Board& board, int threats) { return by_side(board.mover(), threats); }
inline BothThreats theirs(const Board& board, int threats) {
  return by_side(1 - board.mover(), threats);
}

inline void add_empty_cells(const Board& board, Cells& cells) {
  for (Cell cell = 0; cell < board.shape().cells(); ++cell) {
    if (board.stars(cell) || board.is_empty(cell)) cells.push_back(cell);
  }
}

inline void add_offers(const Board& board, BothThreats threats, Cells& cells) {
  board.for_each_offer(threats, [&](int cell) { cells.push_back(static_cast<Cell>(cell)); });
}

/// Appends a win, else a block, else a fork, which wins in three plies. Tells whether it found one.
inline bool add_only_move(const Board& board, Cells& moves) {
  for (const auto threat : {ours(board, kWins), theirs(board, kWins), ours(board, kForks)}) {
    if (!board.offers(threat)) continue;
    Cells cells;
    add_offers(board, threat, cells);
    moves.push_back(cells[0]);
    return true;
  }
  return false;
}

/// The fork's own cell, and those on which the mover would leave it no fork.
inline Cells spoilers(const Board& board, int fork) {
  const int attacker = 1 - board.mover();
  const Star star = star_of(board.stars(fork), attacker);
  Cells cells;
  cells.push_back(static_cast<Cell>(fork));
  for (int direction = 0; direction < kDirections; ++direction) {
    if (pattern_in(star, direction) < kClosedFour) continue;
    board.for_each_block(fork, attacker, direction, [&](int cell, Pattern left) {
      if (threats_of(combination_of(with_pattern(star, direction, left))) & kForks) return;
      cells.push_back(static_cast<Cell>(cell));
    });
  }
  return cells;
}

/// Appends the moves that spoil all the other side's forks, and the mover's `fours`. Any move but
/// those and the other fours loses in four plies, and none loses sooner.
inline void add_defences(const Board& board, BothThreats fours, Cells& moves) {
  Cells forks;
  add_offers(board, theirs(board, kForks), forks);
  Cells cells = spoilers(board, forks[0]);
  auto last = cells.end();
  for (std::size_t i = 1; i < forks.size(); ++i) {
    const Cells next = spoilers(board, forks[i]);
    last = std::remove_if(cells.begin(), last,
                          [&](Cell cell) { return std::ranges::find(next, cell) == next.end(); });
  }
  std::for_each(cells.begin(), last, [&](Cell cell) {
    if (!board.offers(cell, fours)) moves.push_back(cell);
  });
  add_offers(board, fours, moves);
  if (moves.empty()) moves.push_back(forks[0]);
}

/// Where overlines count, an extra stone never hurts, so a cell with no room for five is no better
/// than any other. Where they do not, a stone can close its own side's line, so all are tried.
inline void add_safe_moves(const Board& board, Cells& moves) {
  if (add_only_move(board, moves)) return;
  if (board.offers(theirs(board, kForks))) return add_defences(board, ours(board, kFour), moves);
  if (!board.shape().overlines) return add_empty_cells(board, moves);
  for_each_cell_where(
      board.end(), [&](int cell) { return board.stars(cell) != 0; },
      [&](int cell) { moves.push_back(static_cast<Cell>(cell)); });
  for (Cell cell = 0; moves.empty(); ++cell) {
    if (board.is_empty(cell)) moves.push_back(cell);
  }
}

/// The Erdős–Selfridge theorem, as in the m,n,k game's `best_hope`.
inline bool may_win(const Board& board, int side) {
  const bool moves_first = side == board.mover();
  const int stones_left = (board.empties() + moves_first) / 2;
  const int enough = moves_first ? 16 : 32;
  int potential = 0;
  board.lanes().for_each_open_line(side, [&](int stones) {
    if (5 - stones <= stones_left) potential += 1 << stones;
    return potential < enough;
  });
  return potential >= enough;
}

inline Bounds score_bounds(const Board& board) {
  const auto exactly = [](Score score) { return Bounds{score, score}; };
  if (board.offers(ours(board, kWins))) return exactly(win_in(1));
  Bounds bounds{loss_in(board.offers(theirs(board, kForks)) ? 4 : 6), win_in(5)};
  if (board.offers(theirs(board, kWins))) {
    int fives = 0;
    board.for_each_offer(theirs(board, kWins), [&](int) { ++fives; });
    if (fives > 1) return exactly(loss_in(2));
    bounds = {loss_in(4), win_in(3)};
  } else if (board.offers(ours(board, kForks))) {
    return exactly(win_in(3));
  } else if (board.offers(ours(board, kDoubleAttack)) && !board.offers(theirs(board, kFour))) {
    // One stone cannot stop both, and there is no four with which to gain time.
    return exactly(win_in(5));
  }
  // Lines seldom run out before half the board is full.
  if (2 * board.empties() < board.shape().cells()) {
    if (!may_win(board, board.mover())) bounds.upper = kDraw;
    if (!may_win(board, 1 - board.mover())) bounds.lower = kDraw;
  }
  return bounds;
}

}  // namespace bestmove::mnk::five
