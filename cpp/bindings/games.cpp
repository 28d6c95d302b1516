#include <pybind11/stl.h>

#include <cmath>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>

#include "bindings/bindings.hpp"
#include "position/position.hpp"
#include "search/kept_table.hpp"
#include "selfplay/self_play.hpp"

namespace bestmove::bindings {
namespace {

using namespace py::literals;

using Moves = std::variant<std::string, std::vector<std::string>>;

std::vector<std::string> move_list(const Position& position, const Moves& moves) {
  const auto* transcript = std::get_if<std::string>(&moves);
  return transcript ? position.read_record(*transcript).moves : std::get<1>(moves);
}

Algorithm algorithm_named(std::string_view name) {
  if (name == "engine") return Algorithm::kEngine;
  if (name == "full_width") return Algorithm::kFullWidth;
  if (name == "alphabeta") return Algorithm::kAlphaBeta;
  if (name == "minimax") return Algorithm::kMinimax;
  throw py::value_error("unknown algorithm");
}

std::optional<Handicap> to_handicap(const py::object& fields) {
  if (fields.is_none()) return std::nullopt;
  const auto [depth, nodes, candidates, error, oversight, safe_lead] =
      fields.cast<std::tuple<int, std::uint64_t, std::size_t, double, double, double>>();
  return Handicap{depth, nodes, candidates, error, oversight, safe_lead};
}

py::object number(double value) {
  if (value != std::trunc(value) || std::abs(value) > 0x1p53) return py::float_(value);
  return py::int_(static_cast<std::int64_t>(value));
}

// Answers cross as dictionaries with the fields of bestmove.games.answers.

constexpr const char* kOutcomes[] = {"win", "loss", "draw"};

/// A dictionary under construction. Its keys are literals, and each becomes a Python string only
/// once: making them anew would take longer than a small search.
struct Fields : py::dict {
  Fields& add(const char* name, const auto& value) {
    static auto* const keys = new std::unordered_map<const char*, py::object>;
    py::object& key = (*keys)[name];
    if (!key) key = new_object([&] { return PyUnicode_InternFromString(name); });
    (*this)[key] = value;
    return *this;
  }
};

Fields to_python(const Verdict& verdict, const char* move_field, const char* text_field) {
  const char* outcome = verdict.outcome ? kOutcomes[static_cast<int>(*verdict.outcome)] : nullptr;
  const char* text = verdict.move ? verdict.pv_text.front().c_str() : nullptr;
  return Fields()
      .add(move_field, verdict.move)
      .add(text_field, text)
      .add("value", number(verdict.value))
      .add("outcome", outcome)
      .add("win_chance", verdict.win_chance)
      .add("draw_chance", verdict.draw_chance)
      .add("exact", verdict.exact)
      .add("plies_to_end", verdict.plies_to_end)
      .add("pv", verdict.pv)
      .add("pv_text", verdict.pv_text);
}

py::dict to_python(const Answer& answer) {
  constexpr const char* kStops[] = {"solved", "depth", "nodes", "time", "game_over"};
  const Counts& counts = answer.counts;
  py::list moves;
  for (const Verdict& verdict : answer.moves) moves.append(to_python(verdict, "move", "move_text"));
  Fields fields = to_python(answer.best, "best_move", "best_move_text");
  fields.add("moves", moves);
  fields.add("position_after", answer.position_after);
  fields.add("makes_progress", answer.makes_progress);
  fields.add("stop", kStops[static_cast<int>(answer.stop)]);
  fields.add(
      "comparisons",
      Fields().add("without_pruning", answer.minimax_leaves).add("with_pruning", counts.leaves));
  fields.add("stats", Fields()
                          .add("nodes", counts.nodes)
                          .add("cutoffs", counts.cutoffs)
                          .add("table_hits", counts.table_hits)
                          .add("lookups", counts.lookups)
                          .add("depth", answer.depth)
                          .add("time_ms", std::round(answer.time_ms * 1000) / 1000));
  return fields;
}

py::dict to_python(const Diagram& diagram, const std::vector<std::string>& legal_moves) {
  py::dict cells, moves;
  for (const auto& [name, x, y, side, piece, count, label] : diagram.cells) {
    Fields cell = Fields().add("x", number(x)).add("y", number(y)).add("count", count);
    if (!side.empty()) cell.add("side", side);
    if (!piece.empty()) cell.add("piece", piece);
    if (label) cell.add("label", label);
    cells[py::str(name)] = cell;
  }
  for (const std::string& move : legal_moves) moves[py::str(move)] = diagram.touched_by(move);
  py::list regions;
  for (const auto& region : diagram.regions) {
    regions.append(Fields().add("cells", region.cells).add("side", region.side));
  }
  return Fields()
      .add("look", diagram.look)
      .add("sides", py::dict(py::cast(diagram.sides)))
      .add("cells", cells)
      .add("lines", diagram.lines)
      .add("regions", regions)
      .add("score", diagram.score)
      .add("dice", diagram.dice)
      .add("note", diagram.note)
      .add("moves", moves)
      .add("promotions", diagram.promotions)
      .add("last_move", diagram.last_move)
      .add("last_move_text", diagram.last_move_text);
}

/// Appends the nodes' diagrams to `boards`, in preorder.
py::dict to_python(const GameTree& tree, py::list& boards) {
  if (tree.diagram) boards.append(to_python(*tree.diagram, {}));
  py::dict node;
  if (!tree.move.empty()) node["name"] = tree.move;
  node["position"] = tree.position;
  if (tree.probability) node["probability"] = *tree.probability;
  if (tree.children.empty()) {
    node["value"] = number(tree.value);
    return node;
  }
  py::list children;
  for (const GameTree& child : tree.children) children.append(to_python(child, boards));
  node["player"] = tree.is_chance ? "chance" : tree.is_max ? "max" : "min";
  node["children"] = children;
  return node;
}

py::dict describe(const Position& position) {
  const Details details = position.details();
  py::dict fields = Fields()
                        .add("position", position.notation())
                        .add("to_move", position.to_move())
                        .add("legal_moves", position.legal_moves())
                        .add("result", position.result())
                        .add("can_claim_draw", position.can_claim_draw())
                        .add("reason", details.reason);
  if (const auto chances = position.probabilities(); !chances.empty()) {
    fields["probabilities"] = chances;
  }
  if (position.can_claim_draw()) {
    fields["draw_rule"] = position.occurrences() >= 3 ? "repetition" : "no_progress";
  }
  if (details.in_check) fields["in_check"] = *details.in_check;
  if (details.move_number) fields["move_number"] = *details.move_number;
  if (details.winning_line) fields["winning_line"] = *details.winning_line;
  if (const auto& discs = details.discs) {
    fields["discs"] = py::dict("x"_a = (*discs)[0], "o"_a = (*discs)[1]);
  }
  return fields;
}

py::object board(const Position& position) {
  if (const auto diagram = position.diagram()) return to_python(*diagram, position.legal_moves());
  return py::none();
}

/// Runs `work`, which gives up the GIL as soon as it proves not to be brief: on a busy server,
/// getting it back takes far longer than a tiny search. A game written in Python keeps it.
auto without_gil(const Position& position, Limits& limits, bool may_be_brief, const auto& work) {
  std::optional<GilReleased> released;
  if (!position.is_interpreted()) {
    limits.on_long_search = [&] {
      if (!released) released.emplace();
    };
    if (!may_be_brief) limits.on_long_search();
  }
  return work();
}

void play(Position& position, const Moves& moves, std::optional<double> time_ms,
          const py::object& cancelled) {
  Limits limits = make_limits({}, time_ms, cancelled);
  without_gil(position, limits, true, [&] {
    const auto* transcript = std::get_if<std::string>(&moves);
    transcript ? position.play_record(*transcript, limits)
               : position.play(std::get<1>(moves), limits);
  });
}

py::list history(const Position& position, std::optional<double> time_ms,
                 const py::object& cancelled) {
  Limits limits = make_limits({}, time_ms, cancelled);
  py::list moves;
  for (const auto& played :
       without_gil(position, limits, true, [&] { return position.history(limits); })) {
    moves.append(py::make_tuple(played.move, played.text, played.position, played.mover));
  }
  return moves;
}

py::object look_up(const Position& position, bool to_reset) {
  const auto stored = position.look_up(to_reset);
  if (!stored) return py::none();
  return py::make_tuple(kOutcomes[static_cast<int>(*stored->outcome)],
                        stored->plies_to_end.value_or(0));
}

py::tuple tree(const Position& position, std::optional<int> depth, const Moves& search_moves,
               bool with_boards, std::optional<double> time_ms, const py::object& cancelled) {
  Limits limits = make_limits({}, time_ms, cancelled);
  const auto root_moves = move_list(position, search_moves);
  const GameTree root = without_gil(position, limits, true, [&] {
    return position.tree(depth, root_moves, with_boards, limits);
  });
  py::list boards;
  return py::make_tuple(to_python(root, boards), boards);
}

py::dict search(const Position& position, std::string_view algorithm, std::optional<int> depth,
                std::optional<std::uint64_t> nodes, std::optional<double> time_ms, bool solve,
                std::size_t multipv, const Moves& search_moves, bool compare, bool lookup,
                int threads, const py::object& handicap, bool variety, double mistake_size,
                std::uint64_t seed, std::size_t table_bytes, const py::object& kept_table,
                const py::object& cancelled, const py::object& on_progress) {
  Request request{.algorithm = algorithm_named(algorithm),
                  .depth = depth,
                  .limits = make_limits(nodes, time_ms, cancelled),
                  .solve = solve,
                  .multipv = multipv,
                  .compare = compare,
                  .lookup = lookup,
                  .threads = position.is_interpreted() ? 1 : threads,
                  .handicap = to_handicap(handicap),
                  // A table is kept by a review, in which only a proof may blame a move.
                  .playouts = !depth && algorithm == "engine" && kept_table.is_none(),
                  .variety = variety,
                  .mistake_size = mistake_size,
                  .seed = seed,
                  .table_bytes = table_bytes,
                  .kept_table = kept_table.is_none() ? nullptr : kept_table.cast<KeptTable*>()};
  const auto root_moves = move_list(position, search_moves);
  AnswerListener listener;
  if (!on_progress.is_none()) {
    listener = [&](const Answer& answer) {
      const GilHeld gil;
      return call(on_progress, to_python(answer)).cast<bool>();
    };
  }
  return to_python(without_gil(position, request.limits, threads == 1,
                               [&] { return position.search(request, root_moves, listener); }));
}

auto perft(const Position& position, int depth) {
  const py::none never;
  Limits limits = make_limits({}, {}, never);
  return without_gil(position, limits, false, [&] { return position.perft(depth, limits); });
}

}  // namespace

void bind_games(py::module_ module) {
  py::class_<KeptTable>(module, "KeptTable", py::module_local()).def(py::init());
  py::class_<Position>(module, "Position", py::module_local())
      .def("set", &Position::set)
      .def("play", play, "moves"_a, "time_ms"_a = py::none(), "cancelled"_a = py::none())
      .def("take_back_to", &Position::take_back_to)
      .def("history", history)
      .def("describe", describe)
      .def("board", board)
      .def("read_record", &Position::read_record)
      .def("transcribe", &Position::transcribe)
      .def("notation", &Position::notation)
      .def("first_notation", &Position::first_notation)
      .def("to_move", &Position::to_move)
      .def("has_dice", &Position::has_dice)
      .def("probabilities", &Position::probabilities)
      .def("roller", &Position::roller)
      .def("max_value", &Position::max_value)
      .def("legal_moves", &Position::legal_moves)
      .def("alternatives_to", &Position::alternatives_to)
      .def("nodes_per_ms", &Position::nodes_per_ms)
      .def("result", &Position::result)
      .def("can_claim_draw", &Position::can_claim_draw)
      .def("stage", &Position::stage)
      .def("search", search)
      .def("look_up", look_up)
      .def("tree", tree)
      .def("perft", perft)
      .def("is_interpreted", &Position::is_interpreted)
      .def("random_opening", &Position::random_opening)
      .def("use", &Position::use)
      .def("self_play", &Position::self_play);
}

}  // namespace bestmove::bindings
