#include "games/mnk/five/start.hpp"

#include "games/mnk/five/five.hpp"
#include "position/position_of.hpp"

namespace bestmove::mnk::five {

std::unique_ptr<Position> start(Shape shape) {
  static const Weights<Combinations> weights{
#include "games/mnk/five/weights.inc"
  };
  return start_position(FiveInARow(shape, Network(weights)));
}

}  // namespace bestmove::mnk::five
