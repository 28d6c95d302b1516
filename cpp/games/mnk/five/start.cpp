#include "games/mnk/five/start.hpp"

#include "games/mnk/five/five.hpp"
#include "position/position_of.hpp"

namespace bestmove::mnk::five {

std::unique_ptr<Position> start(Shape shape) {
  alignas(64) static constexpr std::int16_t kWeights[] = {
#include "games/mnk/five/weights.inc"
  };
  return start_position(FiveInARow(shape, Network<Combinations>(kWeights)));
}

}  // namespace bestmove::mnk::five
