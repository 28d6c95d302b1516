// How a game reads and writes its positions and moves.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/diagram.hpp"
#include "game/game.hpp"

namespace bestmove {

template <class G>
concept Notation = requires(const G game, G reader, const StateOf<G> state, MoveOf<G> move,
                            std::string_view text) {
  { game.start() } -> std::same_as<StateOf<G>>;
  /// Throws invalid_position(), with the cause. The game may note from it which side is 0.
  { reader.read_position(text) } -> std::same_as<StateOf<G>>;
  { game.write_position(state) } -> std::same_as<std::string>;
  { game.write_move(state, move) } -> std::same_as<std::string>;
  /// The name of side 0 or 1.
  { game.side_name(0) } -> std::convertible_to<std::string>;
};

/// Reads a move that is not exactly what `write_move` gives for any legal one. It
/// returns a legal move, or throws illegal_move() or ambiguous_move() with the reason alone: the
/// caller adds the move's index and the legal moves.
template <class G>
concept HasReadMove = requires(const G game, const StateOf<G> state, std::string_view text) {
  { game.read_move(state, text) } -> std::same_as<MoveOf<G>>;
};

/// Cuts a transcript into moves. Without it, they are separated by spaces, commas or semicolons.
/// Of a record with tags, it gets one word at a time.
template <class G>
concept HasSplitMoves = requires(const G game, std::string_view text) {
  { game.split_moves(text) } -> std::same_as<std::vector<std::string>>;
};

/// A game as it was written down.
struct Record {
  std::vector<std::string> moves;
  std::optional<std::string> start = {};  // a position, if the record gives one
  std::optional<std::string> result = {};
  /// Comments, whole variations and NAGs as they are written, each with the moves before it.
  std::vector<std::pair<std::size_t, std::string>> notes = {};

  void note(std::string text) { notes.emplace_back(moves.size(), std::move(text)); }
};

/// In place of `split_moves`, where a transcript may be a whole record. Throws bad_record().
template <class G>
concept HasReadRecord = requires(const G game, std::string_view text) {
  { game.read_record(text) } -> std::same_as<Record>;
};

/// A move as people write it, where that is not what `write_move` gives.
template <class G>
concept HasMoveText = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.move_text(state, move) } -> std::same_as<std::string>;
};

/// What a display shows of a position, besides its pieces. A game fills in those that it has.
struct Details {
  const char* reason = nullptr;  // why the game is over
  std::optional<bool> in_check = {};
  std::optional<int> move_number = {};
  std::optional<std::vector<std::string>> winning_line = {};
  std::optional<std::array<int, 2>> discs = {};  // by side
};

template <class G>
concept HasDetails = requires(const G game, const StateOf<G> state) {
  { game.details(state) } -> std::same_as<Details>;
};

/// Writing takes a lock each time, and is quicker while what `lock_notation` gives is held.
template <class G>
concept HasNotationLock = requires(const G game) { game.lock_notation(); };

/// A compulsory move that transcripts may leave out, such as a pass.
template <class G>
concept HasImpliedMove = requires(const G game, const StateOf<G> state) {
  { game.implied_move(state) } -> std::same_as<std::optional<MoveOf<G>>>;
};

}  // namespace bestmove
