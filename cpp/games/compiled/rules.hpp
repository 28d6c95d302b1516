// A compiled game's rules: a table of functions that bestmove.games.compiled makes from Python.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/diagram.hpp"
#include "game/user_game.hpp"

namespace bestmove {
class Position;
}

namespace bestmove::compiled {

/// A state is a record of words, and a move a few numbers. Only Python knows what they mean.
using Words = std::span<const std::int64_t>;

inline constexpr std::size_t kMostMoves = 10'000;
inline constexpr std::size_t kMostMoveNumbers = 16;

/// In Numba's calling convention, which leaves a result and an exception at the first two
/// addresses. It returns 0, unless it fails.
using Method = int (*)(void*, void*, void* out, const std::int64_t* state,
                       const std::int64_t* move);

/// What each method writes at `out`. The last four are null if the game lacks them.
struct Methods {
  Method to_move;      // a word
  Method outcome;      // a double and then a word of 1, unless the game goes on
  Method moves;        // adds each move's numbers after a first word, which counts the moves
  Method play;         // a record
  Method estimate;     // as `outcome`
  Method key;          // mixes the key into a word
  Method is_progress;  // a word
  Method probability;  // as `outcome`
};

/// The same game in Python, which has its text and its board. Only the request's thread may ask.
class Interpreter {
 public:
  virtual ~Interpreter() = default;

  virtual std::vector<std::int64_t> start() const = 0;
  virtual std::vector<std::int64_t> read_position(std::string_view text) const = 0;
  virtual std::string write_position(Words state) const = 0;
  virtual std::string write_move(Words state, Words move) const = 0;
  virtual std::string name_of(Words state, std::string_view move) const = 0;
  virtual std::vector<std::string> split_moves(std::string_view text) const = 0;
  virtual std::optional<Diagram> diagram(Words state) const = 0;
  /// Compiles the game's `features`, which writes as `moves` does. The caller has the lock.
  virtual Method features() const = 0;
  /// Each of those takes the interpreter's lock. Holding this for several spares them the wait.
  virtual std::shared_ptr<void> lock() const = 0;
  /// Raises the error for a Fault.
  virtual void explain(const char* method, const std::string& cause, Words state) const = 0;
};

/// Thrown, on any thread, when a method fails or gives what it may not.
struct Fault {
  std::shared_ptr<const Interpreter> interpreter;
  const char* method;
  std::string cause;  // empty if the interpreter would fail too, and can say why
  std::vector<std::int64_t> state;
};

struct Rules {
  UserGame facts;
  Methods methods;
  std::size_t move_numbers;
  std::shared_ptr<const Interpreter> interpreter;
};

std::unique_ptr<Position> start(Rules rules);

}  // namespace bestmove::compiled
