// The rolls of a game with dice.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#include "game/game.hpp"

namespace bestmove {

/// Thrown by `play` in place of a chance state, if the state that it is given `stops_at_dice`. A
/// game does not declare its dice, so this is how a search that cannot average learns of them.
struct DiceAhead {};

/// The most plies in a line of a search. Rolls are plies, but take no depth.
template <class G>
inline constexpr int kLongestLine = HasChance<G> ? 3 * kMaxPly : kMaxPly;

/// Whether dice come next, in a state with no outcome.
template <class G>
bool is_chance(const G&, const StateOf<G>& state) {
  if constexpr (HasChance<G>) return state.is_chance;
  return false;
}

/// The depth that is left after a move from `state`. Rolls take none.
template <class G>
int depth_after(const G& game, const StateOf<G>& state, int depth) {
  return is_chance(game, state) ? depth : depth - 1;
}

inline std::string number_text(double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.12g", number);
  return text;
}

/// What can be rolled in a chance state. The game is blamed for probabilities that are impossible.
template <HasChance G>
struct Rolls {
  Rolls(const G& game, const StateOf<G>& state) {
    game.moves(state, moves);
    for (const auto& roll : moves) {
      const double probability =
          game.has_probabilities ? game.probability(state, roll) : 1 / static_cast<double>(size());
      if (!(probability >= 0)) {
        game.blame("probability", "gave " + number_text(probability) + ", which is not from 0 to 1",
                   state);
      }
      probabilities.push_back(probability);
      total += probability;
    }
    if (std::abs(total - 1) > kTolerance) {
      game.blame("probability", "gave chances that sum to " + number_text(total) + ", not 1",
                 state);
    }
  }

  std::size_t size() const { return moves.size(); }

  /// The index of a random roll.
  std::size_t draw(Random& random) const {
    double left = random.fraction() * total;
    std::size_t drawn = 0;
    for (std::size_t i = 0; i < size() && left >= 0; left -= probabilities[i++]) {
      if (probabilities[i] > 0) drawn = i;
    }
    return drawn;
  }

  static constexpr double kTolerance = 1e-9;

  MovesOf<G> moves;
  List<double, G::max_moves> probabilities;
  double total = 0;
};

/// Whose roll this is: the player who is the likelier to move next or, if neither is, who does.
template <HasChance G>
int roller(const G& game, const StateOf<G>& state, MoveOf<G> roll) {
  const auto next_mover = [&](MoveOf<G> first) {
    Random random(0);
    StateOf<G> next = game.play(state, first);
    for (int ply = 0; ply < kMaxPly && !game.outcome(next); ++ply) {
      if (!is_chance(game, next)) return game.to_move(next);
      const Rolls<G> more(game, next);
      next = game.play(next, more.moves[more.draw(random)]);
    }
    return game.to_move(state);
  };
  const Rolls<G> rolls(game, state);
  double lead = 0;
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    lead += next_mover(rolls.moves[i]) == 0 ? rolls.probabilities[i] : -rolls.probabilities[i];
  }
  return std::abs(lead) <= Rolls<G>::kTolerance ? next_mover(roll) : lead < 0;
}

}  // namespace bestmove
