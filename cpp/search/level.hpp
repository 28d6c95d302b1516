// Weaker play. A level below full strength looks less far ahead, may overlook a forced end, and
// misjudges each move by a bounded random amount, so it errs towards moves that looked nearly as
// good.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "search/request.hpp"

namespace bestmove {

/// Enough for king and rook to mate a lone king.
inline constexpr std::uint64_t kFinishingNodes = 20'000;

/// A level's own nodes only decide how deep it looks. `nodes` means the caller's limit.
inline Stop stop_at_level(Stop stop, std::uint64_t nodes_allowed, std::uint64_t nodes_asked) {
  return stop == Stop::kNodes && nodes_allowed < nodes_asked ? Stop::kDepth : stop;
}

template <Game G>
bool has_safe_lead(Score score, const Request& request) {
  const double lead = request.handicap->safe_lead;
  if constexpr (HasMistakeSize<G>) return static_cast<double>(score) >= lead * G::mistake_size;
  // In a game that is soon solved, overlooking a win is a level's only way to err.
  return HasRealScores<G> && request.mistake_size > 0 && !is_decisive(score) &&
         real_value(score) >= lead * request.mistake_size;
}

/// The index of the move that a level plays, among `moves`, which are valued and best first.
template <Game G>
std::size_t pick_for_level(const Root<G>& root, std::span<const RootMove<G>> moves,
                           const Request& request) {
  const Handicap& handicap = *request.handicap;
  moves = moves.first(std::min(moves.size(), handicap.candidates));
  Random random = root.random(request.seed);
  // Quiescence finds ends far past the depth, which a level that overlooks things would not.
  const int farthest = handicap.oversight > 0 ? 2 * handicap.depth : kMaxPly;
  int sight = 1;
  while (sight < farthest && random.fraction() >= handicap.oversight) ++sight;
  const auto is_seen = [&](Score score) { return is_decisive(score) && distance(score) <= sight; };
  if (is_seen(moves.front().score)) return 0;

  // An end that was overlooked passes for the best or the worst of the moves that decide nothing.
  const auto value = [&](Score score) { return root.game.value(root.state, score); };
  const auto open = std::ranges::find_if_not(moves, is_win, &RootMove<G>::score);
  const auto lost = std::ranges::find_if(moves, is_loss, &RootMove<G>::score);
  const Score best = open < lost ? open->score : kDraw;
  const Score worst = open < lost ? lost[-1].score : kDraw;
  double mistake = best > worst ? (value(best) - value(worst)) / 3 : 1;
  if (request.mistake_size > 0) mistake = request.mistake_size;
  if constexpr (HasMistakeSize<G>) mistake = value(G::mistake_size) - value(0);

  std::vector<double> judged;
  for (const RootMove<G>& move : moves) {
    if (is_seen(move.score)) break;  // a loss, as are all after it
    const double error = random.fraction() * mistake * handicap.error;
    judged.push_back(value(std::max(worst, std::min(move.score, best))) + error);
  }
  return static_cast<std::size_t>(std::ranges::max_element(judged) - judged.begin());
}

}  // namespace bestmove
