// What training needs to know of a game. Each file in games/ gives one recipe.
#pragma once

#include <random>
#include <vector>

#include "game/rules.hpp"
#include "knowledge/network.hpp"

namespace bestmove::training {

using Random = std::mt19937_64;

template <class R>
concept Recipe =
    requires(const typename R::Game game, const StateOf<typename R::Game> state,
             Network<typename R::Features> network, Random random, MoveOf<typename R::Game> best) {
      { R::make(network) } -> std::same_as<typename R::Game>;
      /// The part of a state that the features read.
      { R::board(state) } -> std::convertible_to<typename R::Features::State>;
      { R::opening(game, random) } -> std::same_as<std::vector<decltype(best)>>;
      /// Picks the positions to learn from: those in which the search would trust an estimate.
      { R::is_quiet(game, state, best) } -> std::same_as<bool>;
      /// The chance that a move of self-play is random, so that the network also sees bad play.
      { R::slips } -> std::convertible_to<double>;
      /// A score from which the game is as good as won.
      { R::certain } -> std::convertible_to<Score>;
    };

template <Game G>
MovesOf<G> legal_moves(const G& game, const StateOf<G>& state) {
  MovesOf<G> moves;
  game.moves(state, moves);
  return moves;
}

/// From `least` to `most` random moves.
template <Game G>
std::vector<MoveOf<G>> random_line(const G& game, Random& random, int least, int most) {
  std::vector<MoveOf<G>> line;
  StateOf<G> state = game.start();
  for (auto plies = least + random() % (most - least + 1); plies > 0; --plies) {
    if (final_score(game, state, 0)) break;
    const auto moves = legal_moves(game, state);
    line.push_back(moves[random() % moves.size()]);
    state = game.play(state, line.back());
  }
  return line;
}

}  // namespace bestmove::training
