#include "game/diagram.hpp"

#include <algorithm>

namespace bestmove {

/// The longest name counts, and none begins or ends inside a number: "32x23" does not name "3".
std::vector<std::string> Diagram::touched_by(const std::string& move) const {
  if (const auto given = moves.find(move); given != moves.end()) return given->second;
  const auto is_digit = [&](std::size_t at) { return '0' <= move[at] && move[at] <= '9'; };
  const auto in_number = [&](std::size_t at) { return at > 0 && is_digit(at - 1) && is_digit(at); };
  std::vector<std::string> touched;
  for (std::size_t at = 0; at < move.size();) {
    std::size_t longest = 0;
    for (const Cell& cell : cells) {
      const std::size_t size = cell.name.size();
      if (move.compare(at, size, cell.name) != 0 || in_number(at) || in_number(at + size)) continue;
      longest = std::max(longest, size);
    }
    if (longest > 0) touched.push_back(move.substr(at, longest));
    at += std::max(longest, std::size_t{1});
  }
  return touched;
}

Diagram Diagram::changes_by(const std::string& move, const Diagram& before) const {
  Diagram changes{.look = look, .sides = sides, .last_move = before.touched_by(move)};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i >= before.cells.size() || cells[i] != before.cells[i]) changes.cells.push_back(cells[i]);
  }
  return changes;
}

}  // namespace bestmove
