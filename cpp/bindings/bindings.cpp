#include "bindings/bindings.hpp"

#include <cstring>

#include "common/error.hpp"

namespace bestmove::bindings {

Limits make_limits(std::optional<std::uint64_t> nodes, std::optional<double> time_ms,
                   py::handle cancelled) {
  Limits limits;
  if (nodes) limits.nodes = *nodes;
  if (time_ms) limits.deadline = after_ms(*time_ms);
  limits.cancelled = [cancelled] {
    const GilHeld gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    return !cancelled.is_none() && call(cancelled).cast<bool>();
  };
  return limits;
}

void translate_errors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const Error& error) {
      // A message may quote input that was cut in the middle of a character.
      const auto detail = py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(
          error.what(), static_cast<py::ssize_t>(std::strlen(error.what())), "replace"));
      const py::object raised = call(py::module_::import("bestmove.errors").attr("from_core"),
                                     py::str(error.code), detail, py::str(error.field));
      py::set_error(py::type::of(raised), raised);
    }
  });
}

}  // namespace bestmove::bindings
