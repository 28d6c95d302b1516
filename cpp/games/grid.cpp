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

}  // namespace

std::string read_grid(std::string_view text, int width, int height) {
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

std::string write_grid(std::string_view cells, int width) {
  std::string text;
  for (std::size_t start = 0; start < cells.size(); start += width) {
    if (start > 0) text += '/';
    text += cells.substr(start, width);
  }
  return text;
}

int count_stones(std::string_view cells) {
  const auto x = std::ranges::count(cells, 'X');
  const auto o = std::ranges::count(cells, 'O');
  if (x != o && x != o + 1) {
    throw invalid_position("The counts are impossible: X has " + to_string(x) +
                           " stones and O has " + to_string(o) +
                           ", but X starts, so X has as many as O or one more.");
  }
  return static_cast<int>(x + o);
}

}  // namespace bestmove
