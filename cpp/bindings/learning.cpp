// Models, and the self-play from which they are trained.
#include <pybind11/stl.h>

#include <map>

#include "bindings/bindings.hpp"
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
  take("futility", chosen.futility);
  take("futile_moves", chosen.futile_moves);
  take("razoring", chosen.razoring);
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
  take("mate_search", chosen.mate_search);
  if (settings.empty()) return chosen;
  throw Error("invalid_request",
              "The model's \"" + settings.begin()->first + "\" is no setting of the search.",
              "model");
}

Model make_model(const SelfPlay& game, std::string_view stored,
                 const std::map<std::string, int>& settings) {
  const std::span bytes(reinterpret_cast<const std::int8_t*>(stored.data()), stored.size());
  return {bytes.empty() ? nullptr : std::make_shared<Weights>(game.shape, bytes),
          to_selectivity(settings)};
}

py::tuple shape_of(const SelfPlay& game) {
  const NetworkShape& shape = game.shape;
  return py::make_tuple(shape.inputs, shape.hidden, shape.views, shape.buckets, shape.local,
                        game.tiling.rows, game.tiling.columns);
}

py::tuple schedule_of(const SelfPlay& game) {
  const Recipe& recipe = game.recipe;
  return py::make_tuple(recipe.batch, recipe.rate, recipe.decay, recipe.damping);
}

std::string play_game(const SelfPlay& game, std::uint64_t seed, std::uint64_t nodes) {
  const GilReleased released;
  return game.play(seed, nodes).line();
}

py::tuple samples_of(const SelfPlay& game, std::string_view line) {
  Samples samples;
  game.add_samples(GameRecord::read(line), samples);
  const auto as_bytes = [](const auto& items) {
    return py::bytes(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
  };
  return py::make_tuple(as_bytes(samples.table), as_bytes(samples.features));
}

}  // namespace

void bind_learning(py::module_ module) {
  py::class_<Model>(module, "Model", py::module_local()).def(py::init());
  py::class_<SelfPlay>(module, "SelfPlay", py::module_local())
      .def("make_model", make_model)
      .def("shape", shape_of)
      .def("schedule", schedule_of)
      .def("play", play_game)
      .def("samples", samples_of);
}

}  // namespace bestmove::bindings
