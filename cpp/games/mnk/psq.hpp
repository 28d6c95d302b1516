// Gomocup's records of five in a row. A header gives the board's size, and each move is a line with
// its column, its row and its time. The players' names and the result follow.
//
//   Piskvorky 15x15, 11:11, 0
//   8,8,0
//   9,7,40
//   first.exe
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/mnk/shape.hpp"

namespace bestmove::mnk {

/// The record's game, if `text` is such a record. Overlines count unless it names the standard
/// rules.
std::optional<Shape> psq_shape(std::string_view text);

/// The moves. A record of another game than `shape` is refused. One that names no rules may be of
/// either.
std::vector<std::string> read_psq(Shape shape, std::string_view text);

}  // namespace bestmove::mnk
