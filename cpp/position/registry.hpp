// The built-in games, by name.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/endgame/job.hpp"

namespace bestmove {

class Position;

struct Option {
  std::string name;
  int fallback;
  int min;
  int max;
};

/// A value, within its range, for each of a game's options.
using Options = std::map<std::string, int>;

/// What users are told of a game, and how to start one.
struct Description {
  std::string name;
  std::string title;
  std::string position;  // a sentence on each notation, and on the unit of values
  std::string move;
  std::string value;
  std::vector<Option> options;
  std::string example;  // a search request, as JSON
  endgame::Generator tables = {};
  std::unique_ptr<Position> (*start)(const Options&);
  /// The options that a transcript sets for itself, if it is a record that can.
  Options (*recorded_options)(std::string_view transcript) = nullptr;
};

/// A game's source file defines one of these at namespace scope.
struct Registration {
  explicit Registration(Description description);
};

const std::map<std::string, Description>& built_in_games();

}  // namespace bestmove
