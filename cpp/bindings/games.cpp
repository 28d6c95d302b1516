#include <pybind11/stl.h>

#include <cmath>
#include <string>
#include <variant>

#include "bindings/bindings.hpp"
#include "position/position.hpp"
#include "position/registry.hpp"

namespace bestmove::bindings {
namespace {

using namespace py::literals;

using Moves = std::variant<std::string, std::vector<std::string>>;

std::vector<std::string> move_list(const Position& position, const Moves& moves) {
  const auto* transcript = std::get_if<std::string>(&moves);
  return transcript ? position.split_moves(*transcript) : std::get<1>(moves);
}

Algorithm algorithm_named(std::string_view name) {
  if (name == "engine") return Algorithm::kEngine;
  if (name == "full_width") return Algorithm::kFullWidth;
  if (name == "alphabeta") return Algorithm::kAlphaBeta;
  if (name == "minimax") return Algorithm::kMinimax;
  throw py::value_error("unknown algorithm");
}

py::object number(double value) {
  if (value != std::trunc(value) || std::abs(value) > 0x1p53) return py::float_(value);
  return py::int_(static_cast<std::int64_t>(value));
}

// Answers cross as dictionaries with the fields of bestmove.games.answers.

py::dict to_python(const Verdict& verdict, const char* move_field) {
  constexpr const char* kOutcomes[] = {"win", "loss", "draw"};
  const char* outcome = verdict.outcome ? kOutcomes[static_cast<int>(*verdict.outcome)] : nullptr;
  return py::dict(py::arg(move_field) = verdict.move, "value"_a = number(verdict.value),
                  "outcome"_a = outcome, "exact"_a = verdict.exact,
                  "plies_to_end"_a = verdict.plies_to_end, "pv"_a = verdict.pv);
}

py::dict to_python(const Answer& answer) {
  constexpr const char* kStops[] = {"solved", "depth", "nodes", "time", "game_over"};
  const Counts& counts = answer.counts;
  py::list moves;
  for (const Verdict& verdict : answer.moves) moves.append(to_python(verdict, "move"));
  py::dict fields = to_python(answer.best, "best_move");
  fields["moves"] = moves;
  fields["position_after"] = answer.position_after;
  fields["stop"] = kStops[static_cast<int>(answer.stop)];
  fields["comparisons"] =
      py::dict("without_pruning"_a = answer.minimax_leaves, "with_pruning"_a = counts.leaves);
  fields["stats"] = py::dict("nodes"_a = counts.nodes, "cutoffs"_a = counts.cutoffs,
                             "table_hits"_a = counts.table_hits, "depth"_a = answer.depth,
                             "time_ms"_a = std::round(answer.time_ms * 1000) / 1000);
  return fields;
}

/// Runs `work`, which gives up the GIL as soon as it proves not to be brief: on a busy server,
/// getting it back takes far longer than a tiny search. A game written in Python keeps it.
auto without_gil(const Position& position, Limits& limits, bool may_be_brief, const auto& work) {
  std::optional<py::gil_scoped_release> released;
  if (position.is_native()) {
    limits.on_long_search = [&] {
      if (!released) released.emplace();
    };
    if (!may_be_brief) limits.on_long_search();
  }
  return work();
}

py::dict search(const Position& position, std::string_view algorithm, std::optional<int> depth,
                std::optional<std::uint64_t> nodes, std::optional<double> time_ms, bool solve,
                std::size_t multipv, const Moves& search_moves, bool compare, int threads,
                int level, std::uint64_t seed, std::size_t table_bytes, const py::object& cancelled,
                const py::object& on_progress) {
  Request request{.algorithm = algorithm_named(algorithm),
                  .depth = depth,
                  .limits = make_limits(nodes, time_ms, cancelled),
                  .solve = solve,
                  .multipv = multipv,
                  .compare = compare,
                  .threads = position.is_native() ? threads : 1,
                  .level = level,
                  .seed = seed,
                  .table_bytes = table_bytes};
  const auto root_moves = move_list(position, search_moves);
  AnswerListener listener;
  if (!on_progress.is_none()) {
    listener = [&](const Answer& answer) {
      const py::gil_scoped_acquire gil;
      on_progress(to_python(answer));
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

py::list describe_games() {
  py::list games;
  for (const auto& [name, game] : built_in_games()) {
    py::dict options;
    for (const Option& option : game.options) {
      options[py::str(option.name)] =
          py::dict("default"_a = option.fallback, "min"_a = option.min, "max"_a = option.max);
    }
    games.append(py::dict("name"_a = name, "title"_a = game.title, "position"_a = game.position,
                          "move"_a = game.move, "value"_a = game.value, "options"_a = options,
                          "example"_a = game.example));
  }
  return games;
}

}  // namespace

void bind_games(py::module_ module) {
  py::class_<Position>(module, "Position", py::module_local())
      .def("set", &Position::set)
      .def("play", [](Position& position,
                      const Moves& moves) { position.play(move_list(position, moves)); })
      .def("split_moves", &Position::split_moves)
      .def("notation", &Position::notation)
      .def("to_move", &Position::to_move)
      .def("legal_moves", &Position::legal_moves)
      .def("result", &Position::result)
      .def("can_claim_draw", &Position::can_claim_draw)
      .def("search", search, py::kw_only(), "algorithm"_a, "depth"_a, "nodes"_a, "time_ms"_a,
           "solve"_a, "multipv"_a, "search_moves"_a, "compare"_a, "threads"_a, "level"_a, "seed"_a,
           "table_bytes"_a, "cancelled"_a, "on_progress"_a)
      .def("perft", perft);
  module.def("describe_games", describe_games);
  module.def("start", [](const std::string& name, const Options& options) {
    return built_in_games().at(name).start(options);
  });
}

}  // namespace bestmove::bindings
