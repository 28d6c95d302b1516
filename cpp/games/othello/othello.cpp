#include "games/othello/othello.hpp"

#include "position/position_of.hpp"
#include "position/registry.hpp"

namespace bestmove::othello {
namespace {

const Registration registration{{
    .name = "othello",
    .title = "Othello (Reversi)",
    .rules = "A disc must enclose a line of the other side's discs, which are flipped. A side with "
             "no move passes. When neither can move, the one with more discs wins.",
    .position = "OBF: 64 cells of X (black), O or - from a1 to h8, a space, and the side to move.",
    .move = "A square such as d3, or pass. \"f5d6c3\" is three moves, and passes may be left out.",
    .value = "The final disc difference, with the empty squares going to the winner.",
    .options = {},
    .example = R"({"moves": "f5d6c3", "time_ms": 100})",
    .start = [](const Options&) { return start_position(Othello{}); },
    .conventions = {.formats = {"ggf", "obf"}, .borrows_pgn = true},
}};

}  // namespace
}  // namespace bestmove::othello
