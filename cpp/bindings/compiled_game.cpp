// Joins a bestmove.games.compiled.game.CompiledGame to the search.
#include <pybind11/stl.h>

#include <cstring>

#include "bindings/python_game.hpp"
#include "games/compiled/rules.hpp"
#include "games/compiled/runtime.hpp"
#include "position/position.hpp"

namespace bestmove::bindings {
namespace {

using compiled::Words;

py::bytes to_bytes(Words words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

class PythonInterpreter final : public compiled::Interpreter {
 public:
  PythonInterpreter(const py::object& game, py::object start)
      : game_(game), rules_(game.attr("rules"), std::move(start)), start_(pack(rules_.start())) {}

  const UserGame& facts() const { return rules_; }

  std::vector<std::int64_t> start() const override { return start_; }

  std::vector<std::int64_t> read_position(std::string_view text) const override {
    const GilHeld gil;
    return pack(rules_.read_position(text));
  }

  std::string write_position(Words state) const override {
    const GilHeld gil;
    return rules_.write_position(unpack(state));
  }

  std::string write_move(Words state, Words move) const override {
    const GilHeld gil;
    return py::str(call(game_.attr("write_move"), to_bytes(state), to_bytes(move)));
  }

  std::string name_of(Words state, std::string_view move) const override {
    const GilHeld gil;
    return rules_.name_of(unpack(state), move);
  }

  std::vector<std::string> split_moves(std::string_view text) const override {
    const GilHeld gil;
    return rules_.split_moves(text);
  }

  std::optional<Diagram> diagram(Words state) const override {
    const GilHeld gil;
    return rules_.diagram(unpack(state));
  }

  compiled::Method features() const override {
    return reinterpret_cast<compiled::Method>(call(game_.attr("features")).cast<std::uintptr_t>());
  }

  std::shared_ptr<void> lock() const override { return std::make_shared<GilHeld>(); }

  void explain(const char* method, const std::string& cause, Words state) const override {
    call(game_.attr("explain"), py::str(method), py::str(cause), to_bytes(state));
  }

 private:
  std::vector<std::int64_t> pack(const PythonGame::State& state) const {
    const auto record = call(game_.attr("pack_state"), state.object).cast<std::string>();
    std::vector<std::int64_t> words(record.size() / sizeof(std::int64_t));
    std::memcpy(words.data(), record.data(), record.size());
    return words;
  }

  /// Only for its text and its board.
  PythonGame::State unpack(Words state) const {
    return {call(game_.attr("unpack_state"), to_bytes(state)), 0, 0};
  }

  py::object game_;  // which also keeps the machine code in memory
  PythonGame rules_;
  std::vector<std::int64_t> start_;
};

std::unique_ptr<Position> start_compiled(const py::object& game, py::object state) {
  auto addresses = game.attr("addresses").cast<std::map<std::string, std::uintptr_t>>();
  const auto method = [&](const char* name) {
    return reinterpret_cast<compiled::Method>(addresses[name]);
  };
  const auto interpreter = std::make_shared<PythonInterpreter>(game, std::move(state));
  return compiled::start(
      {.facts = interpreter->facts(),
       .methods = {method("to_move"), method("outcome"), method("moves"), method("play"),
                   method("estimate"), method("key"), method("is_progress"), method("probability")},
       .move_numbers = game.attr("move_numbers").cast<std::size_t>(),
       .interpreter = interpreter});
}

void translate_fault(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const compiled::Fault& fault) {
    try {
      fault.interpreter->explain(fault.method, fault.cause, fault.state);
    } catch (py::error_already_set& error) {
      error.restore();
    }
  }
}

}  // namespace

void bind_compiled_games(py::module_ module) {
  py::register_local_exception_translator(translate_fault);
  module.attr("MOST_COMPILED_MOVES") = compiled::kMostMoves;
  module.attr("MOST_MOVE_NUMBERS") = compiled::kMostMoveNumbers;
  module.def("start_compiled", start_compiled);
  module.def("compiled_runtime", compiled::runtime_symbols);
  module.def("take_compiled_cause", compiled::take_cause);
}

}  // namespace bestmove::bindings
