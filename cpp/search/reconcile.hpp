// When limits end a search, the estimates and the solver's unfinished proofs may disagree.
#pragma once

#include <algorithm>
#include <span>

#include "search/request.hpp"

namespace bestmove {

/// A move among `others` that should replace `move`: one proven better or, if `move` is proven to
/// lose, one that may hold out longer.
template <class G>
RootMove<G>* replacement_for(const RootMove<G>& move, std::span<RootMove<G>> others) {
  if (others.empty()) return nullptr;
  auto& surest = *std::ranges::max_element(others, {}, [](auto& m) { return m.truth.lower; });
  auto& hopeful =
      *std::ranges::max_element(others, {}, [](auto& m) { return std::min(m.truth.upper, kDraw); });
  const Score secured = surest.truth.lower;
  if (secured > move.truth.upper || (is_win(secured) && secured > move.score)) {
    const bool also_refuted =
        is_loss(surest.truth.upper) && hopeful.truth.upper > surest.truth.upper;
    return also_refuted ? &hopeful : &surest;
  }
  const bool refuted = is_loss(move.truth.upper) && move.truth.upper < move.score;
  return refuted && hopeful.truth.upper > move.truth.upper ? &hopeful : nullptr;
}

/// The solver refutes the likeliest moves first, so a move may have an upper bound only because it
/// is good. This loosens each bound that would drop a move below one that may be worse still.
template <class G>
void loosen_unfair_bounds(std::span<RootMove<G>> by_estimate) {
  for (std::size_t i = by_estimate.size(); i-- > 0;) {
    Bounds& truth = by_estimate[i].truth;
    const Score proven = truth.upper;
    for (const RootMove<G>& other : by_estimate.subspan(i + 1)) {
      if (other.truth.lower >= proven) continue;
      truth.upper = std::max(truth.upper, std::min(other.score, other.truth.upper));
    }
  }
}

/// Makes the unsolved moves' order and scores agree with all that is proven.
template <class G>
void reconcile(Result<G>& result) {
  const auto open = result.unsolved();
  const auto valued = open.first(result.valued - result.solved);
  auto others = open.subspan(valued.size());
  for (RootMove<G>& move : valued) {
    if (RootMove<G>* better = replacement_for(move, others)) {
      // It has no estimate of its own, but it was found to be no better than this one's.
      better->score = move.score;
      better->pv.clear();
      std::swap(move, *better);
      // `others` holds only moves that the search found no better than every valued one. The
      // replaced move is not one of those, so it leaves the span.
      std::swap(*better, others.back());
      others = others.first(others.size() - 1);
    }
  }
  loosen_unfair_bounds(valued);
  for (RootMove<G>& move : valued) {
    if (result.solved > 0) move.score = std::min(move.score, result.moves[result.solved - 1].score);
    move.score = std::clamp(move.score, move.truth.lower, move.truth.upper);
  }
  sort_by(valued, &RootMove<G>::score);
}

}  // namespace bestmove
