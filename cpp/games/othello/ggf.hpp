// The Generic Game Format of the Othello servers:
//
//   (;GM[Othello]TY[8]BO[8 -------- ... -------- *]B[f5//1.5]W[d6/0.00/2.0];)
#pragma once

#include <string_view>

#include "game/notation.hpp"

namespace bestmove::othello {

Record read_ggf(std::string_view text);

}  // namespace bestmove::othello
