#include "games/grid.hpp"

#include <algorithm>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"

namespace bestmove {
namespace {

using std::to_string;

std::string read_row(std::string_view text, std::size_t row) {
  std::string cells;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == 'x' || c == 'X') {
      cells += 'X';
    } else if (c == 'o' || c == 'O') {
      cells += 'O';
    } else if (c == '.' || c == '-' || c == '_') {
      cells += '.';
    } else if (c != ',' && c != '|' && kSpaces.find(c) == kSpaces.npos) {
      std::size_t end = i + 1;
      while (end < text.size() && (text[end] & 0xc0) == 0x80)
        ++end;  // the rest of a UTF-8 character
      throw invalid_position("Row " + to_string(row + 1) + ", cell " + to_string(cells.size() + 1) +
                             " is " + quote(text.substr(i, end - i)) +
                             ". Use X, O, and \".\" for an empty cell.");
    }
  }
  return cells;
}

std::string read_cells(std::string_view text, int width, int height) {
  std::vector<std::string> rows;
  for (const std::string& line : split(text, "/;\r\n")) {
    if (std::string row = read_row(line, rows.size()); !row.empty()) rows.push_back(std::move(row));
  }
  const std::string board =
      "a board " + to_string(width) + " wide and " + to_string(height) + " high";
  if (rows.size() == 1) {
    if (std::ssize(rows[0]) == width * height) return rows[0];
    throw invalid_position("The position has " + to_string(rows[0].size()) + " cells, but " +
                           board + " has " + to_string(width * height) +
                           ". Write an empty cell as \".\".");
  }
  if (std::ssize(rows) != height) {
    throw invalid_position("The position has " + to_string(rows.size()) +
                           " rows, which does not fit " + board + ".");
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (std::ssize(rows[row]) == width) continue;
    throw invalid_position("Row " + to_string(row + 1) + " has " + to_string(rows[row].size()) +
                           " cells, which does not fit " + board +
                           ". Write an empty cell as \".\".");
  }
  return join(rows, "");
}

/// Removes a last word that names the mover. Spaced-out cells can end in such a word too.
std::optional<char> take_mover(std::string_view& text, int cells) {
  const auto gap = text.find_last_of(" \t\r\n/;");
  if (gap == text.npos) return std::nullopt;
  const std::string word = lower_case(text.substr(gap + 1));
  const auto is_cell = [](char c) {
    return std::string_view("xXoO.-_").find(c) != std::string::npos;
  };
  if ((word != "x" && word != "o") || std::ranges::count_if(text, is_cell) != cells + 1) {
    return std::nullopt;
  }
  text = text.substr(0, gap);
  return word == "x" ? 'X' : 'O';
}

}  // namespace

int Grid::stones() const {
  return width * height - static_cast<int>(std::ranges::count(cells, '.'));
}

char Grid::starter() const { return stones() % 2 == 0 ? mover : other_mark(mover); }

Grid read_grid(std::string_view text, int width, int height) {
  text = trim(text);
  const std::optional<char> named = take_mover(text, width * height);
  std::string cells = read_cells(text, width, height);
  const auto x = std::ranges::count(cells, 'X');
  const auto o = std::ranges::count(cells, 'O');
  const std::string counts = "X has " + to_string(x) + " stones and O has " + to_string(o);
  if (std::abs(x - o) > 1) {
    throw invalid_position("The counts are impossible: " + counts +
                           ", but neither can be more than one ahead.");
  }
  const char mover = x == o ? named.value_or('X') : x < o ? 'X' : 'O';
  if (named && named != mover) {
    throw invalid_position(counts + ", so the side to move is " + mover + ", not " + *named + ".");
  }
  return {width, height, std::move(cells), mover};
}

std::string write_grid(const Grid& grid) {
  std::string text;
  for (int row = 0; row < grid.height; ++row) {
    if (row > 0) text += '/';
    text.append(grid.cells, row * grid.width, grid.width);
  }
  return grid.mover == 'O' && grid.starter() == 'O' ? text + " o" : text;
}

std::string cell_name(int cell, int width) {
  return static_cast<char>('a' + cell % width) + to_string(cell / width + 1);
}

Diagram grid_diagram(std::string_view cells, int width) {
  Diagram diagram;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    const char* side = cells[cell] == 'X' ? "x" : cells[cell] == 'O' ? "o" : "";
    diagram.cells.push_back(
        {cell_name(cell, width), double(cell % width), double(cell / width), side});
  }
  return diagram;
}

Details details_of_end(const Grid& grid, int k, bool overlines) {
  const auto is_winners = [&](int column, int row) {
    return column >= 0 && column < grid.width && row >= 0 && row < grid.height &&
           grid.cells[row * grid.width + column] == other_mark(grid.mover);
  };
  std::vector<std::string> line;
  for (int cell = 0; cell < std::ssize(grid.cells); ++cell) {
    // The winner's stones from this cell on, in one direction.
    const auto run = [&](int right, int down) {
      int length = 0;
      while (is_winners(cell % grid.width + length * right, cell / grid.width + length * down)) {
        ++length;
      }
      return length;
    };
    const auto wins = [&](int right, int down) {
      const int length = run(right, down) + run(-right, -down) - 1;
      return overlines ? length >= k : length == k;
    };
    if (wins(1, 0) || wins(0, 1) || wins(1, 1) || wins(1, -1)) {
      line.push_back(cell_name(cell, grid.width));
    }
  }
  if (line.empty()) return {.reason = "full_board"};
  return {.reason = "line", .winning_line = std::move(line)};
}

bool are_images(std::string_view cells, std::string_view others, int width) {
  const int size = static_cast<int>(cells.size());
  const int height = size / width;
  // The bits of `symmetry` mirror the rows, mirror the columns, and swap the two.
  const auto match_under = [&](int symmetry) {
    for (int cell = 0; cell < size; ++cell) {
      const int row = symmetry & 1 ? height - 1 - cell / width : cell / width;
      const int column = symmetry & 2 ? width - 1 - cell % width : cell % width;
      const int image = symmetry & 4 ? column * width + row : row * width + column;
      if (cells[cell] != others[image]) return false;
    }
    return true;
  };
  for (int symmetry = 0; symmetry < (width == height ? 8 : 4); ++symmetry) {
    if (match_under(symmetry)) return true;
  }
  return false;
}

}  // namespace bestmove
