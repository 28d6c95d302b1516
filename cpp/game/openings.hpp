// How self-play and matches start their games, so that no two are alike.
#pragma once

#include <vector>

#include "common/random.hpp"
#include "game/rules.hpp"

namespace bestmove {

/// Random first moves from the game's start. They may be lopsided, or even end the game: the caller
/// then asks again. Without the hook, an opening is a `random_line` of 2 to 6 plies,
/// with any rolls before them.
template <class G>
concept HasOpening = requires(const G game, Random random) {
  { game.opening(random) } -> std::same_as<std::vector<MoveOf<G>>>;
};

/// The game has `starts` first positions, of which `start` gives the one at `start_number`. Each
/// game of self-play begins at a `random_start`.
template <class G>
concept HasNumberedStarts = requires(G game, Random random) {
  game.start_number = game.random_start(random);
  { G::starts } -> std::convertible_to<int>;
};

template <class G>
std::vector<MoveOf<G>> random_line(const G& game, Random& random, int least_plies, int most_plies) {
  std::vector<MoveOf<G>> line;
  StateOf<G> state = game.start();
  for (int left = random.between(least_plies, most_plies); left > 0;) {
    if (final_score(game, state, 0) || line.size() == kMaxPly) break;
    left = depth_after(game, state, left);
    line.push_back(random_move(game, state, random));
    state = game.play(state, line.back());
  }
  return line;
}

template <Game G>
std::vector<MoveOf<G>> random_opening(const G& game, Random& random) {
  if constexpr (HasOpening<G>) {
    return game.opening(random);
  } else {
    return random_line(game, random, 2, 6);
  }
}

}  // namespace bestmove
