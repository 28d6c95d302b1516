// The record of a game of self-play.
//
// It is a line of text: the final score for the first player, then the moves. A move is its place
// among the legal ones, followed by `:` and the mover's score if a search chose it. Records hold no
// features, so they outlast a change to those.
#pragma once

#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "game/score.hpp"

namespace bestmove::training {

struct GameRecord {
  struct Turn {
    std::size_t move;
    std::optional<Score> score = {};
  };

  static GameRecord read(const std::string& line) {
    GameRecord record;
    std::istringstream words(line);
    words >> record.result;
    for (std::size_t move = 0; words >> move;) {
      record.turns.push_back({move});
      if (words.peek() == ':') words.ignore() >> record.turns.back().score.emplace();
    }
    return record;
  }

  std::string line() const {
    std::string text = std::to_string(result);
    for (const auto& [move, score] : turns) {
      text += ' ' + std::to_string(move);
      if (score) text += ':' + std::to_string(*score);
    }
    return text;
  }

  Score result = 0;
  std::vector<Turn> turns;
};

}  // namespace bestmove::training
