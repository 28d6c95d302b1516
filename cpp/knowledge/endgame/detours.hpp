// Wins that must go round the positions that a game has held twice, since a third time is a draw.
//
// On a table's best play the distance to a reset falls at every ply. So a win is safe once that
// distance is no more than that of the nearest repeated position, and only the plies before then
// need a search.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>

#include "knowledge/endgame/tables.hpp"

namespace bestmove::endgame {

/// The least distance of any of these states that a table calls won or lost.
template <HasEndgames G>
int nearest_of(Tables<G>& tables, Metric metric, std::span<const StateOf<G>> states) {
  int nearest = kUnused;
  for (const auto& state : states) {
    const auto score = tables.score(metric, state);
    if (score && is_decisive(*score)) nearest = std::min(nearest, distance(*score));
  }
  return nearest;
}

template <HasEndgames G>
class Detours {
 public:
  /// `visit` is called for each position that is searched. It may throw.
  Detours(const G& game, Tables<G>& tables, std::span<const StateOf<G>> repeated,
          std::function<void()> visit)
      : game_(game),
        tables_(tables),
        safe_(nearest_of(tables_, kToReset, repeated)),
        visit_(std::move(visit)) {
    for (const auto& state : repeated) known_[game.key(state)] = {kNever, kNever};
  }

  /// For a state that no reset has cut off from the repeated ones: a draw, or the true result with
  /// a distance within which the game ends. None where a table is missing.
  std::optional<Score> score(const StateOf<G>& state) {
    const auto stored = tables_.score(kToReset, state);
    if (!stored || *stored == kDraw) return stored;
    const int room = game_.draw_plies - game_.reversible_plies(state);
    const int plies = plies_to_reset(state, *stored, room);
    if (lacks_table_) return std::nullopt;
    return plies > room ? kDraw : tables_.slowest_end(state, with_distance(*stored, plies));
  }

 private:
  static constexpr int kNever = 1000;

  /// The plies that the winner needs.
  struct Needed {
    int least;
    int most;
  };

  struct Step {
    Score score;
    MoveOf<G> move;
  };

  /// Fail-soft: up to `room`, so many plies are enough; above it, the winner needs at least so
  /// many. `stored` is the table's score.
  int plies_to_reset(const StateOf<G>& state, Score stored, int room) {
    const int fewest = distance(stored);
    if (fewest > room) return fewest;
    const std::uint64_t key = game_.key(state);
    if (fewest <= safe_) return known_.contains(key) ? kNever : fewest;
    Needed& needed = known_.try_emplace(key, Needed{fewest, kNever}).first->second;
    if (needed.least > room) return needed.least;
    if (needed.most <= room) return needed.most;
    visit_();
    const int plies = is_win(stored) ? attack(state, room) : defend(state, room);
    if (plies > room) return needed.least = std::max(needed.least, plies);
    return needed.most = std::min(needed.most, plies);
  }

  int attack(const StateOf<G>& state, int room) {
    int plies = kNever;
    for (const Step& step : best_first(state)) {
      if (!is_win(step.score) || plies <= room) break;
      plies = std::min(plies, plies_by(state, step, room));
    }
    return plies;
  }

  int defend(const StateOf<G>& state, int room) {
    const auto steps = best_first(state);
    // A draw that is known already spares the search of the other moves.
    for (const Step& step : steps) {
      if (distance(step.score) == 1) break;
      const auto known = known_.find(game_.key(game_.play(state, step.move)));
      if (known != known_.end() && known->second.least >= room) return known->second.least + 1;
    }
    int plies = 0;
    for (const Step& step : steps) {
      if (plies <= room) plies = std::max(plies, plies_by(state, step, room));
    }
    return plies;
  }

  int plies_by(const StateOf<G>& state, const Step& step, int room) {
    const int rest = distance(step.score) - 1;
    if (rest == 0) return 1;
    const StateOf<G> child = game_.play(state, step.move);
    return 1 + plies_to_reset(child, with_distance(-step.score, rest), room - 1);
  }

  std::vector<Step> best_first(const StateOf<G>& state) {
    MovesOf<G> moves;
    game_.moves(state, moves);
    std::vector<Step> steps;
    for (const auto& move : moves) {
      const auto stored = tables_.score_of_move(kToReset, state, move);
      lacks_table_ |= !stored;
      const Score score = stored.value_or(loss_in(1));
      steps.insert(std::ranges::upper_bound(steps, score, std::greater{}, &Step::score),
                   {score, move});
    }
    return steps;
  }

  const G& game_;
  Tables<G>& tables_;
  const int safe_;
  const std::function<void()> visit_;
  std::unordered_map<std::uint64_t, Needed> known_;  // by key
  bool lacks_table_ = false;
};

}  // namespace bestmove::endgame
