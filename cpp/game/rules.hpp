// Questions about a game that every search asks, answered with whichever hooks it offers.
#pragma once

#include <algorithm>

#include "game/dice.hpp"
#include "game/game.hpp"

namespace bestmove {

/// A line of play.
template <class G>
class Line : public FixedList<MoveOf<G>, kMaxPly + 1> {
 public:
  void assign(MoveOf<G> first, const Line& rest) {
    this->clear();
    this->push_back(first);
    for (const auto& move : rest) this->push_back(move);
  }
};

template <Game G>
std::size_t count_moves(const G& game, const StateOf<G>& state) {
  if constexpr (HasCountMoves<G>) {
    return static_cast<std::size_t>(game.count_moves(state));
  } else {
    MovesOf<G> moves;
    game.moves(state, moves);
    return moves.size();
  }
}

/// A player's moves are equally likely, and rolls have their own probabilities.
template <Game G>
MoveOf<G> random_move(const G& game, const StateOf<G>& state, Random& random) {
  if constexpr (HasChance<G>) {
    if (state.is_chance && game.has_probabilities) {
      const Rolls<G> rolls(game, state);
      return rolls.moves[rolls.draw(random)];
    }
  }
  if constexpr (HasRandomMove<G>) {
    return game.random_move(state, random);
  } else {
    MovesOf<G> moves;
    game.moves(state, moves);
    return moves[random.below(moves.size())];
  }
}

/// The legal moves, in their published order.
template <Game G>
void list_moves(const G& game, const StateOf<G>& state, MovesOf<G>& moves) {
  game.moves(state, moves);
  if constexpr (HasListing<G>) {
    std::sort(moves.begin(), moves.end(),
              [&](const auto& a, const auto& b) { return game.listed_before(a, b); });
  }
}

/// The moves that a search for the true value needs to try.
template <Game G>
void useful_moves(const G& game, const StateOf<G>& state, MovesOf<G>& moves) {
  if constexpr (HasSafeMoves<G>) {
    game.safe_moves(state, moves);
  } else {
    game.moves(state, moves);
  }
}

/// The score of a finished game, as seen from a root `ply` plies above.
template <Game G>
std::optional<Score> final_score(const G& game, const StateOf<G>& state, int ply) {
  if (const auto outcome = game.outcome(state)) return seen_from_root(*outcome, ply);
  if constexpr (HasStuck<G>) {
    if (count_moves(game, state) == 0) return seen_from_root(game.stuck(state), ply);
  }
  return std::nullopt;
}

/// What is certain about an unfinished game without a search, as seen from the root.
template <Game G>
[[gnu::always_inline]] inline Bounds known_bounds(const G& game, const StateOf<G>& state, int ply,
                                                  Score goal) {
  if constexpr (HasScoreBounds<G>) {
    const Bounds bounds = game.score_bounds(state, seen_from_node(goal, ply));
    return {seen_from_root(bounds.lower, ply), seen_from_root(bounds.upper, ply)};
  } else if constexpr (HasMargins<G>) {
    return {-kMaxEstimate, kMaxEstimate};
  } else {
    return {loss_in(ply + 1), win_in(ply + 1)};
  }
}

/// A win or loss that would come after a finite game's last move is a draw.
template <Game G>
Score possible_score(const G& game, const StateOf<G>& state, Score score) {
  if constexpr (HasMovesLeft<G> && !HasMargins<G>) {
    if (is_decisive(score) && distance(score) > game.moves_left(state)) return kDraw;
  }
  return score;
}

/// Whether users see how soon a game is won. They do not where every win is worth the same.
template <Game G>
bool value_shows_distance(const G& game, const StateOf<G>& root) {
  if constexpr (HasMargins<G>) {
    return false;
  } else {
    return game.value(root, win_in(1)) != game.value(root, win_in(3));
  }
}

template <Game G>
bool turn_changes(const G& game, const StateOf<G>& state, const StateOf<G>& child) {
  return game.to_move(state) != game.to_move(child);
}

/// Calls `search(alpha, beta)` for a child, negating the window and the result if the turn changes.
template <class Search>
auto for_child(bool turn_changed, Score alpha, Score beta, Search&& search) {
  const auto result = search(turn_changed ? -beta : alpha, turn_changed ? -alpha : beta);
  return turn_changed ? -result : result;
}

}  // namespace bestmove
