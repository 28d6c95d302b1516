// The record of a game of self-play.
//
// It is a line of text: the final score for the first player, then `@` and the number of the start
// if the game has several, then the moves. A move is its place among those that the game's `moves`
// finds, followed by `:` and the mover's score if a search chose it. Records hold no features, so
// they outlast a change to those.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/score.hpp"

namespace bestmove {

struct GameRecord {
  struct Turn {
    std::size_t move;
    std::optional<Score> score = {};
  };

  /// Throws bad_record().
  static GameRecord read(std::string_view line);
  std::string line() const;

  Score result = 0;
  std::vector<Turn> turns;
  std::optional<int> start = {};  // the game's usual one, if none
};

}  // namespace bestmove
