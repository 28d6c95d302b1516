// Boards of X and O stones, as people type them.
#pragma once

#include <string>
#include <string_view>

#include "game/notation.hpp"

namespace bestmove {

struct Grid {
  int width;
  int height;
  std::string cells;  // 'X', 'O' and '.', in reading order
  char mover;         // 'X' or 'O'

  int stones() const;
  /// The side that made the first move, 'X' or 'O'.
  char starter() const;
};

constexpr char other_mark(char mark) { return mark == 'X' ? 'O' : 'X'; }

/// Reads rows from the top, or all the cells in one run, and then perhaps the mover. Rows are
/// separated by "/", ";" or line breaks; spaces, commas and "|" between cells are ignored; an empty
/// cell is ".", "-" or "_". Without a mover, the side with fewer stones moves, and X on a tie.
Grid read_grid(std::string_view text, int width, int height);

/// The rows with "/" between them, and the mover where the stones do not tell.
std::string write_grid(const Grid& grid);

/// A cell's name is its column's letter and its row's number: a1 is at the top left.
std::string cell_name(int cell, int width);

/// Stones on paper. `cells` are in reading order, and any but 'X' and 'O' is empty.
Diagram grid_diagram(std::string_view cells, int width);

/// Why a game that `k` in a row wins is over, and the cells that won it. `overlines` says whether
/// longer rows win too.
Details details_of_end(const Grid& grid, int k, bool overlines = true);

/// Whether turning or mirroring a board makes it the other. Both are cells in reading order.
bool are_images(std::string_view cells, std::string_view others, int width);

/// A base for games of X and O. Side 0 is whichever started, so only the notation knows of marks.
class Marks {
 public:
  const char* side_name(int side) const { return mark(side) == 'X' ? "x" : "o"; }

 protected:
  char mark(int side) const { return side == 0 ? starter_ : other_mark(starter_); }
  void note_starter(const Grid& grid) { starter_ = grid.starter(); }

 private:
  char starter_ = 'X';
};

}  // namespace bestmove
