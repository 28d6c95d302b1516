// What a search is asked, and what it finds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "common/counts.hpp"
#include "game/game.hpp"

namespace bestmove {

enum class Algorithm { kEngine, kFullWidth, kAlphaBeta, kMinimax };
enum class Stop { kSolved, kDepth, kNodes, kTime, kGameOver };

inline constexpr int kFullStrength = 10;

class KeptTable;

struct Request {
  Algorithm algorithm = Algorithm::kEngine;
  std::optional<int> depth;
  Limits limits;
  bool solve = false;
  std::size_t multipv = 0;  // how many moves to list with their values
  bool compare = false;
  bool lookup = false;  // the engine may use the game's book or endgame tables
  int threads = 1;
  int level = kFullStrength;
  bool variety = false;
  std::uint64_t seed = 0;
  std::size_t table_bytes = std::size_t{64} << 20;
  KeptTable* kept_table = nullptr;  // without one, the search starts with an empty table
};

/// An unfinished game to search.
template <class G>
struct Root {
  const G& game;
  const StateOf<G>& state;
  std::span<const std::uint64_t> history;  // keys, ending with the root's, if draws need them
  std::vector<MoveOf<G>> moves;            // those to consider, in their published order
};

template <class G>
struct RootMove {
  MoveOf<G> move;
  Score score = -kInfinity;
  Bounds truth = {-kInfinity, kInfinity};  // what is proven of the score
  std::vector<MoveOf<G>> pv = {};          // the line after `move`

  bool exact() const { return truth.lower == truth.upper; }
};

template <class G>
struct Result {
  /// Best first. Only the first `valued` have a score, and the first `solved` are proven to have
  /// both that score and that rank.
  std::vector<RootMove<G>> moves;
  std::size_t valued = 0;
  std::size_t solved = 0;
  /// The move to play, where a weaker level picked it.
  std::optional<std::size_t> picked;
  /// False where wins were compared without regard to their distance.
  bool distances = true;
  Stop stop = Stop::kDepth;
  int depth = 0;
  Counts counts;
};

}  // namespace bestmove
