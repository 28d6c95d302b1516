// Puts a search's result into the game's notation and unit.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "game/notation.hpp"
#include "position/move_reader.hpp"
#include "position/position.hpp"
#include "search/request.hpp"

namespace bestmove {

/// A decisive score proves the outcome by itself; any other must be `exact` to do so.
template <Game G>
Verdict judge(const G& game, const StateOf<G>& state, Score score, bool exact) {
  Verdict verdict;
  verdict.value = game.value(state, score);
  verdict.exact = exact;
  if (exact || is_decisive(score)) {
    verdict.outcome = score > 0 ? Outcome::kWon : score < 0 ? Outcome::kLost : Outcome::kDrawn;
  }
  if (is_decisive(score)) verdict.plies_to_end = distance(score);
  return verdict;
}

template <Notation G>
Verdict write_verdict(const Root<G>& root, const Result<G>& result, std::size_t index, bool exact) {
  const G& game = root.game;
  const RootMove<G>& move = result.moves[index];
  // While a search runs, a move's score may lag behind what has been proven of it.
  exact = exact && (!move.exact() || move.score == move.truth.lower);
  Verdict verdict = judge(game, root.state, move.score, exact);
  verdict.win_chance = move.chance;
  verdict.draw_chance = move.draw_chance;
  if constexpr (HasChance<G>) {
    if (exact && move.rests_on_dice) {
      verdict.outcome.reset();
      if (std::isfinite(game.win_value))
        verdict.win_chance = (verdict.value / game.win_value + 1) / 2;
    }
  }
  if (!result.distances) verdict.plies_to_end.reset();
  StateOf<G> state = root.state;
  const auto follow = [&](MoveOf<G> next) {
    verdict.pv.push_back(game.write_move(state, next));
    verdict.pv_text.push_back(HasMoveText<G> ? move_text(game, state, next) : verdict.pv.back());
    state = game.play(state, next);
  };
  follow(move.move);
  std::ranges::for_each(move.pv, follow);
  verdict.move = verdict.pv.front();
  return verdict;
}

template <Notation G>
Answer write_answer(const Root<G>& root, const Result<G>& result, std::size_t multipv) {
  [[maybe_unused]] std::shared_ptr<void> lock;
  if constexpr (HasNotationLock<G>) lock = root.game.lock_notation();
  // At full strength, "exact" also promises that no other move is better.
  const std::size_t played = result.picked.value_or(0);
  const bool exact = result.picked ? result.moves[played].exact() : result.solved > 0;
  Answer answer;
  answer.best = write_verdict(root, result, played, exact);
  const std::size_t listed = std::min(multipv, result.valued);
  for (std::size_t place = 0; place < listed; ++place) {
    // The move played is always listed, if need be in the last place.
    const std::size_t i = place + 1 == listed ? std::max(place, played) : place;
    answer.moves.push_back(write_verdict(root, result, i, result.moves[i].exact()));
  }
  const StateOf<G> after = root.game.play(root.state, result.moves[played].move);
  answer.position_after = root.game.write_position(after);
  if constexpr (HasRepetition<G>) answer.makes_progress = root.game.reversible_plies(after) == 0;
  answer.stop = result.stop;
  answer.depth = result.depth;
  answer.counts = result.counts;
  return answer;
}

}  // namespace bestmove
