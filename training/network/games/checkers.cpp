#include "games/checkers/checkers.hpp"

#include "arena.hpp"

namespace bestmove::training {

struct Checkers {
  using Game = checkers::Checkers;
  using Features = checkers::PieceSquares;
  static constexpr double slips = 0.01;
  static constexpr Score certain = 400;

  static Game make(Network<Features> network) { return {network}; }
  static const checkers::Board& board(const checkers::Board& state) { return state; }
  static auto opening(const Game& game, Random& random) { return random_line(game, random, 3, 12); }

  static bool is_quiet(const Game& game, const checkers::Board& state, checkers::Move) {
    return !game.forced(state);
  }
};

}  // namespace bestmove::training

int main(int count, char** words) {
  using namespace bestmove::training;
  return Arena<Checkers>::main({words, words + count});
}
