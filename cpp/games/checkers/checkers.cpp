#include "games/checkers/checkers.hpp"

#include "knowledge/endgame/build.hpp"
#include "position/position_of.hpp"
#include "position/registry.hpp"

namespace bestmove::checkers {
namespace {

const Registration registration{{
    .name = "checkers",
    .title = "Checkers (English draughts)",
    .rules = "Men move one square diagonally forward, and become kings, which also move back, on "
             "the far row. Jumping is compulsory. A side that cannot move loses.",
    .sides = {"black", "white"},
    .position = "PDN FEN, such as B:W21-32:B1-12: the side to move, then each side's squares, "
                "with K before a king.",
    .move = "The squares that the piece stands on: 11-15 for a step, 10x17x26 for a jump.",
    .value = "Hundredths of a man. A forced win is 100000 minus its plies.",
    .options = {},
    .example = R"({"moves": "11-15 23-19 8-11 22-17", "time_ms": 100})",
    .tables = endgame::generator_for<Checkers>(),
    .start = [](const Options&) { return start_position(Checkers{}); },
    .conventions =
        {.formats = {"pdn"}, .tags = {{"GameType", "21"}}, .hundredths = true, .mate = 100'000},
}};

}  // namespace
}  // namespace bestmove::checkers
