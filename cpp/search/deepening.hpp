// Iterative deepening: one iteration over the root moves, at full width or selectively.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <variant>
#include <vector>

#include "search/full_width.hpp"
#include "search/request.hpp"
#include "search/selective/mate_search.hpp"
#include "search/selective/selective.hpp"

namespace bestmove {

template <Game G>
class Deepening {
 public:
  /// Keeps the best `wanted` moves of `result` valued. It leaves the solved ones alone.
  Deepening(const Root<G>& root, Worker<G>& worker, Knowledge knowledge, std::size_t wanted,
            Result<G>& result)
      : root_(root),
        worker_(worker),
        wanted_(wanted),
        result_(result),
        full_width_(worker, knowledge) {}

  /// `between_moves` may throw OutOfBudget, and the moves searched by then stand.
  void search_full_width(int depth, const std::function<void()>& between_moves = {}) {
    Iteration moves = start_iteration();
    const bool all_proven = rank(
        moves, -kInfinity, kInfinity,
        [&](auto& root_move, int number, Score alpha, Score beta, Line<G>& pv) {
          if (const std::size_t done = &root_move - moves.data(); between_moves && done > 0) {
            std::ranges::copy(moves, result_.moves.begin() + result_.solved);
            result_.valued = std::min(wanted_, result_.solved + done);
            between_moves();
          }
          Valued valued = full_width_.try_move(root_.state, root_move.move, number == 1, depth, 0,
                                               alpha, beta, &pv);
          // A faster end would have been within this depth.
          const bool settled =
              valued.proven || (is_decisive(valued.score) && distance(valued.score) <= depth + 1);
          if (settled && valued.score > alpha) {
            root_move.truth = {valued.score, valued.score};
            root_move.favour = 0;  // or it could pass a move that is proven better
          }
          return valued;
        });
    finish_iteration(moves, depth);
    for (auto& solved = result_.solved; solved < wanted_; ++solved) {
      const Score score = result_.moves[solved].score;
      if (!all_proven && !(is_decisive(score) && distance(score) <= depth + 1)) break;
    }
  }

  void search_selectively(int depth)
    requires IsSelective<G>
  {
    if (!selective_) selective_.emplace(worker_, teamwork_);
    Iteration moves = start_iteration();
    try {
      teamwork_.iterate(depth, moves, [&] { rank_selectively(moves, depth); });
    } catch (const OutOfBudget& out) {
      if (out.cause != OutOfBudget::kNodes) keep_improvement(moves);
      throw;
    }
    finish_iteration(moves, depth);
    for (RootMove<G>& move : result_.unsolved().first(wanted_ - result_.solved)) {
      if (is_win(move.score)) move.truth.lower = std::max(move.truth.lower, move.score);
    }
    if constexpr (!HasRealScores<G>) {
      if (root_.game.selectivity.mate_search) mate_search_.after_depth(depth, result_.unsolved());
    }
  }

 private:
  /// A copy of the unsolved moves, so that an unfinished iteration leaves the result as it was.
  using Iteration = std::vector<RootMove<G>>;

  Iteration start_iteration() const {
    return {result_.moves.begin() + result_.solved, result_.moves.end()};
  }

  void rank_selectively(Iteration& moves, int depth) {
    int hurry = 0;
    const auto try_move = [&](auto& root_move, int number, Score alpha, Score beta, Line<G>& pv) {
      const Score proven = root_move.truth.lower;
      if (!root_move.exact()) {
        const Score score = selective_->try_root_move(root_.state, root_move.move, number,
                                                      depth - hurry, alpha, beta, pv);
        // Pruning may hide a win that an earlier iteration has found.
        if (!is_win(proven) || score >= proven) return Valued{score, false};
      }
      pv.clear();
      for (const auto& reply : root_move.pv) pv.push_back(reply);
      return Valued{proven, root_move.exact()};
    };
    // Aspiration windows: start narrow around the last score, and widen after each failure.
    Score guess = moves.front().score;
    Score margin = wanted_ == 1 && depth > 3 ? root_.game.selectivity.aspiration : 0;
    for (;; margin *= 3) {
      const bool narrow = margin > 0 && margin < kMaxEstimate / 100 && !is_decisive(guess);
      const Score alpha = narrow ? with_margin(root_.game, guess, -margin) : -kInfinity;
      const Score beta = narrow ? with_margin(root_.game, guess, margin) : kInfinity;
      rank(moves, alpha, beta, try_move);
      guess = moves.front().score;
      if (alpha < guess && guess < beta) break;
      const bool hurries = root_.game.selectivity.hurries_fail_highs && guess >= beta;
      hurry = hurries && !is_decisive(guess) ? std::min(hurry + 1, 3) : 0;
    }
  }

  /// Brings the wanted moves to the front, best first, with their scores. The other moves need only
  /// be shown to be no better. `try_move` gets each move's number in the order, in which all the
  /// wanted count as 1. Returns whether every score was proven.
  bool rank(Iteration& moves, Score alpha, Score beta, const auto& try_move) {
    const std::size_t places = wanted_ - result_.solved;
    bool all_proven = true;
    const auto cuts = [&](typename Iteration::iterator next, int number) {
      const bool has_place = number == 1;
      const Score floor = has_place ? alpha : std::max(alpha, moves[places - 1].bar_for(*next));
      Line<G> pv;
      const Valued valued = try_move(*next, number, floor, std::max(beta, floor + 1), pv);
      all_proven &= valued.proven;
      if (!has_place && valued.score <= floor) return false;
      next->score = valued.score;
      next->pv.assign(pv.begin(), pv.end());
      const auto place = std::find_if(moves.begin(), next, [&](const auto& other) {
        return other.bar_for(*next) < valued.score;
      });
      std::rotate(place, next, next + 1);
      return valued.score >= beta;
    };

    worker_.visit();
    std::vector<std::pair<MoveOf<G>, int>> deferred;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const int number = i < places ? 1 : static_cast<int>(i - places) + 2;
      if (number > 1 && is_busy(moves[i].move)) {
        deferred.emplace_back(moves[i].move, number);
      } else if (cuts(moves.begin() + i, number)) {
        return all_proven;
      }
    }
    for (const auto& [move, number] : deferred) {
      if (cuts(std::ranges::find(moves, move, &RootMove<G>::move), number)) break;
    }
    return all_proven;
  }

  bool is_busy(MoveOf<G> move) const {
    if constexpr (IsSelective<G>) {
      return teamwork_.is_busy_at_root(root_.game.code(root_.state, move));
    }
    return false;
  }

  void finish_iteration(Iteration& moves, int depth) {
    std::move(moves.begin(), moves.end(), result_.moves.begin() + result_.solved);
    result_.valued = wanted_;
    result_.depth = depth;
  }

  /// Keeps a move from an unfinished iteration if it was searched to the end and beat the old best
  /// move. Its score may be a mere bound, so it takes the lower of the two, unless it is a proven
  /// win.
  void keep_improvement(Iteration& moves) {
    const RootMove<G>& old = result_.moves.front();
    if (wanted_ != 1 || moves.front().move == old.move) return;
    if (!is_win(moves.front().score)) {
      if (is_decisive(old.score) || is_loss(moves.front().score)) return;
      moves.front().score = std::min(moves.front().score, old.score);
    }
    finish_iteration(moves, result_.depth);
  }

  using LazySelective = std::conditional_t<IsSelective<G>, Selective<G>, std::monostate>;

  const Root<G>& root_;
  Worker<G>& worker_;
  const std::size_t wanted_;
  Result<G>& result_;
  FullWidth<G> full_width_;
  Teamwork<G> teamwork_{worker_};
  std::optional<LazySelective> selective_;
  MateSearch<G> mate_search_{root_, worker_};
};

}  // namespace bestmove
