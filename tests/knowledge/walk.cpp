// Plays random games of the game that the argument names, and prints a line for each position: the
// network's sizes and scale; the score, by an accumulator that has followed them all; the output
// bucket; and the features found from scratch.
#include <iostream>

#include "games/checkers/checkers.hpp"
#include "games/chess/chess.hpp"
#include "games/mnk/five/five.hpp"
#include "games/othello/othello.hpp"
#include "samples.hpp"

using namespace bestmove;

template <class F, class G>
void walk(const Network<F>& network, const G& game, auto board_of) {
  std::mt19937 random;
  for (int games = 0; games < 3; ++games) {
    auto state = game.start();
    for (int ply = 0; ply < 200 && !final_score(game, state, 0); ++ply) {
      const int mover = game.to_move(state);
      training::write_sizes<F>(board_of(state), std::cout);
      std::cout << ' ' << F::scale << ' ' << network.evaluate(board_of(state), mover) << ' '
                << F::bucket(board_of(state));
      training::for_each_feature<F>(board_of(state), mover,
                                    [](std::size_t feature) { std::cout << ' ' << feature; });
      std::cout << '\n';
      const auto moves = training::legal_moves(game, state);
      state = game.play(state, moves[random() % moves.size()]);
    }
  }
}

int main(int, char** words) {
  const std::string game = words[1];
  if (game == "checkers") {
    const Weights<checkers::PieceSquares> weights{
#include "games/checkers/weights.inc"
    };
    const Network network(weights);
    walk(network, checkers::Checkers{network}, std::identity());
  } else if (game == "chess") {
    const Weights<chess::Terms> weights{
#include "games/chess/weights.inc"
    };
    const Network network(weights);
    walk(network, chess::Chess{network}, std::identity());
  } else if (game == "othello") {
    const Weights<othello::Patterns> weights{
#include "games/othello/weights.inc"
    };
    const Network network(weights);
    walk(network, othello::Othello{network}, [](const auto& state) { return state.board; });
  } else {
    const Weights<mnk::five::Combinations> weights{
#include "games/mnk/five/weights.inc"
    };
    const Network network(weights);
    for (const mnk::Shape shape : {mnk::Shape{20, 20, 5}, {9, 12, 5}, {15, 15, 5}}) {
      walk(network, mnk::five::FiveInARow(shape, network), std::identity());
    }
  }
}
