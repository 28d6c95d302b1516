#include "games/mnk/mnk.hpp"

#include "games/mnk/five/start.hpp"
#include "games/mnk/psq.hpp"
#include "position/position_of.hpp"
#include "position/registry.hpp"

namespace bestmove::mnk {
namespace {

Shape shape_from(const Options& options) {
  const Shape shape{options.at("width"), options.at("height"), options.at("k"),
                    options.at("overlines") == 1};
  if (shape.k <= std::max(shape.width, shape.height)) return shape;
  throw Error("invalid_request",
              "k is " + std::to_string(shape.k) + ", but no row that long fits on a board of " +
                  std::to_string(shape.width) + " by " + std::to_string(shape.height) + ".",
              "options");
}

Options recorded_options(std::string_view transcript) {
  const auto shape = psq_shape(transcript);
  if (!shape) return {};
  Options options{{"width", shape->width}, {"height", shape->height}};
  if (!shape->overlines) options["overlines"] = 0;
  return options;
}

std::unique_ptr<Position> start(const Options& options) {
  const Shape shape = shape_from(options);
  return five::suits(shape) ? five::start(shape) : start_position(Mnk(shape));
}

const Registration registration{{
    .name = "mnk",
    .title = "k in a row (the m,n,k game: five in a row, or gomoku, by default)",
    .rules = "The sides take turns to put a stone on an empty cell. The first with k or more in a "
             "row, straight or diagonal, wins. With the option overlines at 0, only exactly k "
             "wins. A full board is a draw.",
    .position =
        "Rows from the top, of X, O and \".\", with \"/\" between them; or the cells alone; "
        "or a JSON grid. End with \" o\" if O started and is to move.",
    .move = "A column's letter and a row's number: a1 is at the top left.",
    .value = "1 for a win, 0 for a draw and -1 for a loss. Estimates lie strictly between.",
    .options = {{"width", 15, 1, kMaxSide},
                {"height", 15, 1, kMaxSide},
                {"k", 5, 1, kMaxSide},
                {"overlines", 1, 0, 1}},
    .example = R"({"moves": "h8 h9 i8 i9 j8", "time_ms": 100})",
    .start = start,
    .conventions = {.formats = {"psq"}, .recorded_options = recorded_options},
}};

}  // namespace
}  // namespace bestmove::mnk
