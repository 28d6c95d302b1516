// Models, and the self-play from which they are trained.
#include <pybind11/stl.h>

#include <map>

#include "bindings/bindings.hpp"
#include "bindings/state_reader.hpp"
#include "common/text.hpp"
#include "knowledge/user_network.hpp"
#include "position/position.hpp"
#include "selfplay/self_play.hpp"

namespace bestmove::bindings {
namespace {

Selectivity to_selectivity(std::map<std::string, int> settings) {
  Selectivity chosen;
  const auto take = [&]<class T>(const char* name, T& field) {
    if (const auto given = settings.extract(name)) field = static_cast<T>(given.mapped());
  };
  take("aspiration", chosen.aspiration);
  take("hurries_fail_highs", chosen.hurries_fail_highs);
  take("futility", chosen.futility);
  take("futile_moves", chosen.futile_moves);
  take("least_futility", chosen.least_futility);
  take("razoring", chosen.razoring);
  take("prunes_full_windows", chosen.prunes_full_windows);
  take("improves_above_beta", chosen.improves_above_beta);
  take("softens_cutoffs", chosen.softens_cutoffs);
  take("late_moves", chosen.late_moves);
  take("fewer_unless_improving", chosen.fewer_unless_improving);
  take("history_pruning", chosen.history_pruning);
  take("history_bonus", chosen.history_bonus);
  take("hindsight", chosen.hindsight);
  take("reduction", chosen.reduction);
  take("reduce_forcing_moves", chosen.reduce_forcing_moves);
  take("counts_cutoffs", chosen.counts_cutoffs);
  take("adjusts_retries", chosen.adjusts_retries);
  take("singular", chosen.singular);
  take("singular_depth", chosen.singular_depth);
  take("quiescence_moves", chosen.quiescence_moves);
  take("probcut", chosen.probcut);
  take("table_depth", chosen.table_depth);
  take("ordering_depth", chosen.ordering_depth);
  take("mate_search", chosen.mate_search);
  if (settings.empty()) return chosen;
  throw Error("invalid_request",
              "The model's \"" + settings.begin()->first + "\" is no setting of the search.",
              "model");
}

std::span<const std::int8_t> as_numbers(std::string_view bytes) {
  return {reinterpret_cast<const std::int8_t*>(bytes.data()), bytes.size()};
}

py::bytes as_bytes(const auto& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]};
}

Model make_model(const SelfPlay& game, std::optional<std::string_view> stored,
                 const std::map<std::string, int>& settings) {
  return {stored ? std::make_shared<Weights>(game.shape, as_numbers(*stored)) : nullptr,
          to_selectivity(settings)};
}

using Indices = std::vector<std::uint32_t>;
using FieldForm = std::tuple<std::uint32_t, std::uint32_t, bool, std::vector<std::int64_t>>;

Encoding make_encoding(std::size_t inputs, std::size_t words, const py::iterable& sites,
                       const py::iterable& patterns, std::shared_ptr<StateReader> reader,
                       double range, double estimate_weight) {
  Encoding encoding;
  encoding.inputs = inputs;
  encoding.words = words;
  for (const py::handle given : sites) {
    auto [fields, symbols, first] =
        given.cast<std::tuple<std::vector<FieldForm>, std::vector<std::uint8_t>, std::uint32_t>>();
    auto& site = encoding.sites.emplace_back(Encoding::Site{{}, std::move(symbols), first});
    for (auto& [bit, width, is_signed, steps] : fields) {
      site.fields.push_back({bit, width, is_signed, std::move(steps)});
    }
  }
  for (const py::handle given : patterns) {
    auto [members, first] = given.cast<std::pair<Indices, std::uint32_t>>();
    encoding.patterns.push_back({std::move(members), first});
  }
  encoding.is_listed = encoding.sites.empty();
  encoding.reader = std::move(reader);
  encoding.range = range;
  encoding.estimate_weight = estimate_weight;
  return encoding;
}

/// Python holds a UserNetwork by way of a Model.
Model make_user_model(const Encoding& encoding, std::size_t hidden, std::string_view stored) {
  return {nullptr, {}, UserNetwork::make(encoding, hidden, as_numbers(stored))};
}

Model with_settings(Model model, const std::map<std::string, int>& settings) {
  model.selectivity = to_selectivity(settings);
  return model;
}

py::tuple shape_of(const SelfPlay& game) {
  const NetworkShape& shape = game.shape;
  const auto [tile_rows, tile_columns, lines] = game.geometry;
  return py::make_tuple(shape.inputs, shape.hidden, shape.views, shape.buckets, shape.local,
                        tile_rows, tile_columns, shape.terms, shape.term_units, lines,
                        shape.line_inputs);
}

std::string play_game(const SelfPlay& game, std::uint64_t seed, std::uint64_t nodes) {
  return game.play(seed, nodes).line();
}

py::tuple samples_of(const SelfPlay& game, std::string_view lines) {
  Samples samples;
  for (int number = 1; !lines.empty(); ++number) {
    const std::size_t end = std::min(lines.find('\n'), lines.size() - 1) + 1;
    try {
      const std::string_view line = trim(lines.substr(0, end));
      if (!line.empty()) game.add_samples(GameRecord::read(line), samples);
    } catch (const Error& error) {
      throw Error(error.code, "line " + std::to_string(number) + ": " + error.what(), "data");
    }
    lines.remove_prefix(end);
  }
  return py::make_tuple(as_bytes(samples.table), as_bytes(samples.features));
}

}  // namespace

void bind_learning(py::module_ module) {
  module.attr("ABSENT") = StateReader::kAbsent;
  py::class_<StateReader, std::shared_ptr<StateReader>>(module, "StateReader", py::module_local())
      .def(py::init<const py::iterable&>())
      .def("read", [](const StateReader& reader, py::handle state) {
        return as_bytes(reader.read(state));
      });
  py::class_<Encoding>(module, "Encoding", py::module_local())
      .def(py::init(&make_encoding))
      .def("make_model", make_user_model);
  py::class_<Model>(module, "Model", py::module_local())
      .def(py::init())
      .def("with_settings", with_settings);
  py::class_<Recipe>(module, "Recipe", py::module_local())
      .def_readwrite("random_moves", &Recipe::random_moves)
      .def_readwrite("td_lambda", &Recipe::td_lambda)
      .def_readwrite("discount", &Recipe::discount)
      .def_readwrite("longest_game", &Recipe::longest_game)
      .def_readonly("batch", &Recipe::batch)
      .def_readonly("rate", &Recipe::rate)
      .def_readonly("decay", &Recipe::decay)
      .def_readonly("damping", &Recipe::damping)
      .def_readonly("kin_period", &Recipe::kin_period);
  py::class_<SelfPlay>(module, "SelfPlay", py::module_local())
      .def_readonly("recipe", &SelfPlay::recipe)
      .def("make_model", make_model)
      .def("shape", shape_of)
      .def("play", play_game)
      .def("samples", samples_of);
}

}  // namespace bestmove::bindings
