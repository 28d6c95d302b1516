// An opening book: proven bounds on positions' scores, by key. It holds no moves, since a position
// with an exact score has a child that proves it.
#pragma once

#include <map>

#include "game/score.hpp"
#include "knowledge/data_file.hpp"

namespace bestmove {

class Book {
 public:
  /// The contents of a file. Each bound is a draw, infinite, or a win or loss within 125 plies.
  /// `least_moves_left` is that of the latest position.
  static Bytes pack(const std::map<std::uint64_t, Bounds>& positions, int least_moves_left);

  explicit Book(DataFile file);

  int least_moves_left() const { return least_moves_left_; }
  std::optional<Bounds> find(std::uint64_t key) const;

 private:
  DataFile file_;
  int least_moves_left_;
  /// A key is scrambled one to one. Its top 16 bits choose a run of entries, which starts here.
  std::span<const std::uint32_t> starts_;
  /// | the scrambled key's other 48 bits | lower bound 8 | upper bound 8 |
  std::span<const std::uint64_t> entries_;
};

}  // namespace bestmove
