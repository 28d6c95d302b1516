// The engine's estimate. In a game with a move counter it fades as the counter runs out: by a third
// over the first two thirds of the count, and then four times as fast, to nothing.
#pragma once

#include <algorithm>
#include <cstdint>

#include "common/hash.hpp"
#include "game/game.hpp"

namespace bestmove {

/// The plain estimate never fades, and real scores are bit patterns, which cannot be scaled.
template <class G>
concept Fades = HasRepetition<G> && HasEvaluate<G> && !HasRealScores<G>;

/// It fades here, and not in the game's `evaluate`, which may be cached by a key without the count.
template <Game G>
Score engine_estimate(const G& game, const StateOf<G>& state) {
  if constexpr (Fades<G>) {
    const Score estimate = game.evaluate(state);
    const Score limit = game.draw_plies;
    const Score count = std::min<Score>(game.reversible_plies(state), limit);
    return estimate - estimate * std::max(count, 4 * count - 2 * limit) / (2 * limit);
  } else if constexpr (HasEvaluate<G>) {
    return game.evaluate(state);
  } else {
    return game.plain_estimate(state);
  }
}

/// The key under which the selective search keeps a state's score. Where estimates fade fast, only
/// states with nearly the same count share one.
template <HasKey G>
std::uint64_t estimate_key(const G& game, const StateOf<G>& state, std::uint64_t key) {
  if constexpr (Fades<G>) {
    const Score count = game.reversible_plies(state);
    if (3 * count > 2 * Score{game.draw_plies}) return key ^ mix(count / 4);
  }
  return key;
}

}  // namespace bestmove
