// What `bestmove tables` asks of a game.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace bestmove::endgame {

struct Job {
  int pieces;  // the tables with up to this many
  std::filesystem::path folder;
  /// Told often of the table in hand and the share of the job that is done. It may throw.
  std::function<void(const std::string&, double)> report;
};

struct Generator {
  int most_pieces = 0;  // 0 for a game without tables
  void (*run)(const Job&) = nullptr;
};

}  // namespace bestmove::endgame
