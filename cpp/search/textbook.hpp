// Minimax and alpha-beta exactly as taught: moves in their published order, and nothing else.
#pragma once

#include <algorithm>

#include "search/parts/worker.hpp"

namespace bestmove {

template <Game G>
class Textbook {
 public:
  Textbook(const Root<G>& root, const Request& request)
      : root_(root),
        request_(request),
        walker_(root, request.limits),
        distances_(value_shows_distance(root.game, root.state)) {}

  /// Throws OutOfBudget: the textbook has no partial answer.
  Result<G> run() {
    Result<G> result;
    result.moves = {best_of(root_.moves)};
    result.solved = result.moves[0].exact();
    result.stop = result.solved ? Stop::kSolved : Stop::kDepth;
    result.distances = distances_;
    result.depth = deepest_;
    result.counts = walker_.counts;
    // Valued apart, so that listing the moves never changes the counts.
    if (request_.multipv > 0) {
      result.moves.clear();
      for (const auto& move : root_.moves) result.moves.push_back(best_of({move}));
      sort_by(result.moves, &RootMove<G>::score);
    }
    result.valued = result.moves.size();
    return result;
  }

 private:
  RootMove<G> best_of(const std::vector<MoveOf<G>>& moves) {
    estimated_ = false;
    walker_.visit();
    Line<G> pv;
    pv.push_back(moves.front());
    const Score score = expand(root_.state, moves, 0, -kInfinity, kInfinity, pv);
    RootMove<G> best{.move = pv[0], .score = score, .pv = {pv.begin() + 1, pv.end()}};
    if (!estimated_ || is_decisive(score)) best.truth = {score, score};
    return best;
  }

  /// Fail-soft: the score is exact inside the window, and a bound on it outside.
  Score search(const StateOf<G>& state, int ply, Score alpha, Score beta, Line<G>& pv) {
    walker_.visit();
    deepest_ = std::max(deepest_, ply);
    if (const auto score = walker_.ending(state, ply, Repeats::kByRule)) {
      return walker_.leaf(distances_ ? *score : seen_from_node(*score, ply));
    }
    if (ply == request_.depth) {
      estimated_ = true;
      return walker_.leaf(walker_.game.plain_estimate(state));
    }
    if (ply == kMaxPly) throw OutOfBudget{OutOfBudget::kPlies};
    MovesOf<G> moves;
    list_moves(walker_.game, state, moves);
    return expand(state, moves, ply, alpha, beta, pv);
  }

  Score expand(const StateOf<G>& state, const auto& moves, int ply, Score alpha, Score beta,
               Line<G>& pv) {
    Score best = -kInfinity;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const StateOf<G> child = walker_.game.play(state, moves[i]);
      Line<G> rest;
      const Score score =
          for_child(turn_changes(walker_.game, state, child), std::max(alpha, best), beta,
                    [&](Score a, Score b) { return search(child, ply + 1, a, b, rest); });
      if (score > best) {
        best = score;
        pv.assign(moves[i], rest);
      }
      if (best >= beta && request_.algorithm == Algorithm::kAlphaBeta) {
        walker_.counts.cutoffs += i + 1 < moves.size();
        break;
      }
    }
    return best;
  }

  const Root<G>& root_;
  const Request& request_;
  Walker<G> walker_;
  const bool distances_;
  bool estimated_ = false;
  int deepest_ = 0;
};

}  // namespace bestmove
