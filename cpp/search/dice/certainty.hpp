// Whether an outcome holds whatever is rolled. An expectation cannot tell: one of 0.5 may be a sure
// half point, or three wins in four.
#pragma once

#include <unordered_map>

#include "search/parts/worker.hpp"

namespace bestmove::dice {

template <HasChance G>
class Certainty {
 public:
  Certainty(const Root<G>& root, Walker<G>& walker)
      : root_(root), game_(root.game), walker_(walker) {}

  /// Whether a root move is sure to win, to lose or to draw within `depth`, as the sign of its
  /// `value` says. Throws OutOfBudget.
  bool holds(MoveOf<G> move, double value, int depth) {
    const StateOf<G> child = game_.play(root_.state, move);
    const int mover = game_.to_move(root_.state);
    const auto can_force = [&](int side) {
      side_ = side;
      least_ = value == 0 ? kDraw : kDraw + 1;
      known_.clear();
      return forces(child, depth - 1, 1);
    };
    return (value < 0 || can_force(mover)) && (value > 0 || can_force(1 - mover));
  }

 private:
  static constexpr std::size_t kMostKnown = 1 << 19;

  struct Known {
    int depth;
    bool is_forced;
  };

  /// Whether `side_` can force a score of `least_`, against the other player and the dice.
  bool forces(const StateOf<G>& state, int depth, int ply) {
    walker_.visit();
    if (const auto score = walker_.ending(state, ply, Repeats::kByRule)) {
      return (game_.to_move(state) == side_ ? *score : -*score) >= least_;
    }
    if (depth == 0 || ply == kLongestLine<G>) return false;
    if (!Path<G>::is_irrelevant(game_, state)) return expand(state, depth, ply);
    if (const auto found = known_.find(game_.key(state)); found != known_.end()) {
      const Known known = found->second;
      if (known.is_forced ? known.depth <= depth : known.depth >= depth) return known.is_forced;
    }
    const bool is_forced = expand(state, depth, ply);
    if (known_.size() < kMostKnown) known_[game_.key(state)] = {depth, is_forced};
    return is_forced;
  }

  bool expand(const StateOf<G>& state, int depth, int ply) {
    const auto after = [&](MoveOf<G> move) {
      return forces(game_.play(state, move), depth_after(game_, state, depth), ply + 1);
    };
    if (state.is_chance) {
      const Rolls<G> rolls(game_, state);
      for (std::size_t i = 0; i < rolls.size(); ++i) {
        if (rolls.probabilities[i] > 0 && !after(rolls.moves[i])) return false;
      }
      return true;
    }
    MovesOf<G> moves;
    game_.moves(state, moves);
    const bool chooses = game_.to_move(state) == side_;
    for (const auto& move : moves) {
      if (after(move) == chooses) return chooses;
    }
    return !chooses;
  }

  const Root<G>& root_;
  const G& game_;
  Walker<G>& walker_;
  int side_ = 0;
  Score least_ = kDraw;
  std::unordered_map<std::uint64_t, Known> known_;
};

}  // namespace bestmove::dice
