#include "games/mnk/notation.hpp"

#include <optional>

#include "common/text.hpp"
#include "game/movetext.hpp"
#include "games/grid.hpp"
#include "games/mnk/psq.hpp"

namespace bestmove::mnk {
namespace {

/// One of the lines with which `mark` has won.
std::optional<Line> winning_line(char mark, Shape shape, const std::string& cells) {
  std::optional<Line> found;
  shape.for_each_line([&](Line line) {
    for (int index = 0; index < shape.k; ++index) {
      if (cells[shape.cell_of(line, index)] != mark) return;
    }
    for (const int steps : {-1, shape.k}) {
      const auto flank = shape.moved(line.first, line.direction, steps);
      if (!shape.overlines && flank && cells[*flank] == mark) return;
    }
    found = line;
  });
  return found;
}

/// The game ends with the first win, so there was none before the line's last stone.
bool won_by_one_move(Line line, Shape shape, const std::string& cells) {
  for (int index = 0; index < shape.k; ++index) {
    std::string before = cells;
    before[shape.cell_of(line, index)] = '.';
    if (!winning_line(cells[line.first], shape, before)) return true;
  }
  return false;
}

void check_winner(Shape shape, const std::string& cells, bool x_moved_last) {
  const auto x = winning_line('X', shape, cells);
  const auto o = winning_line('O', shape, cells);
  if (!x && !o) return;
  const std::string row = std::to_string(shape.k) + " in a row";
  if (x && o) {
    throw invalid_position("There are two winners: X and O both have " + row + ".");
  }
  const std::string winner = x ? "X" : "O";
  if (x_moved_last != x.has_value()) {
    throw invalid_position(winner + " has won with " + row +
                           ", yet the number of stones says that " + (x_moved_last ? "X" : "O") +
                           " moved after that.");
  }
  if (!won_by_one_move(x ? *x : *o, shape, cells)) {
    throw invalid_position(winner + " has " + row + " more than once, in lines that no single " +
                           "last move could have made: the game would have ended sooner.");
  }
}

}  // namespace

Grid read_board(Shape shape, std::string_view text) {
  Grid grid = read_grid(text, shape.width, shape.height);
  check_winner(shape, grid.cells, grid.mover == 'O');
  return grid;
}

Cell read_cell(Shape shape, std::string_view text) {
  const std::string name = lower_case(trim(text));
  const int column = name.empty() ? -1 : name[0] - 'a';
  const int row = name.empty() ? 0 : read_int(name.substr(1)).value_or(0);
  if (column < 0 || column >= shape.width || row < 1 || row > shape.height) {
    throw illegal_move("the cells run from a1, at the top left, to " +
                       cell_name(shape.cells() - 1, shape.width));
  }
  return static_cast<Cell>((row - 1) * shape.width + column);
}

std::vector<std::string> split_cells(Shape shape, std::string_view text) {
  if (psq_shape(text)) return read_psq(shape, text);
  std::vector<std::string> moves;
  for (const std::string& numbered : split(text, " \t\r\n,;")) {
    const std::string_view word = without_number(numbered);
    for (std::size_t at = 0; at < word.size(); ++at) {
      const bool follows_cell = at > 0 && is_letter(moves.back()[0]) && is_digit(word[at - 1]);
      if (at == 0 || (follows_cell && is_letter(word[at]))) moves.emplace_back();
      moves.back() += word[at];
    }
  }
  return moves;
}

}  // namespace bestmove::mnk
