// What a search is asked, and what it finds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "common/counts.hpp"
#include "common/random.hpp"
#include "game/game.hpp"

namespace bestmove {

enum class Algorithm { kEngine, kFullWidth, kAlphaBeta, kMinimax };
enum class Stop { kSolved, kDepth, kNodes, kTime, kGameOver };

/// How a level below full strength plays.
struct Handicap {
  int depth;
  std::uint64_t nodes;     // a limit that, unlike time, is the same on every machine
  std::size_t candidates;  // it chooses among this many of the best moves
  double error;      // the most that a move is misjudged, in multiples of the game's mistake_size
  double oversight;  // the chance, at each ply after the first, of looking no further for an end
  double safe_lead;  // so many times mistake_size ahead, it makes no more mistakes
};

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
  std::optional<Handicap> handicap = {};
  bool playouts = false;  // a blind game may run them
  bool proves = true;     // without this, a selective search proves no end but a win or a loss
  bool variety = false;
  double mistake_size = 0;  // for a game with real scores, from its model; 0 if it has none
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
  std::vector<double> favours = {};        // for variety: none, or one for each move
  /// For endgame tables: the states that the game has held twice since the counter was reset.
  std::vector<StateOf<G>> repeated = {};

  /// The choices of a level or of variety. One seed serves a whole game, so the position counts
  /// too.
  Random random(std::uint64_t seed) const {
    seed = mix(seed + moves.size());
    if constexpr (HasKey<G>) seed ^= mix(game.key(state));
    return Random(seed);
  }
};

/// A score with `amount` added, unless it is decisive. With real scores, that is a real value.
template <class G>
Score raised(Score score, double amount) {
  if (is_decisive(score)) return score;
  if constexpr (HasRealScores<G>) return real_score(real_value(score) + amount);
  return score + static_cast<Score>(amount);
}

template <class G>
struct RootMove {
  MoveOf<G> move;
  Score score = -kInfinity;
  Bounds truth = {-kInfinity, kInfinity};  // what is proven of the score
  std::vector<MoveOf<G>> pv = {};          // the line after `move`
  double favour = 0;                       // added to an estimate when moves are ranked
  std::optional<double> chance = {};       // the share of the point, if playouts have measured it
  double draw_chance = 0;                  // likewise
  bool rests_on_dice = false;              // an exact score is an expectation, and no outcome

  bool exact() const { return truth.lower == truth.upper; }
  /// The score that `other` must exceed to rank above this move.
  Score bar_for(const RootMove& other) const { return raised<G>(score, favour - other.favour); }
};

/// Sorts root moves by `rank`, the highest first, and keeps equals in their order. Sorting only the
/// ranks spares the compiler a merge sort for each game and each caller.
void sort_by(auto&& moves, const auto& rank) {
  std::vector<std::pair<Score, std::size_t>> order;
  for (const auto& move : moves) order.emplace_back(-std::invoke(rank, move), order.size());
  std::sort(order.begin(), order.end());
  std::vector unsorted(std::move_iterator(moves.begin()), std::move_iterator(moves.end()));
  for (std::size_t i = 0; i < order.size(); ++i) moves[i] = std::move(unsorted[order[i].second]);
}

template <class G>
struct Result {
  /// Best first. Only the first `valued` have a score, and the first `solved` are proven to have
  /// both that score and that rank.
  std::vector<RootMove<G>> moves;
  std::size_t valued = 0;
  std::size_t solved = 0;
  /// The move to play, where a weaker level or variety picked it.
  std::optional<std::size_t> picked;
  /// False where wins were compared without regard to their distance.
  bool distances = true;
  /// The search ended at a chance state, and the search for games with dice must go on from here.
  bool met_dice = false;
  Stop stop = Stop::kDepth;
  int depth = 0;
  Counts counts;

  std::span<RootMove<G>> unsolved() { return std::span(moves).subspan(solved); }
};

/// Told of the result after each depth.
template <class G>
using Progress = std::function<void(const Result<G>&)>;

}  // namespace bestmove
