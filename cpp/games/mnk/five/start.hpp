// The way from the m,n,k game into five in a row.
#pragma once

#include <algorithm>
#include <memory>

#include "games/mnk/shape.hpp"
#include "position/position.hpp"

namespace bestmove::mnk::five {

/// Smaller boards are for solving, where the general game's symmetries and bounds gain more.
constexpr bool suits(Shape shape) {
  return shape.k == 5 && std::min(shape.width, shape.height) >= 9;
}

std::unique_ptr<Position> start(Shape shape);

}  // namespace bestmove::mnk::five
