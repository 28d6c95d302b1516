// A bestmove.Game, written in Python, as a game for the search. All of it needs the GIL.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/bindings.hpp"
#include "game/notation.hpp"
#include "game/user_game.hpp"

namespace bestmove::bindings {

/// Python's exceptions pass through as py::error_already_set. A game that breaks the protocol
/// raises InvalidRequestError.
class PythonGame : public UserGame {
 public:
  struct State {
    py::object object;
    int player;
    std::uint64_t path;  // a hash of the moves that led here: the key of a state that has none
    int reversible_plies = 0;
    bool is_chance = false;
    bool stops_at_dice = false;
    // Each is asked of Python once, when it is first needed.
    mutable std::optional<std::uint64_t> key = {};
    mutable py::object moves = {};
  };

  /// A place in its state's list of moves. Holding no Python object, it is free to copy.
  struct Move {
    int index;
    int code;

    bool operator==(const Move&) const = default;
  };

  static constexpr bool slow_nodes = true;
  static constexpr bool interpreted = true;

  PythonGame(const py::object& game, py::object start);

  void moves(const State& state, List<Move, max_moves>& list) const;
  State play(const State& state, Move move) const;
  int to_move(const State& state) const { return state.player; }
  std::optional<Score> outcome(const State& state) const;
  Score plain_estimate(const State& state) const;
  void use(const Model& model);
  Score evaluate(const State& state) const { return evaluate_in(*this, state); }
  void noisy_moves(const State& state, List<Move, max_moves>& list) const {
    noisy_moves_in(*this, state, list);
  }
  std::vector<std::int64_t> numbers(const State& state) const;
  double probability(const State& state, Move roll) const;
  [[noreturn]] void blame(const char* method, const std::string& fault, const State& state) const;
  std::uint64_t key(const State& state) const;
  int code(const State&, Move move) const { return move.code; }

  State start() const { return make_state(start_, 0); }
  State read_position(std::string_view text) const;
  std::string write_position(const State& state) const;
  std::string write_move(const State& state, Move move) const;
  Move read_move(const State& state, std::string_view text) const;
  /// What `write_move` calls the move that `text` means, which may not be legal.
  std::string name_of(const State& state, std::string_view text) const;
  std::vector<std::string> split_moves(std::string_view text) const;
  std::optional<Diagram> diagram(const State& state) const;

 private:
  State make_state(py::object object, std::uint64_t path) const;
  State play_and_watch(const State& state, Move move) const;
  py::object play_once(const State& state, Move move) const;
  void require_no_chance(const State& state, Move move, py::handle after) const;
  std::uint64_t fingerprint(py::handle object) const;
  [[noreturn]] void refuse_change() const;
  py::handle moves_of(const State& state) const;
  py::handle object_for(const State& state, Move move) const;
  double read_value(const char* method, py::handle given, const State& state) const;
  [[noreturn]] void refuse(const std::string& method, const std::string& fault) const;

  py::object game_;
  py::object start_;
  py::object to_move_, moves_, play_, outcome_, estimate_, key_;  // bound methods
  py::object observation_;                                        // an adapter's, or None
  mutable std::uint64_t plays_ = 0;
};

static_assert(Game<PythonGame> && Notation<PythonGame> && HasKey<PythonGame> &&
              HasRealScores<PythonGame> && HasSlowNodes<PythonGame> && IsInterpreted<PythonGame> &&
              MayBeBlind<PythonGame> && HasSplitMoves<PythonGame> && HasDiagram<PythonGame> &&
              HasChance<PythonGame>);

}  // namespace bestmove::bindings
