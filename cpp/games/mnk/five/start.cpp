#include "games/mnk/five/start.hpp"

#include "games/mnk/five/five.hpp"
#include "position/position_of.hpp"

namespace bestmove::mnk::five {

std::unique_ptr<Position> start(Shape shape) { return start_position(FiveInARow(shape)); }

}  // namespace bestmove::mnk::five
