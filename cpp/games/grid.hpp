// Boards of X and O stones, as people type them.
#pragma once

#include <string>
#include <string_view>

namespace bestmove {

/// Reads rows from the top, or all the cells in one run. Rows are separated by "/", ";" or line
/// breaks; spaces, commas and "|" between cells are ignored; an empty cell is ".", "-" or "_".
/// Returns width * height cells of 'X', 'O' and '.', in reading order.
std::string read_grid(std::string_view text, int width, int height);

/// The cells as rows, with "/" between them.
std::string write_grid(std::string_view cells, int width);

/// The stones on the board. Throws unless X, who starts, has as many as O, or one more.
int count_stones(std::string_view cells);

}  // namespace bestmove
