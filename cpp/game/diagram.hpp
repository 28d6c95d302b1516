// What a game looks like. docs/positions.md gives the fields' values, under "Boards".
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/game.hpp"

namespace bestmove {

struct Diagram {
  struct Cell {
    std::string name;
    double x = 0;           // from the left
    double y = 0;           // from the top
    std::string side = {};  // as `side_name` gives it; empty if neither side has a piece here
    std::string piece = {};
    std::optional<int> count = {};
    std::optional<std::string> label = {};

    bool operator==(const Cell&) const = default;
  };

  struct Region {
    std::vector<std::string> cells;
    std::optional<std::string> side;
  };

  std::string look = "paper";
  std::vector<std::pair<std::string, std::string>> sides = {{"x", "X"}, {"o", "O"}};
  std::vector<Cell> cells = {};  // the same ones, in the same order, throughout a game
  std::vector<std::array<std::string, 2>> lines = {};
  std::vector<Region> regions = {};
  std::map<std::string, int> score = {};  // by side
  std::vector<int> dice = {};
  std::string note = {};
  /// Only for the moves whose text does not name the cells that they touch.
  std::map<std::string, std::vector<std::string>> moves = {};
  std::map<std::string, std::string> promotions = {};
  std::vector<std::string> last_move = {};  // the game leaves this and the next empty
  std::string last_move_text = {};

  std::vector<std::string> touched_by(const std::string& move) const;
  /// What a move from `before` has changed, without what tells of the next move.
  Diagram changes_by(const std::string& move, const Diagram& before) const;
};

/// Without it, a position is shown as its text.
template <class G>
concept HasDiagram = requires(const G game, const StateOf<G> state) {
  { game.diagram(state) } -> std::convertible_to<std::optional<Diagram>>;
};

template <class G>
std::optional<Diagram> diagram_of(const G& game, const StateOf<G>& state) {
  if constexpr (HasDiagram<G>) return game.diagram(state);
  return std::nullopt;
}

}  // namespace bestmove
