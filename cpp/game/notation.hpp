// How a game reads and writes its positions and moves.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"

namespace bestmove {

template <class G>
concept Notation =
    requires(const G game, const StateOf<G> state, MoveOf<G> move, std::string_view text) {
      { game.start() } -> std::same_as<StateOf<G>>;
      /// Throws invalid_position(), with the cause.
      { game.read_position(text) } -> std::same_as<StateOf<G>>;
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
template <class G>
concept HasSplitMoves = requires(const G game, std::string_view text) {
  { game.split_moves(text) } -> std::same_as<std::vector<std::string>>;
};

/// A compulsory move that transcripts may leave out, such as a pass.
template <class G>
concept HasImpliedMove = requires(const G game, const StateOf<G> state) {
  { game.implied_move(state) } -> std::same_as<std::optional<MoveOf<G>>>;
};

}  // namespace bestmove
