// The notation and the unit of value that tic-tac-toe and the m,n,k game share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "game/score.hpp"
#include "games/grid.hpp"
#include "games/mnk/shape.hpp"

namespace bestmove::mnk {

/// The cells of a board that play could have reached, each "X", "O" or ".".
std::string read_cells(Shape shape, std::string_view text);

/// A cell's name is its column's letter and its row's number: a1 is at the top left.
std::string name_of(Shape shape, int cell);
Cell read_cell(Shape shape, std::string_view text);

/// Cuts "a1 b2", "a1b2" or "1. a1 b2" into moves.
std::vector<std::string> split_cells(std::string_view text);

/// A base for game `G`, which has `shape`, `start`, `place` and `holds`.
template <class G, class State>
class StoneNotation {
 public:
  State read_position(std::string_view text) const {
    const std::string cells = read_cells(game().shape(), text);
    State state = game().start();
    for (int cell = 0; cell < game().shape().cells(); ++cell) {
      if (cells[cell] != '.') game().place(state, cell, cells[cell] == 'X' ? 0 : 1);
    }
    return state;
  }

  std::string write_position(const State& state) const {
    std::string cells;
    for (int cell = 0; cell < game().shape().cells(); ++cell) {
      cells += game().holds(state, cell, 0) ? 'X' : game().holds(state, cell, 1) ? 'O' : '.';
    }
    return write_grid(cells, game().shape().width);
  }

  Cell read_move(const State& state, std::string_view text) const {
    const Cell cell = read_cell(game().shape(), text);
    if (game().holds(state, cell, 0) || game().holds(state, cell, 1)) {
      throw illegal_move("that cell is taken");
    }
    return cell;
  }

  std::string write_move(const State&, Cell cell) const { return name_of(game().shape(), cell); }
  static std::vector<std::string> split_moves(std::string_view text) { return split_cells(text); }
  static const char* side_name(int side) { return side == 0 ? "x" : "o"; }

  /// Estimates are in thousandths of a win.
  static double value(const State&, Score score) {
    return is_win(score) ? 1 : is_loss(score) ? -1 : static_cast<double>(score) / 1000;
  }

 private:
  const G& game() const { return static_cast<const G&>(*this); }
};

}  // namespace bestmove::mnk
