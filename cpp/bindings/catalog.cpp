// What the built-in games say of themselves, and the tokens of their records.
#include <pybind11/stl.h>

#include "bindings/bindings.hpp"
#include "game/movetext.hpp"
#include "position/position.hpp"
#include "position/registry.hpp"

namespace bestmove::bindings {
namespace {

using namespace py::literals;

py::list describe_games() {
  py::list games;
  for (const auto& [name, game] : built_in_games()) {
    py::dict options;
    for (const Option& option : game.options) {
      options[py::str(option.name)] =
          py::dict("default"_a = option.fallback, "min"_a = option.min, "max"_a = option.max);
    }
    const auto mate = static_cast<int>(game.conventions.mate);
    games.append(py::dict("mate_value"_a = mate ? std::optional(mate) : std::nullopt,
                          "name"_a = name, "title"_a = game.title, "rules"_a = game.rules,
                          "sides"_a = game.sides, "position"_a = game.position,
                          "move"_a = game.move, "value"_a = game.value, "options"_a = options,
                          "example"_a = game.example, "conventions"_a = game.conventions,
                          "variant_of"_a = game.variant_of));
  }
  return games;
}

/// The token that starts at a byte of `text`, and the byte after it.
py::tuple next_token(std::string_view text, std::size_t at) {
  constexpr const char* kKinds[] = {"tag", "comment", "note", "open", "close", "quoted", "moves"};
  const auto [kind, written, is_closed, name, value] = token_at(text, at);
  return py::make_tuple(py::make_tuple(kKinds[kind], written, is_closed, name, value),
                        at + written.size());
}

}  // namespace

void bind_catalog(py::module_ module) {
  using Self = const Conventions&;
  py::class_<Conventions>(module, "Conventions", py::module_local())
      .def(py::init())
      .def_readonly("formats", &Conventions::formats)
      .def_readonly("tags", &Conventions::tags)
      .def_readonly("aliases", &Conventions::aliases)
      .def_readonly("borrows_pgn", &Conventions::borrows_pgn)
      .def_readonly("hundredths", &Conventions::hundredths)
      .def("plies_to_mate", &Conventions::plies_to_mate)
      .def("move_number", [](Self self, std::string_view text) { return self.move_number(text); })
      .def("recorded_options",
           [](Self self, std::string_view text) { return self.recorded_options(text); });
  py::class_<Record>(module, "Record", py::module_local())
      .def_readonly("moves", &Record::moves)
      .def_readonly("result", &Record::result)
      .def_readonly("notes", &Record::notes);
  module.def("describe_games", describe_games);
  module.def("start", [](const std::string& name, const Options& options) {
    return built_in_games().at(name).start(options);
  });
  module.def("token_at", next_token);
  module.def("leading_tags", leading_tags);
}

}  // namespace bestmove::bindings
