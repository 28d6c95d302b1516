#include "games/tictactoe/tictactoe.hpp"

#include "position/position_of.hpp"
#include "position/registry.hpp"

namespace bestmove::tictactoe {
namespace {

const Registration registration{{
    .name = "tictactoe",
    .title = "Tic-tac-toe",
    .rules = "The sides take turns to mark an empty cell. The first with three in a row, straight "
             "or diagonal, wins. A full board is a draw.",
    .position = "Rows from the top, such as X.O/.X./...; or nine cells; or a JSON grid. "
                "End with \" o\" if O started and is to move.",
    .move = "A cell from a1 (top left) to c3 (bottom right).",
    .value = "1 for a win, 0 for a draw and -1 for a loss. Estimates lie strictly between.",
    .options = {},
    .example = R"({"position": "X.O/.X./...", "solve": true})",
    .start = [](const Options&) { return start_position(TicTacToe()); },
}};

}  // namespace
}  // namespace bestmove::tictactoe
