#include "games/chess/chess.hpp"

#include "common/text.hpp"
#include "knowledge/endgame/build.hpp"
#include "position/position_of.hpp"

namespace bestmove::chess {
namespace {

constexpr const char* kValue = "Centipawns. A forced mate is 100000 minus its plies.";

int move_number(std::string_view fen) { return read_int(split(fen).back()).value(); }

const Registration registration{{
    .name = "chess",
    .title = "Chess",
    .rules = "FIDE's laws. Checkmate wins, and stalemate draws. A draw may be claimed at a third "
             "repetition, or after fifty moves with no capture or pawn move.",
    .sides = {"white", "black"},
    .position = "FEN or EPD. Trailing fields may be left out, and underscores may replace spaces.",
    .move = "UCI, such as e2e4 or e7e8q. SAN and PGN movetext are read too.",
    .value = kValue,
    .options = {},
    .example = R"({"moves": "1. e4 e5 2. Nf3 Nc6 3. Bb5", "time_ms": 100})",
    .tables = endgame::generator_for<Chess>(),
    .start = [](const Options&) { return start_position(Chess{}); },
    .conventions = {.formats = {"pgn", "epd", "puzzles"},
                    .hundredths = true,
                    .mate = 100'000,
                    .move_number = move_number},
}};

const Registration registration_960{{
    .name = "chess960",
    .title = "Chess960",
    .rules = "Chess from one of 960 orders of the back rank, which the option `start` numbers. "
             "Castling puts the king and the rook where it does in chess.",
    .sides = {"white", "black"},
    .position = "FEN or EPD, with the castling rights of X-FEN or Shredder-FEN.",
    .move = "UCI, in which the king castles by taking its rook: b1a1. SAN and PGN movetext are "
            "read too.",
    .value = kValue,
    .options = {{"start", kUsualStart, 0, kStarts - 1}},
    .example = R"({"options": {"start": 0}, "moves": "1. Nd3 Nd6", "time_ms": 100})",
    .tables = endgame::generator_for<Chess>(),
    .start =
        [](const Options& options) {
          return start_position(
              Chess{.variant = Variant::kChess960, .start_number = options.at("start")});
        },
    .conventions = {.formats = {"pgn"},
                    .tags = {{"Variant", "Chess960"}},
                    .aliases = {kChess960Names.begin(), kChess960Names.end()},
                    .hundredths = true,
                    .mate = 100'000,
                    .move_number = move_number},
    .variant_of = "chess",
}};

}  // namespace
}  // namespace bestmove::chess
