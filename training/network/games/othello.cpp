#include "games/othello/othello.hpp"

#include "arena.hpp"

namespace bestmove::training {

struct Othello {
  using Game = othello::Othello;
  using Features = othello::Patterns;
  static constexpr double slips = 0.04;
  static constexpr Score certain = othello::kSquares * othello::kDisc;

  static Game make(Network<Features> network) { return {network}; }
  static othello::Board board(const Game::State& state) { return state.board; }
  static auto opening(const Game& game, Random& random) { return random_line(game, random, 4, 14); }
  static bool is_quiet(const Game&, const Game::State&, Game::Move) { return true; }
};

}  // namespace bestmove::training

int main(int count, char** words) {
  using namespace bestmove::training;
  return Arena<Othello>::main({words, words + count});
}
