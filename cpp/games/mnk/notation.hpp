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

/// A board that play could have reached.
Grid read_board(Shape shape, std::string_view text);

Cell read_cell(Shape shape, std::string_view text);

/// Cuts "a1 b2", "a1b2", "1. a1 b2" or a Gomocup record into moves.
std::vector<std::string> split_cells(Shape shape, std::string_view text);

/// A base for game `G`, which has `shape`, `start`, `place` and `holds`.
template <class G, class State>
class StoneNotation : public Marks {
 public:
  State read_position(std::string_view text) {
    const Grid grid = read_board(game().shape(), text);
    note_starter(grid);
    State state = game().start();
    for (int cell = 0; cell < game().shape().cells(); ++cell) {
      if (grid.cells[cell] != '.') game().place(state, cell, grid.cells[cell] == mark(0) ? 0 : 1);
    }
    return state;
  }

  std::string write_position(const State& state) const { return write_grid(grid_of(state)); }

  Diagram diagram(const State& state) const {
    return grid_diagram(grid_of(state).cells, game().shape().width);
  }

  Details details(const State& state) const {
    if (!game().outcome(state)) return {};
    return details_of_end(grid_of(state), game().shape().k, game().shape().overlines);
  }

  bool are_symmetric(const State& one, const State& other) const {
    return are_images(grid_of(one).cells, grid_of(other).cells, game().shape().width);
  }

  Cell read_move(const State& state, std::string_view text) const {
    const Cell cell = read_cell(game().shape(), text);
    if (game().holds(state, cell, 0) || game().holds(state, cell, 1)) {
      throw illegal_move("that cell is taken");
    }
    return cell;
  }

  std::string write_move(const State&, Cell cell) const {
    return cell_name(cell, game().shape().width);
  }

  std::vector<std::string> split_moves(std::string_view text) const {
    return split_cells(game().shape(), text);
  }

  /// Estimates are in thousandths of a win.
  static double value(const State&, Score score) {
    return is_win(score) ? 1 : is_loss(score) ? -1 : static_cast<double>(score) / 1000;
  }

 private:
  const G& game() const { return static_cast<const G&>(*this); }

  Grid grid_of(const State& state) const {
    const Shape shape = game().shape();
    std::string cells(shape.cells(), '.');
    for (int cell = 0; cell < shape.cells(); ++cell) {
      if (game().holds(state, cell, 0)) cells[cell] = mark(0);
      if (game().holds(state, cell, 1)) cells[cell] = mark(1);
    }
    return {shape.width, shape.height, std::move(cells), mark(game().to_move(state))};
  }
};

}  // namespace bestmove::mnk
