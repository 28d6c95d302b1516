// Plays random games of the game that the argument names, with the weights on standard input. It
// prints a line for each position: the network's shape and scale; the score, by an accumulator that
// has followed them all; the output bucket; and the features found from scratch.
#include <iostream>
#include <random>
#include <sstream>

#include "games/checkers/checkers.hpp"
#include "games/chess/chess.hpp"
#include "games/mnk/five/five.hpp"
#include "games/othello/othello.hpp"
#include "selfplay/samples.hpp"

using namespace bestmove;

template <class... Numbers>
void print(Numbers... numbers) {
  ((std::cout << numbers << ' '), ...);
}

template <class G>
void walk(G game, const std::string& stored) {
  using F = typename G::Features;
  const NetworkShape shape = NetworkShape::of<F>();
  const std::vector<std::int8_t> bytes(stored.begin(), stored.end());
  game.network.use(std::make_shared<Weights>(shape, bytes));
  Geometry geometry;
  if constexpr (HasLocations<F>) geometry = F::geometry(game.start());
  std::mt19937 random;
  for (int games = 0; games < 3; ++games) {
    auto state = game.start();
    for (int ply = 0; ply < 200 && !final_score(game, state, 0); ++ply) {
      const int mover = game.to_move(state);
      print(F::inputs, F::hidden, F::views, F::buckets, shape.local, geometry.tile_rows,
            geometry.tile_columns, shape.terms, shape.term_units, geometry.lines,
            shape.line_inputs);
      print(F::scale, game.network.evaluate(state, mover), F::bucket(state));
      for_each_feature<F>(state, mover, print<std::size_t>);
      std::cout << '\n';
      MovesOf<G> moves;
      game.moves(state, moves);
      state = game.play(state, moves[random() % moves.size()]);
    }
  }
}

int main(int, char** words) {
  const std::string game = words[1];
  const std::string stored = (std::ostringstream() << std::cin.rdbuf()).str();
  if (game == "checkers") walk(checkers::Checkers{}, stored);
  if (game == "chess") walk(chess::Chess{}, stored);
  if (game == "othello") walk(othello::Othello{}, stored);
  if (game == "mnk") {
    for (const mnk::Shape shape :
         {mnk::Shape{20, 20, 5, true}, {9, 12, 5, true}, {15, 15, 5, false}}) {
      walk(mnk::five::FiveInARow(shape), stored);
    }
  }
}
