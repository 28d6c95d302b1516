#include "games/mnk/five/five.hpp"

#include "arena.hpp"

namespace bestmove::training {

struct Five {
  using Game = mnk::five::FiveInARow;
  using Features = mnk::five::Combinations;
  static constexpr double slips = 0.02;
  static constexpr Score certain = 8 * Features::scale;
  static constexpr int kSide = 15;

  static Game make(Network<Features> network) { return {{kSide, kSide, 5}, network}; }
  static const Game::State& board(const Game::State& state) { return state; }

  /// Two to seven stones in a square of four to seven cells, anywhere on the board.
  static std::vector<mnk::Cell> opening(const Game&, Random& random) {
    const int side = 4 + random() % 4;
    const int top = random() % (kSide - side + 1);
    const int left = random() % (kSide - side + 1);
    std::vector<mnk::Cell> cells;
    for (const std::size_t stones = 2 + random() % 6; cells.size() < stones;) {
      const int inside = random() % (side * side);
      const mnk::Cell cell = (top + inside / side) * kSide + left + inside % side;
      if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
    }
    return cells;
  }

  static bool is_quiet(const Game& game, const Game::State& state, mnk::Cell) {
    mnk::five::Cells noisy;
    game.noisy_moves(state, noisy);
    const Bounds bounds = game.score_bounds(state, kDraw);
    return noisy.empty() && bounds.lower != bounds.upper;
  }
};

}  // namespace bestmove::training

int main(int count, char** words) {
  using namespace bestmove::training;
  return Arena<Five>::main({words, words + count});
}
