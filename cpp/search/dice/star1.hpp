// Expectiminimax and Ballard's Star1 exactly as taught, with the arithmetic of explicit trees.
#pragma once

#include <algorithm>
#include <vector>

#include "search/dice/certainty.hpp"
#include "search/dice/values.hpp"
#include "tree/expectation.hpp"

namespace bestmove::dice {

template <HasChance G>
class Star1 {
 public:
  Star1(const Root<G>& root, const Request& request)
      : root_(root),
        game_(root.game),
        request_(request),
        depth_(request.depth.value_or(kLongestLine<G> + 1)),
        prunes_(request.algorithm == Algorithm::kAlphaBeta),
        walker_(root, request.limits) {}

  /// Throws OutOfBudget: the textbook has no partial answer.
  Result<G> run() {
    Result<G> result;
    result.moves = {best_of(root_.moves)};
    result.solved = result.moves[0].exact();
    result.stop = result.solved ? Stop::kSolved : Stop::kDepth;
    result.distances = false;
    result.depth = deepest_;
    result.counts = walker_.counts;
    // Valued apart, so that listing the moves never changes the counts.
    if (request_.multipv > 0) {
      result.moves.clear();
      for (const auto& move : root_.moves) result.moves.push_back(best_of({move}));
      sort_by(result.moves, [&](const RootMove<G>& move) {
        return real_score(game_.value(root_.state, move.score));
      });
    }
    result.valued = result.moves.size();
    return result;
  }

 private:
  using Window = tree::Window;
  using Moves = std::vector<MoveOf<G>>;

  RootMove<G> best_of(const Moves& moves) {
    estimated_ = false;
    walker_.visit();
    Moves pv;
    const double value = choose(root_.state, moves, depth_, 0, {}, pv);
    RootMove<G> best{.move = pv[0], .pv = {pv.begin() + 1, pv.end()}};
    const bool certain =
        (!estimated_ || std::abs(value) >= game_.win_value) && is_certain(best.move, value);
    set_value(game_, best, value, !estimated_ || certain, certain, 1);
    return best;
  }

  /// It is no part of the textbook's search, so its nodes are not counted.
  bool is_certain(MoveOf<G> move, double value) const {
    Limits limits = request_.limits;
    limits.nodes = Limits::kAnyNodes;
    Walker<G> walker(root_, std::move(limits));
    return Certainty<G>(root_, walker).holds(move, value, depth_);
  }

  /// What a move is worth to the player whom `state` has to move. Fail-soft: the value is exact
  /// inside the window, and a bound on it outside.
  double try_move(const StateOf<G>& state, MoveOf<G> move, int depth, int ply, Window window,
                  Moves& pv) {
    const StateOf<G> child = game_.play(state, move);
    const int left = depth_after(game_, state, depth);
    if (!turn_changes(game_, state, child)) return search(child, left, ply + 1, window, pv);
    return -search(child, left, ply + 1, {-window.beta, -window.alpha}, pv);
  }

  double search(const StateOf<G>& state, int depth, int ply, Window window, Moves& pv) {
    walker_.visit();
    deepest_ = std::max(deepest_, depth_ - depth);
    if (const auto score = walker_.ending(state, ply, Repeats::kByRule)) {
      return walker_.leaf(checked_value(game_, "outcome", state, *score));
    }
    if (depth == 0) {
      estimated_ = true;
      return walker_.leaf(checked_value(game_, "estimate", state, game_.plain_estimate(state)));
    }
    if (ply == kMaxPly) throw OutOfBudget{OutOfBudget::kPlies};
    if (state.is_chance) return average(state, depth, ply, window);
    MovesOf<G> moves;
    list_moves(game_, state, moves);
    return choose(state, moves, depth, ply, window, pv);
  }

  double choose(const StateOf<G>& state, const auto& moves, int depth, int ply, Window window,
                Moves& pv) {
    double best = -kUnbounded;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      Moves rest;
      const double value = try_move(state, moves[i], depth, ply, window, rest);
      if (value > best) {
        best = value;
        pv = std::move(rest);
        pv.insert(pv.begin(), moves[i]);
      }
      if (!prunes_) continue;
      window.alpha = std::max(window.alpha, best);
      if (best >= window.beta) {
        walker_.counts.cutoffs += i + 1 < moves.size();
        break;
      }
    }
    return best;
  }

  /// Stops once no values of the other rolls could bring the sum into the window.
  double average(const StateOf<G>& state, int depth, int ply, Window window) {
    const Rolls<G> rolls(game_, state);
    const bool is_bounded = prunes_ && game_.max_value < kUnbounded;
    tree::Expectation expectation(rolls.total, -game_.max_value, game_.max_value);
    for (std::size_t i = 0; i < rolls.size(); ++i) {
      const double probability = rolls.probabilities[i];
      const Window limit = is_bounded ? expectation.thresholds(window, probability) : Window{};
      Moves unused;
      const double value =
          try_move(state, rolls.moves[i], depth, ply, expectation.possible(limit), unused);
      expectation.add(probability, value);
      if (limit.alpha < value && value < limit.beta) continue;
      walker_.counts.cutoffs += i + 1 < rolls.size();
      // A bound is kept outside the window even where rounding would bring it back in.
      return value <= limit.alpha ? std::min(expectation.at_most(), window.alpha)
                                  : std::max(expectation.at_least(), window.beta);
    }
    return expectation.sum();
  }

  const Root<G>& root_;
  const G& game_;
  const Request& request_;
  const int depth_;
  const bool prunes_;
  Walker<G> walker_;
  bool estimated_ = false;
  int deepest_ = 0;
};

}  // namespace bestmove::dice
