#include "bindings/python_game.hpp"

#include <pybind11/stl.h>

#include <bit>
#include <cmath>

#include "bindings/python_digest.hpp"
#include "bindings/state_reader.hpp"
#include "position/position_of.hpp"

namespace bestmove::bindings {
namespace {

constexpr int kMostDrawPlies = 10'000;

/// Raises the class of this name in bestmove.errors. A bestmove::Error would not do: the reader of
/// moves would take it for the reason why a move is illegal.
[[noreturn]] void raise_error(const char* kind, const std::string& detail, const char* field) {
  const py::object error = py::module_::import("bestmove.errors").attr(kind)(detail, field);
  py::set_error(py::type::of(error), error);
  throw py::error_already_set();
}

std::string show(py::handle object) {
  return py::str(py::module_::import("reprlib").attr("repr")(object));
}

/// NaN for anything but a finite number.
double as_number(py::handle object) {
  const double number = PyFloat_AsDouble(object.ptr());
  const bool failed = number == -1 && PyErr_Occurred();
  if (failed) PyErr_Clear();
  return failed || PyBool_Check(object.ptr()) || std::isinf(number) ? std::nan("") : number;
}

/// The same move has the same code in every state, if it is plain data.
int code_of(py::handle move, int index) {
  return static_cast<int>(digest(move, Attributes::kDeclared).value_or(index) %
                          PythonGame::move_codes);
}

}  // namespace

PythonGame::PythonGame(const py::object& game, py::object start)
    : game_(game),
      start_(std::move(start)),
      to_move_(game.attr("to_move")),
      moves_(game.attr("moves")),
      play_(game.attr("play")),
      outcome_(game.attr("outcome")),
      estimate_(game.attr("estimate")),
      key_(game.attr("key")),
      observation_(py::getattr(game, "_observation", py::none())) {
  if (const py::object given = game.attr("win_value"); !given.is_none()) {
    win_value = as_number(given);
    if (!(win_value > 0)) {
      refuse("win_value", "is " + show(given) + ". It must be a finite number above 0, or None");
    }
  }
  if (const py::object given = game.attr("draw_plies"); !given.is_none()) {
    const double plies = as_number(given);
    if (!(plies >= 1 && plies <= kMostDrawPlies && plies == std::trunc(plies))) {
      refuse("draw_plies",
             "is " + show(given) + ". It must be a whole number from 1 to 10,000, or None");
    }
    draw_plies = static_cast<int>(plies);
  }
  // A game without dice may use these two names for other things.
  const double most = as_number(game.attr("max_value"));
  max_value = most > 0 ? std::min(most, win_value) : win_value;
  const py::object defines = py::module_::import("bestmove.protocol").attr("defines");
  has_probabilities = defines(game, "probability").cast<bool>();
  has_estimate = defines(game, "estimate").cast<bool>();
  is_blind = !has_estimate;
}

void PythonGame::moves(const State& state, List<Move, max_moves>& list) const {
  const py::handle objects = moves_of(state);
  const auto count = static_cast<int>(PyTuple_GET_SIZE(objects.ptr()));
  list.reserve(count);
  for (int index = 0; index < count; ++index) {
    list.push_back({index, code_of(PyTuple_GET_ITEM(objects.ptr(), index), index)});
  }
}

PythonGame::State PythonGame::play(const State& state, Move move) const {
  State next = play_and_watch(state, move);
  follow(state, next);
  if (draw_plies != kNoDrawRule) {
    const py::bool_ progresses =
        call(game_.attr("is_progress"), state.object, object_for(state, move));
    next.reversible_plies = progresses ? 0 : state.reversible_plies + 1;
  }
  return next;
}

PythonGame::State PythonGame::play_and_watch(const State& state, Move move) const {
  // A broken contract soon shows, so only the first moves and a sample of the rest are watched.
  const bool watched = plays_ < 100 || plays_ % 61 == 0;
  ++plays_;
  if (!watched) return make_state(play_once(state, move), random_at(state.path, move.index));
  const auto before = digest(state.object, Attributes::kDeclared);
  py::object after = play_once(state, move);
  if (before && before != digest(state.object, Attributes::kDeclared)) refuse_change();
  require_no_chance(state, move, after);
  return make_state(std::move(after), random_at(state.path, move.index));
}

py::object PythonGame::play_once(const State& state, Move move) const {
  py::object after = call(play_, state.object, object_for(state, move));
  if (after.is_none()) refuse("play()", "returned None. It must return a new state");
  if (after.is(state.object)) refuse_change();
  return after;
}

void PythonGame::refuse_change() const {
  refuse("play()",
         "changed or returned the state that it was given. It must return a new one: copy every "
         "part that the move changes");
}

/// Plays the move again: several times at first, if that is quick, as a game may have few moves.
void PythonGame::require_no_chance(const State& state, Move move, py::handle after) const {
  const auto enough = after_ms(0.1);
  const auto expected = fingerprint(after);
  int repeats = plays_ <= 4 ? 16 : 1;
  do {
    if (fingerprint(play_once(state, move)) == expected) continue;
    refuse("play()", "gave two different states for " + show(state.object) + " and the move " +
                         show(object_for(state, move)) +
                         ". It must be deterministic: for dice or other chance, let to_move() give "
                         "bestmove.CHANCE, and moves() the rolls");
  } while (--repeats > 0 && Clock::now() < enough);
}

/// The state's key or, where that is not plain data, what the rules say of the state.
std::uint64_t PythonGame::fingerprint(py::handle object) const {
  const py::object key = call(key_, object);
  if (const auto hash = key.is_none() ? std::nullopt : digest(key, Attributes::kDeclared))
    return *hash;
  const py::object outcome = call(outcome_, object);
  if (!outcome.is_none()) return std::bit_cast<std::uint64_t>(as_number(outcome));
  const State state = make_state(py::reinterpret_borrow<py::object>(object), 0);
  std::uint64_t sum = turn_of(state);
  for (const py::handle move : moves_of(state)) sum += mix(code_of(move, 0) + 1);
  return sum;
}

std::optional<Score> PythonGame::outcome(const State& state) const {
  const py::object given = call(outcome_, state.object);
  if (given.is_none()) return std::nullopt;
  return outcome_for(state.player, read_value("outcome()", given, state));
}

Score PythonGame::plain_estimate(const State& state) const {
  return estimate_for(state.player, read_value("estimate()", call(estimate_, state.object), state));
}

void PythonGame::use(const Model& model) {
  const auto& given = model.user_network;
  if (given && !given->encoding.is_listed && !given->encoding.reader) {
    raise_error("InvalidRequestError", "The model is not fitted to this game.", "model");
  }
  UserGame::use(model);
}

std::vector<std::int64_t> PythonGame::numbers(const State& state) const {
  if (const Encoding& encoding = network->encoding; !encoding.is_listed) {
    return encoding.reader->read(observation_.is_none() ? state.object
                                                        : call(observation_, state.object));
  }
  const py::object given = call(game_.attr("features"), state.object);
  std::vector<std::int64_t> features;
  for (const py::handle item : new_object([&] { return PySequence_Tuple(given.ptr()); })) {
    features.push_back(PyLong_AsLongLong(item.ptr()));
    if (PyErr_Occurred()) {
      PyErr_Clear();
      blame("features", "gave " + show(item) + ", not a whole number", state);
    }
  }
  return features;
}

double PythonGame::probability(const State& state, Move roll) const {
  const py::object given = call(game_.attr("probability"), state.object, object_for(state, roll));
  const double number = as_number(given);
  if (std::isnan(number)) blame("probability", "gave " + show(given) + ", not a number", state);
  return number;
}

void PythonGame::blame(const char* method, const std::string& fault, const State& state) const {
  refuse(method + std::string("()"), fault + ", in " + show(state.object));
}

std::uint64_t PythonGame::key(const State& state) const {
  if (!state.key) {
    const py::object given = call(key_, state.object);
    const auto hash = given.is_none() ? std::nullopt : digest(given, Attributes::kAll);
    if (!hash && draw_plies != kNoDrawRule) {
      refuse("key()",
             "gave " + show(given) +
                 ". With draw_plies it must be plain data, or no repetition could be seen");
    }
    state.key = hash ? random_at(*hash, turn_of(state)) : state.path;
  }
  return *state.key;
}

PythonGame::State PythonGame::read_position(std::string_view text) const {
  py::object object;
  try {
    object = call(game_.attr("read_position"), py::str(text));
  } catch (const py::error_already_set& error) {
    if (!error.type().is(py::handle(PyExc_ValueError))) throw;
    raise_error("InvalidPositionError", py::str(error.value()), "position");
  }
  return make_state(std::move(object), 0);
}

std::string PythonGame::write_position(const State& state) const {
  return py::str(call(game_.attr("write_position"), state.object));
}

std::string PythonGame::write_move(const State& state, Move move) const {
  return py::str(call(game_.attr("write_move"), state.object, object_for(state, move)));
}

PythonGame::Move PythonGame::read_move(const State& state, std::string_view text) const {
  return move_named(*this, state, name_of(state, text));
}

std::string PythonGame::name_of(const State& state, std::string_view text) const {
  const py::object reader = py::module_::import("bestmove.games.python.moves").attr("name_of");
  try {
    return py::str(call(reader, game_, state.object, py::str(text)));
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_ValueError)) throw;
    const std::string reason = py::str(error.value().attr("__str__")().attr("rstrip")("."));
    const py::object ambiguous = py::module_::import("bestmove.errors").attr("AmbiguousMoveError");
    throw error.matches(ambiguous) ? ambiguous_move(reason) : illegal_move(reason);
  }
}

/// By default spaces, commas and semicolons separate moves, except those in the first moves' names.
std::vector<std::string> PythonGame::split_moves(std::string_view text) const {
  if (text.empty()) return {};
  const py::object splitter = py::module_::import("bestmove.games.python.moves").attr("split");
  const py::object own = call(splitter, game_, py::str(text));
  if (!own.is_none()) return py::list(own).cast<std::vector<std::string>>();
  const State first = start();
  const std::string names = join(write_moves(*this, first, legal_moves_of(*this, first)), "");
  std::string separators = " \t\r\n,;";
  std::erase_if(separators, [&](char mark) { return names.find(mark) != std::string::npos; });
  return split(text, separators);
}

std::optional<Diagram> PythonGame::diagram(const State& state) const {
  const py::object reader = py::module_::import("bestmove.games.python.board").attr("board_of");
  const py::object board = call(reader, game_, state.object);
  if (board.is_none()) return std::nullopt;
  const auto read = []<class T>(const py::object& from, T& to) {
    if (!from.is_none()) to = from.cast<T>();
  };
  Diagram drawn;
  read(board.attr("look"), drawn.look);
  read(py::list(board.attr("sides").attr("items")()), drawn.sides);
  read(board.attr("lines"), drawn.lines);
  read(board.attr("score"), drawn.score);
  read(board.attr("dice"), drawn.dice);
  read(board.attr("note"), drawn.note);
  read(board.attr("moves"), drawn.moves);
  read(board.attr("promotions"), drawn.promotions);
  for (const auto [name, given] : py::dict(board.attr("cells"))) {
    Diagram::Cell& cell = drawn.cells.emplace_back(Diagram::Cell{py::str(name)});
    read(given.attr("x"), cell.x);
    read(given.attr("y"), cell.y);
    read(given.attr("side"), cell.side);
    read(given.attr("piece"), cell.piece);
    read(given.attr("count"), cell.count);
    read(given.attr("label"), cell.label);
  }
  for (const auto given : board.attr("regions")) {
    Diagram::Region& region = drawn.regions.emplace_back();
    read(given.attr("cells"), region.cells);
    read(given.attr("side"), region.side);
  }
  return drawn;
}

PythonGame::State PythonGame::make_state(py::object object, std::uint64_t path) const {
  const py::object given = call(to_move_, object);
  State state{std::move(object), 0, path};
  if (!set_mover(state, PyLong_AsLong(given.ptr()))) {
    PyErr_Clear();
    refuse("to_move()", "returned " + show(given) + " for " + show(state.object) +
                            ". It must be 0 or 1, or bestmove.CHANCE");
  }
  return state;
}

/// The state's moves, as a tuple.
py::handle PythonGame::moves_of(const State& state) const {
  if (state.moves) return state.moves;
  const py::object given = call(moves_, state.object);
  if (given.is_none()) refuse("moves()", "returned None. It must return the legal moves");
  py::tuple objects = new_object([&] { return PySequence_Tuple(given.ptr()); });
  if (objects.empty()) {
    refuse("moves()", "found none in " + show(state.object) +
                          ", which has no outcome. End the game there, or make passing a move");
  }
  return state.moves = std::move(objects);
}

py::handle PythonGame::object_for(const State& state, Move move) const {
  // A line is written by playing it again, so `move` may come from an earlier list.
  const bool listed_anew = !state.moves;
  PyObject* const objects = moves_of(state).ptr();
  if (move.index >= PyTuple_GET_SIZE(objects) ||
      (listed_anew && code_of(PyTuple_GET_ITEM(objects, move.index), move.index) != move.code)) {
    refuse("moves()",
           "gave two different lists for " + show(state.object) + ". Its order must not vary");
  }
  return PyTuple_GET_ITEM(objects, move.index);
}

double PythonGame::read_value(const char* method, py::handle given, const State& state) const {
  const double number = as_number(given);
  if (!allows(number)) {
    refuse(method, "returned " + show(given) + " for " + show(state.object) + ". It must be " +
                       (std::isnan(number) ? "a finite number"
                                           : "within the value of a win, which is ±" +
                                                 show(game_.attr("win_value"))));
  }
  return number;
}

void PythonGame::refuse(const std::string& method, const std::string& fault) const {
  const std::string name = py::str(py::type::of(game_).attr("__name__"));
  raise_error("InvalidRequestError", name + "." + method + " " + fault + ".", "game");
}

void bind_python_games(py::module_ module) {
  module.def("start_python", [](const py::object& game, py::object state) {
    return start_position(PythonGame(game, std::move(state)));
  });
}

}  // namespace bestmove::bindings
