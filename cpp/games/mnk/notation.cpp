#include "games/mnk/notation.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "game/movetext.hpp"
#include "games/grid.hpp"
#include "games/mnk/psq.hpp"

namespace bestmove::mnk {
namespace {

/// The lines that one side has filled.
struct Filled {
  int lines = 0;
  std::array<std::uint8_t, kMaxCells> through{};

  /// The game ends with the first line, so the last stone is in all of them.
  bool by_one_move() const { return *std::max_element(through.begin(), through.end()) == lines; }
};

Filled filled_by(char mark, Shape shape, const std::string& cells) {
  Filled filled;
  shape.for_each_line([&](Line line) {
    for (int index = 0; index < shape.k; ++index) {
      if (cells[shape.cell_of(line, index)] != mark) return;
    }
    ++filled.lines;
    for (int index = 0; index < shape.k; ++index) ++filled.through[shape.cell_of(line, index)];
  });
  return filled;
}

void check_winner(Shape shape, const std::string& cells, bool x_moved_last) {
  const Filled x = filled_by('X', shape, cells);
  const Filled o = filled_by('O', shape, cells);
  if (!x.lines && !o.lines) return;
  const std::string row = std::to_string(shape.k) + " in a row";
  if (x.lines && o.lines) {
    throw invalid_position("There are two winners: X and O both have " + row + ".");
  }
  const std::string winner = x.lines ? "X" : "O";
  if (x_moved_last != (x.lines > 0)) {
    throw invalid_position(winner + " has won with " + row +
                           ", yet the number of stones says that " + (x_moved_last ? "X" : "O") +
                           " moved after that.");
  }
  if (!(x.lines ? x : o).by_one_move()) {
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
