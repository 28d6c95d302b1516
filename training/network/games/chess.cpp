#include "games/chess/chess.hpp"

#include "arena.hpp"

namespace bestmove::training {

struct Chess {
  using Game = chess::Chess;
  using Features = chess::Terms;
  static constexpr double slips = 0;
  static constexpr Score certain = 1000;

  static Game make(Network<Features> network) { return {network}; }
  static const chess::Board& board(const chess::Board& state) { return state; }
  static auto opening(const Game& game, Random& random) { return random_line(game, random, 4, 9); }

  static bool is_quiet(const Game& game, const chess::Board& state, chess::Move best) {
    return !game.forced(state) && !game.is_noisy(state, best) && !chess::is_known_ending(state);
  }
};

}  // namespace bestmove::training

int main(int count, char** words) {
  using namespace bestmove::training;
  return Arena<Chess>::main({words, words + count});
}
