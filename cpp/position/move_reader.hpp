// Reads moves, and says what is wrong with those that it cannot.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"
#include "game/movetext.hpp"
#include "game/notation.hpp"
#include "game/rules.hpp"

namespace bestmove {

/// The legal moves in their published order; none if the game is over.
template <Game G>
std::vector<MoveOf<G>> legal_moves_of(const G& game, const StateOf<G>& state) {
  MovesOf<G> moves;
  if (!game.outcome(state)) list_moves(game, state, moves);
  return {moves.begin(), moves.end()};
}

template <Notation G>
std::vector<std::string> write_moves(const G& game, const StateOf<G>& state,
                                     const std::vector<MoveOf<G>>& moves) {
  std::vector<std::string> texts;
  for (const auto& move : moves) texts.push_back(game.write_move(state, move));
  return texts;
}

/// The legal move that `write_move` calls `name`.
template <Notation G>
MoveOf<G> move_named(const G& game, const StateOf<G>& state, std::string_view name) {
  for (const auto& move : legal_moves_of(game, state)) {
    if (game.write_move(state, move) == name) return move;
  }
  throw illegal_move("there is no such move here");
}

template <Notation G>
std::string move_text(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  if constexpr (HasMoveText<G>) {
    return game.move_text(state, move);
  } else {
    return game.write_move(state, move);
  }
}

template <Notation G>
std::vector<std::string> split_moves(const G& game, std::string_view text) {
  if constexpr (HasSplitMoves<G>) return game.split_moves(text);
  return split(text, " \t\r\n,;");
}

/// Every game reads PGN's form, if it has tags.
template <Notation G>
Record read_record(const G& game, std::string_view text) {
  if constexpr (HasReadRecord<G>) return game.read_record(text);
  if (leading_tags(text).empty() && !has_properties(text)) return {split_moves(game, text)};
  return Movetext(text).read("", [&](std::string_view word, Record& record) {
    for (std::string& move : split_moves(game, word)) record.moves.push_back(std::move(move));
  });
}

/// Throws the bare reason why `text` is no legal move.
template <Notation G>
MoveOf<G> match_move(const G& game, const StateOf<G>& state, std::string_view text) {
  // People and UCI clients play on in a dead draw, which is all the `outcome` of such a game.
  MovesOf<G> moves;
  if (HasStuck<G> || !game.outcome(state)) game.moves(state, moves);
  if (moves.size() == 0) throw illegal_move("the game is over");
  for (const auto& move : moves) {
    if (game.write_move(state, move) == text) return move;
  }
  // The game's own reading comes first, as letter case can matter: in SAN, "B2c3" is not "b2c3".
  try {
    if constexpr (HasReadMove<G>) return game.read_move(state, text);
    throw illegal_move("there is no such move here");
  } catch (const Error&) {
    const auto in_any_case = std::ranges::find(moves, lower_case(text), [&](const auto& move) {
      return lower_case(game.write_move(state, move));
    });
    if (in_any_case == moves.end()) throw;
    return *in_any_case;
  }
}

/// Reads the move at `index` of the request's `field`.
template <Notation G>
MoveOf<G> read_move(const G& game, const StateOf<G>& state, std::string_view text,
                    const std::string& field, std::size_t index) {
  try {
    return match_move(game, state, trim(text));
  } catch (const Error& error) {
    const std::string place = field + "[" + std::to_string(index) + "]";
    const bool ambiguous = error.code == std::string_view("ambiguous_move");
    std::string detail = "Move " + std::to_string(index + 1) + " (" + place + ", " + quote(text) +
                         ") is " + (ambiguous ? "ambiguous: " : "illegal: ") + error.what() + ".";
    const auto legal = write_moves(game, state, legal_moves_of(game, state));
    if (!ambiguous && !legal.empty()) detail += " Legal moves: " + join(legal) + ".";
    throw Error(error.code, detail, field);
  }
}

}  // namespace bestmove
