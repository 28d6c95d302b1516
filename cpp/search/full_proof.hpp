// A full-width search that runs beside the selective one, in a game with real scores. Such a game
// may end in any score, and the solver proves only wins and losses.
#pragma once

#include "search/deepening.hpp"

namespace bestmove {

template <Game G>
class FullProof {
 public:
  /// `start` has been searched to depth 1 at full width, and perhaps deeper selectively.
  FullProof(const Root<G>& root, Worker<G>& worker, std::size_t wanted, Result<G> start)
      : root_(root),
        wanted_(wanted),
        result_(std::move(start)),
        deepening_(root, worker, Knowledge::kApart, wanted, result_) {
    result_.depth = 1;
  }

  const Result<G>& result() const { return result_; }

  /// Goes on from where it last ran out of budget.
  void deepen(int last) {
    while (result_.solved < wanted_ && result_.depth < last) {
      deepening_.search_full_width(result_.depth + 1);
    }
  }

  /// Whether the selective search's best open line ends the game, or stops short of its depth.
  bool is_promising(const Result<G>& selective) const {
    const RootMove<G>& best = selective.moves[selective.solved];
    StateOf<G> state = root_.game.play(root_.state, best.move);
    for (const auto& next : best.pv) state = root_.game.play(state, next);
    return std::ssize(best.pv) + 1 < selective.depth || final_score(root_.game, state, 0);
  }

 private:
  const Root<G>& root_;
  const std::size_t wanted_;
  Result<G> result_;
  Deepening<G> deepening_;
};

}  // namespace bestmove
