#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>
#include <optional>

#include "bindings/interpreter.hpp"
#include "common/budget.hpp"

namespace bestmove::bindings {

void bind_trees(py::module_ module);
void bind_games(py::module_ module);
void bind_catalog(py::module_ module);
void bind_knowledge(py::module_ module);
void bind_learning(py::module_ module);
void bind_python_games(py::module_ module);
void bind_compiled_games(py::module_ module);

/// Limits that also end on Ctrl-C, and when `cancelled` (a callable or None) returns true.
/// The caller keeps `cancelled` alive, and may hold a GilReleased.
Limits make_limits(std::optional<std::uint64_t> nodes, std::optional<double> time_ms,
                   py::handle cancelled);

/// Raises bestmove::Error in Python as the class in bestmove.errors that has its code.
void translate_errors();

}  // namespace bestmove::bindings
