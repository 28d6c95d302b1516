#include "games/connect4/connect4.hpp"

#include "position/position_of.hpp"

namespace bestmove::connect4 {
namespace {

using Standard = ConnectFour<StandardBoard>;

static_assert(HasKey<Standard> && HasCountMoves<Standard> && HasEvaluate<Standard> &&
              HasMistakeSize<Standard> && HasOrderHint<Standard> && HasSafeMoves<Standard> &&
              HasMovesLeft<Standard> && HasScoreBounds<Standard> && HasChildHint<Standard> &&
              HasOnlyMove<Standard> && HasSolveShallow<Standard> && HasReadMove<Standard> &&
              HasSplitMoves<Standard> && HasDetails<Standard> && HasBook<Standard> &&
              HasSpeed<Standard>);

std::unique_ptr<Position> start(const Options& options) {
  const int width = options.at("width");
  const int height = options.at("height");
  if (width == 7 && height == 6) return start_position(Standard());
  return start_position(ConnectFour<OtherBoard>(width, height));
}

const Registration registration{{
    .name = "connect4",
    .title = "Connect Four",
    .rules = "The sides take turns to drop a stone into a column. The first with four in a row, "
             "straight or diagonal, wins. A full board is a draw.",
    .position = "Rows from the top, of X, O and \".\", with \"/\" between them; or a JSON grid.",
    .move = "A column, from 1. \"4453\" is four moves.",
    .value = "Pons's score: on 7 by 6, 22 minus the winner's stones, negative for a loss, 0 for a "
             "draw. Estimates are strictly between -1 and 1.",
    .options = {{"width", 7, 4, 9}, {"height", 6, 4, 10}},
    .example = R"({"moves": "4453", "depth": 10})",
    .start = start,
}};

}  // namespace
}  // namespace bestmove::connect4
