#include "games/chess/chess.hpp"

#include "common/text.hpp"
#include "knowledge/endgame/build.hpp"
#include "position/position_of.hpp"

namespace bestmove::chess {
namespace {

int move_number(std::string_view fen) { return read_int(split(fen).back()).value(); }

const Registration registration{{
    .name = "chess",
    .title = "Chess",
    .rules = "FIDE's laws. Checkmate wins, and stalemate draws. A draw may be claimed at a third "
             "repetition, or after fifty moves with no capture or pawn move.",
    .sides = {"white", "black"},
    .position = "FEN or EPD. Trailing fields may be left out, and underscores may replace spaces.",
    .move = "UCI, such as e2e4 or e7e8q. SAN and PGN movetext are read too.",
    .value = "Centipawns. A forced mate is 100000 minus its plies.",
    .options = {},
    .example = R"({"moves": "1. e4 e5 2. Nf3 Nc6 3. Bb5", "time_ms": 100})",
    .tables = endgame::generator_for<Chess>(),
    .start = [](const Options&) { return start_position(Chess{}); },
    .conventions = {.formats = {"pgn", "epd", "puzzles"},
                    .hundredths = true,
                    .mate = 100'000,
                    .move_number = move_number},
}};

}  // namespace
}  // namespace bestmove::chess
