// Prints a line for each position of some random games: the network's score, by an accumulator that
// has followed them all, and then the position's features, found from scratch.
#include <iostream>
#include <random>

#include "games/mnk/five/five.hpp"

using namespace bestmove;

constexpr std::int16_t kFive[] = {
#include "games/mnk/five/weights.inc"
};

template <class F, class G>
void walk(const Network<F>& network, const G& game, int games) {
  std::mt19937 random;
  while (games--) {
    for (auto state = game.start(); !game.outcome(state);) {
      std::cout << network.evaluate(state, game.to_move(state));
      FeatureList<F::most> lost, gained;
      F{}.follow(state, lost, gained);
      for (const int feature : gained) std::cout << ' ' << feature;
      std::cout << '\n';
      MovesOf<G> moves;
      game.moves(state, moves);
      state = game.play(state, moves[random() % moves.size()]);
    }
  }
}

int main() {
  const Network<mnk::five::Combinations> network(kFive);
  for (const mnk::Shape shape : {mnk::Shape{20, 20, 5}, {9, 12, 5}, {15, 15, 5}}) {
    walk(network, mnk::five::FiveInARow(shape, network), 2);
  }
}
