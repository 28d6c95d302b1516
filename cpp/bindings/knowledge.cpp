// Where books and endgame tables are found, and building more tables.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings/bindings.hpp"
#include "knowledge/data_file.hpp"
#include "position/registry.hpp"

namespace bestmove::bindings {

void bind_knowledge(py::module_ module) {
  module.def("set_data_folders", set_data_folders);
  module.def("most_table_pieces",
             [](const std::string& game) { return built_in_games().at(game).tables.most_pieces; });
  module.def("build_tables", [](const std::string& game, int pieces, std::filesystem::path folder,
                                const py::function& on_progress) {
    const auto report = [&](const std::string& table, double share) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      on_progress(table, share);
    };
    built_in_games().at(game).tables.run({pieces, std::move(folder), report});
  });
}

}  // namespace bestmove::bindings
