// The built-in games, by name.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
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

/// How people write a game down.
struct Conventions {
  /// The kinds of file that are this game's own, such as "pgn" or "epd".
  std::vector<std::string> formats = {};
  /// The tags by which a record in those formats names the game.
  std::map<std::string, std::string> tags = {};
  /// Other names that a Variant tag gives the game, in lower case and without spaces or signs.
  std::vector<std::string> aliases = {};
  /// Its records are published in PGN's form too, but their moves would fit other games as well.
  bool borrows_pgn = false;
  /// Values are in hundredths of the unit that annotations show.
  bool hundredths = false;
  /// If not 0, a forced win is worth this less its plies.
  double mate = 0;
  /// The number of the next move, for a position as the game writes it.
  int (*move_number)(std::string_view position) = [](std::string_view) { return 1; };
  /// The options that a transcript sets for itself, if it is a record that can.
  Options (*recorded_options)(std::string_view) = [](std::string_view) { return Options{}; };

  /// The plies to the end, if `value` is a forced win or loss that tells them.
  std::optional<int> plies_to_mate(double value) const;
};

/// What users are told of a game, and how to start one.
struct Description {
  std::string name;
  std::string title;
  std::string rules = {};  // in a few lines
  /// As `side_name` gives them, the first mover first.
  std::array<std::string, 2> sides = {"x", "o"};
  std::string position;  // a sentence on each notation, and on the unit of values
  std::string move;
  std::string value;
  std::vector<Option> options;
  std::string example;  // a search request, as JSON
  endgame::Generator tables = {};
  std::unique_ptr<Position> (*start)(const Options&);
  Conventions conventions = {};
  /// The game whose model it plays with, and whose files it borrows.
  std::optional<std::string> variant_of = {};
};

/// A game's source file defines one of these at namespace scope.
struct Registration {
  explicit Registration(Description description);
};

const std::map<std::string, Description>& built_in_games();

}  // namespace bestmove
