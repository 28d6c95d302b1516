// A game in progress, whatever the game: moves and positions are text, and values are in the
// game's unit. This is the only virtual interface, and it is called once a request.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "game/notation.hpp"
#include "search/request.hpp"

namespace bestmove {

struct Model;
class SelfPlay;

enum class Outcome { kWon, kLost, kDrawn };

/// What playing a move is worth to the side to move.
struct Verdict {
  std::optional<std::string> move;  // none if the game is over
  double value = 0;
  std::optional<Outcome> outcome;    // if proven
  std::optional<double> win_chance;  // if playouts or an exact expectation give it
  double draw_chance = 0;            // if playouts have measured it
  bool exact = false;
  std::optional<int> plies_to_end;
  std::vector<std::string> pv;
  std::vector<std::string> pv_text;  // the same moves as people write them
};

struct Answer {
  Verdict best;
  std::vector<Verdict> moves;  // for `multipv`
  std::optional<std::string> position_after;
  bool makes_progress = false;  // the move played resets the move counter
  Stop stop = Stop::kGameOver;
  int depth = 0;
  Counts counts;
  std::optional<std::uint64_t> minimax_leaves;  // for `compare`
  double time_ms = 0;
};

/// Returns whether the search should end.
using AnswerListener = std::function<bool(const Answer&)>;

struct PlayedMove {
  std::string move;
  std::string text;
  std::string position;  // after it
  std::string mover;
};

/// A node of a game's tree. MAX is the side to move at the root.
struct GameTree {
  std::string move;  // that led here
  std::string position;
  bool is_max = true;
  bool is_chance = false;
  std::optional<double> probability = {};  // of the roll that led here
  double value = 0;                        // for MAX, at a leaf
  std::optional<Diagram> diagram = {};     // below the root, only its changes
  std::vector<GameTree> children = {};
};

/// The error for a search that has no partial answer.
inline Error limit_reached(OutOfBudget::Cause cause) {
  const std::string advice = ", and this algorithm has no partial answer. Set a smaller \"depth\"";
  if (cause == OutOfBudget::kPlies) {
    return {"limit_reached", "A line ran past " + std::to_string(kMaxPly) + " plies" + advice + ".",
            "depth"};
  }
  const bool nodes = cause == OutOfBudget::kNodes;
  return {"limit_reached",
          std::string("The ") + (nodes ? "node" : "time") + " limit was reached" + advice +
              ", or raise the limit.",
          nodes ? "nodes" : "time_ms"};
}

/// Faults in the input throw Error.
class Position {
 public:
  virtual ~Position() = default;

  /// Whether the rules run in the host's interpreter: on one thread, which keeps its lock.
  virtual bool is_interpreted() const = 0;
  /// About how fast one core searches. It is a fact of the game, and the same on every machine.
  virtual int nodes_per_ms() const = 0;

  /// Later searches use this model, which was made for this game's network, if it has one.
  virtual void use(const Model& model) = 0;
  /// With the model in use. Null if the game has no network.
  virtual std::unique_ptr<SelfPlay> self_play() const = 0;
  /// Moves from the game's start, which may be lopsided or end the game.
  virtual std::vector<std::string> random_opening(std::uint64_t seed) const = 0;

  /// Starts again from this position.
  virtual void set(std::string_view position) = 0;
  /// Cuts a transcript into moves, and all that is written around them.
  virtual Record read_record(std::string_view transcript) const = 0;
  virtual void play(const std::vector<std::string>& moves, Limits limits = {}) = 0;
  /// Plays a transcript. A record's own start is used, and must agree with one that was set.
  virtual void play_record(std::string_view transcript, Limits limits = {}) = 0;
  /// Plays one move, after any that may be left out before it. Gives the mover and text of each.
  virtual std::vector<std::pair<std::string, std::string>> transcribe(std::string_view move) = 0;
  /// Keeps only the first `plies` of the moves played.
  virtual void take_back_to(std::size_t plies) = 0;
  /// The moves played, with those that a transcript left out.
  virtual std::vector<PlayedMove> history(Limits limits) const = 0;

  virtual std::string notation() const = 0;
  /// The position before the moves played.
  virtual std::string first_notation() const = 0;
  /// A side's name, or "chance" if dice come next.
  virtual std::string to_move() const = 0;
  /// Whether dice have been rolled, or some random play from the first position comes to a roll.
  virtual bool has_dice() const = 0;
  /// If dice come next, one for each of the legal moves.
  virtual std::vector<double> probabilities() const = 0;
  /// The side whose luck this roll, which comes next, would be.
  virtual std::string roller(const std::string& roll) const = 0;
  /// No outcome or estimate of a game with dice is larger in size. It may be infinite.
  virtual double max_value() const = 0;
  /// None if the game is over.
  virtual std::vector<std::string> legal_moves() const = 0;
  /// The legal moves that lead neither to the same position as `move` nor to a symmetric one.
  virtual std::vector<std::string> alternatives_to(const std::string& move) const = 0;
  /// "draw" or the winner, if the game is over.
  virtual std::optional<std::string> result() const = 0;
  virtual bool can_claim_draw() const = 0;
  /// How often this position has occurred, if the game has a rule of repetition.
  virtual std::size_t occurrences() const = 0;
  /// How far the game has come: the pieces that are left, or the thousandths of the board's moves,
  /// and the plies since the last progress. Each is 0 where the game does not count it. In a user's
  /// game, the features that its network sees stand in for the pieces.
  virtual std::pair<int, int> stage() const = 0;
  virtual Details details() const = 0;
  virtual std::optional<Diagram> diagram() const = 0;
  /// The exact value that a book or endgame table holds, whatever the move counter and the history.
  /// With `to_reset`, its distance is that to the counter's next reset.
  virtual std::optional<Verdict> look_up(bool to_reset) const = 0;

  /// Considers `root_moves`, or all if there are none. `listener` hears of each depth finished.
  /// If dice come next, the rolls are valued as if they were moves of the player who moved last.
  virtual Answer search(const Request& request, const std::vector<std::string>& root_moves,
                        const AnswerListener& listener) const = 0;
  /// All that textbook minimax would visit, to `depth` or to the end.
  virtual GameTree tree(std::optional<int> depth, const std::vector<std::string>& root_moves,
                        bool with_diagrams, Limits limits) const = 0;
  /// The move paths of `depth` plies (1 or more) that start with each legal move.
  virtual std::vector<std::pair<std::string, std::uint64_t>> perft(int depth,
                                                                   Limits limits) const = 0;
};

}  // namespace bestmove
