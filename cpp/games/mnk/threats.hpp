// What must be played at once. A *threat* is a line one stone short (at five in a row, a four), and
// a *fork* is a move that makes threats on two different cells (what an open three allows).
#pragma once

#include <algorithm>
#include <optional>

#include "games/mnk/board.hpp"

namespace bestmove::mnk {

inline bool contains(const Cells& cells, int cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

inline void add_once(Cells& cells, int cell) {
  if (!contains(cells, cell)) cells.push_back(static_cast<Cell>(cell));
}

inline void add_gaps(const Board& board, Line line, Cells& cells) {
  for (int index = 0; index < board.shape().k; ++index) {
    const int cell = board.shape().cell_of(line, index);
    if (board.is_empty(cell)) add_once(cells, cell);
  }
}

/// The empty cells of the lines with this need: 1 gives the wins, and 2 the moves that threaten.
inline Cells gaps(const Board& board, int side, int need) {
  Cells cells;
  board.for_each_line(side, need, [&](Line line) { add_gaps(board, line, cells); });
  return cells;
}

/// `cell` itself, and the cells on which `side` would threaten to win by playing there. It is empty
/// if the move threatens nothing.
inline Cells attack_from(const Board& board, int side, int cell) {
  Cells cells;
  board.for_each_line_through(cell, side, 2, [&](Line line) { add_gaps(board, line, cells); });
  return cells;
}

inline bool threatens(const Board& board, int cell) {
  return board.promise(board.mover(), cell) >= kPromise[2] &&
         !attack_from(board, board.mover(), cell).empty();
}

inline constexpr std::size_t kSmallestFork = 3;  // the move and its two threats

inline Cells forks(const Board& board, int side) {
  Cells cells;
  if (board.open_lines(side, 2) < 2) return cells;
  for (const Cell cell : gaps(board, side, 2)) {
    if (board.promise(side, cell) < 2 * kPromise[2]) continue;
    if (attack_from(board, side, cell).size() >= kSmallestFork) cells.push_back(cell);
  }
  return cells;
}

/// Whether a stone on `cell` leaves `attacker` with at most one threat after playing `fork`.
inline bool spoils(const Board& board, int cell, int attacker, int fork) {
  if (cell == fork) return true;
  const Cells attack = attack_from(board, attacker, fork);
  return attack.size() == kSmallestFork && contains(attack, cell);
}

/// Appends the moves that spoil every one of the other side's forks, and the mover's own threats.
/// Any other move loses in four plies, and no move loses sooner.
inline void add_defences(const Board& board, const Cells& their_forks, Cells& moves) {
  const int attacker = 1 - board.mover();
  for (const Cell cell : attack_from(board, attacker, their_forks[0])) {
    const auto is_spoilt = [&](int fork) { return spoils(board, cell, attacker, fork); };
    if (std::all_of(their_forks.begin(), their_forks.end(), is_spoilt)) moves.push_back(cell);
  }
  for (const Cell cell : gaps(board, board.mover(), 2)) add_once(moves, cell);
  if (moves.empty()) moves.push_back(their_forks[0]);
}

/// A win, else a block, else a fork, which wins in three plies.
inline std::optional<Cell> only_move(const Board& board) {
  const int mover = board.mover();
  for (const int side : {mover, 1 - mover}) {
    if (board.open_lines(side, 1)) return gaps(board, side, 1)[0];
  }
  if (const Cells own = forks(board, mover); !own.empty()) return own[0];
  return std::nullopt;
}

/// Appends the empty cells on open lines. Where overlines count, an extra stone never hurts, so any
/// other cell is no better. Where they do not, a stone can close its own side's line, so all are
/// tried.
inline void add_live_cells(const Board& board, Cells& moves) {
  int dead = 0;
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    if (!board.is_empty(cell)) continue;
    if (board.promise(0, cell) | board.promise(1, cell) || !board.shape().overlines) {
      moves.push_back(static_cast<Cell>(cell));
    } else {
      dead = cell;
    }
  }
  if (moves.empty()) moves.push_back(static_cast<Cell>(dead));
}

inline void add_safe_moves(const Board& board, Cells& moves) {
  if (const auto move = only_move(board)) {
    moves.push_back(*move);
  } else if (const Cells theirs = forks(board, 1 - board.mover()); !theirs.empty()) {
    add_defences(board, theirs, moves);
  } else {
    add_live_cells(board, moves);
  }
}

/// Appends the threats that also build up other lines, and so may lead to another.
inline void add_strong_threats(const Board& board, Cells& moves) {
  if (const auto move = only_move(board)) return moves.push_back(*move);
  for (const Cell cell : gaps(board, board.mover(), 2)) {
    if (board.promise(board.mover(), cell) >= kPromise[2] + 2 * kPromise[3]) moves.push_back(cell);
  }
}

}  // namespace bestmove::mnk
