// Exact solving: narrows the bounds on the root moves, one null-window probe at a time.
//
//   solver.hpp   Solver   chooses each goal ("a win within 9 plies", "6 discs or more"), and asks
//                         it of the root moves until the best move's bounds meet
//   prover.hpp   Prover   the recursion that answers one such question
//   child.hpp    Child    a move, with what the rules alone say of it
//   sharing.hpp  Sharing  how several threads divide one question
#pragma once

#include <algorithm>

#include "game/selectivity.hpp"
#include "search/request.hpp"
#include "search/solver/prover.hpp"

namespace bestmove {

/// Finite games can be solved outright. In a selective game without an end in sight, only forced
/// wins and losses can. Interpreted rules are too much code for the prover to inline.
template <class G>
concept IsSolvable = HasKey<G> && (HasMovesLeft<G> || (IsSelective<G> && !IsInterpreted<G>));

template <Game G>
class Solver {
 public:
  Solver(const Root<G>& root, Worker<G>& worker, Result<G>& result)
      : root_(root),
        worker_(worker),
        game_(root.game),
        prover_(worker, worker.team ? &worker.team->busy : nullptr),
        result_(result) {}

  /// Proves the best of the unsolved moves, and its score. If it runs out of budget, what it has
  /// proven stays in each move's `truth`. Returns false if the end lies more than `farthest` plies
  /// away.
  bool solve_next(int farthest = kMaxPly) {
    const auto first = result_.moves.begin() + result_.solved;
    worker_.visit();
    if (result_.valued == 0) {
      sort_by(result_.unsolved(), [&](const RootMove<G>& each) {
        return prover_.hint(root_.state, prover_.make_child(root_.state, each.move, 0, 1));
      });
    }
    Score guess = result_.solved < result_.valued ? first->score : kDraw;
    if (result_.solved > 0) guess = std::min(guess, first[-1].score);
    for (Bounds bounds = best_bounds(); bounds.lower < bounds.upper; bounds = best_bounds()) {
      const auto goal = next_goal(bounds, guess, farthest);
      if (!goal) return false;
      probe_moves(*goal);
      guess = *goal;
    }
    find_line(accept_best());
    return true;
  }

  /// As solve_next, but only if that takes no search. It finds no line.
  bool take_next_known() {
    const Bounds bounds = best_bounds();
    if (bounds.lower == bounds.upper) accept_best();
    return bounds.lower == bounds.upper;
  }

  /// Lengthens a solved move's line, by following perfect play for as long as that adds little to
  /// the work done.
  void find_line(RootMove<G>& move) {
    if constexpr (HasMovesLeft<G>) {
      // Nothing but the game's end would stop a probe for a draw.
      if (!is_decisive(move.score) && game_.moves_left(root_.state) > kMaxPly) return;
    }
    if (HasRealScores<G> && !is_decisive(move.score)) return;
    const Limits limits = worker_.budget.limits();
    Limits brief = limits;
    // An endgame table's line takes a node for each move tried, and may run to a hundred plies.
    const std::uint64_t least = HasEndgames<G> && worker_.counts.lookups > 0 ? 2000 : 400;
    brief.nodes = std::min(limits.nodes, worker_.counts.nodes + worker_.counts.nodes / 32 + least);
    worker_.budget.set_limits(brief);
    std::vector<MoveOf<G>> line;
    try {
      Score score = move.score;
      std::optional<Child> child = prover_.make_child(root_.state, move.move, 0, score);
      for (int ply = 1; !worker_.ending(child->state, ply, Repeats::kInHistory); ++ply) {
        if (child->turn_changed) score = -score;
        if constexpr (HasMargins<G>) {
          if (game_.moves_left(child->state) <= kCheapEnd) worker_.budget.set_limits(limits);
        }
        child = keep_score(*child, ply, score);
        if (!child) break;
        line.push_back(child->move);
      }
    } catch (const OutOfBudget&) {
      // The line so far is right, and the score does not depend on the rest.
    }
    worker_.budget.set_limits(limits);
    if (line.size() > move.pv.size()) move.pv = std::move(line);
  }

 private:
  using Child = typename Prover<G>::Child;

  static constexpr int kCheapHorizon = 16;
  /// The table lacks a game's last moves. With so few left, finding them again costs little.
  static constexpr int kCheapEnd = 14;

  RootMove<G>& accept_best() {
    const auto first = result_.unsolved().begin();
    const auto best =
        std::ranges::max_element(result_.unsolved(), {}, [](auto& m) { return m.truth.lower; });
    std::rotate(first, best, best + 1);
    const bool line_holds = is_decisive(first->score) && first->score == first->truth.lower;
    first->score = first->truth.upper = first->truth.lower;
    ++result_.solved;
    result_.valued = std::max(result_.valued, result_.solved);
    result_.depth = std::max(result_.depth, plies_searched(first->score));
    if (!line_holds) first->pv.clear();
    return *first;
  }

  /// The bounds on the best unsolved move.
  Bounds best_bounds() {
    Bounds best{-kInfinity, -kInfinity};
    for (RootMove<G>& move : result_.unsolved()) {
      if (move.truth.lower == -kInfinity || move.truth.upper == kInfinity) {
        const Child child = prover_.make_child(root_.state, move.move, 0, 1);
        const Bounds known = child.bounds;
        if (known.lower == known.upper) {
          worker_.visit();
          ++worker_.counts.leaves;
          worker_.counts.lookups += child.looked_up;
        }
        move.truth = {std::max(move.truth.lower, known.lower),
                      std::min(move.truth.upper, known.upper)};
      }
      if (result_.solved > 0) {
        move.truth.upper = std::min(move.truth.upper, result_.moves[result_.solved - 1].score);
      }
      move.truth = {possible_score(game_, root_.state, move.truth.lower),
                    possible_score(game_, root_.state, move.truth.upper)};
      best = {std::max(best.lower, move.truth.lower), std::max(best.upper, move.truth.upper)};
    }
    return best;
  }

  /// A goal above `bounds.lower` and no higher than `bounds.upper`.
  std::optional<Score> next_goal(Bounds bounds, Score guess, int farthest) const {
    if constexpr (HasMargins<G>) {
      // A margin is known only at the game's end, so no probe stops short of it.
      if (game_.moves_left(root_.state) > farthest) return std::nullopt;
      // As MTD(f): walk from the guess, since goals near the true score reuse most of the table.
      const Score near = guess + (guess < 0 ? -G::margin_step : G::margin_step) / 2;
      const Score goal = near / G::margin_step * G::margin_step;
      return std::min(std::max(goal, bounds.lower + G::margin_step), bounds.upper);
    } else {
      const int win = is_win(bounds.upper) ? distance(bounds.upper) : kMaxPly;
      const int loss = is_loss(bounds.lower) ? distance(bounds.lower) : kMaxPly;
      const int horizon = next_horizon(bounds, std::min(win, loss));
      if (horizon > farthest) return std::nullopt;
      return win <= loss ? win_in(horizon) : loss_in(horizon) + 1;
    }
  }

  /// Within how many plies to look for an end, when none comes before `nearest`. Short horizons
  /// are cheap, so they come first. Once they are not, it is best to ask who wins at all, and then
  /// to shorten the win, as each of those probes reuses much of the last.
  int next_horizon(Bounds bounds, int nearest) const {
    if constexpr (HasMovesLeft<G>) {
      if (is_win(bounds.lower)) return IsSelective<G> ? nearest : distance(bounds.lower) - 1;
      if (is_loss(bounds.upper)) return IsSelective<G> ? nearest : distance(bounds.upper) - 1;
      const int left = game_.moves_left(root_.state);
      return nearest + 3 <= std::min(left / 2, kCheapHorizon) ? nearest + 3 : left;
    }
    return nearest;
  }

  /// Finds a move that reaches `goal`, and brings it to the front of the order, or shows that none
  /// does.
  void probe_moves(Score goal) {
    worker_.visit();
    if (order_.size() != result_.unsolved().size()) {
      order_.clear();
      for (const RootMove<G>& move : result_.unsolved()) order_.push_back(move.move);
    }
    for (auto next = order_.begin(); next != order_.end(); ++next) {
      Bounds& truth = std::ranges::find(result_.unsolved(), *next, &RootMove<G>::move)->truth;
      if (truth.upper < goal) continue;
      prover_.expect_winner(game_.to_move(root_.state) ^ (next != order_.begin()));
      const Score score = prover_.probe(prover_.make_child(root_.state, *next, 0, goal), goal);
      if (score < goal) {
        truth.upper = std::max(score, truth.lower);
        continue;
      }
      truth.lower = std::min(score, truth.upper);
      worker_.counts.cutoffs += next + 1 != order_.end();
      std::rotate(order_.begin(), next, next + 1);
      return;
    }
  }

  int plies_searched(Score score) const {
    if (is_decisive(score)) return distance(score);
    if constexpr (HasMovesLeft<G>) return game_.moves_left(root_.state);
    return 1;
  }

  /// A move from `parent`'s state that keeps its true `score`.
  std::optional<Child> keep_score(const Child& parent, int ply, Score score) {
    MovesOf<G> moves;
    useful_moves(game_, parent.state, moves);
    const int likely = prover_.table_move(parent);
    for (auto& move : moves) {
      if (game_.code(parent.state, move) == likely) std::swap(move, moves[0]);
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const Child child = prover_.make_child(parent.state, moves[i], ply, score);
      if (i + 1 == moves.size() || prover_.probe(child, score) >= score) return child;
    }
    return std::nullopt;
  }

  const Root<G>& root_;
  Worker<G>& worker_;
  const G& game_;
  Prover<G> prover_;
  Result<G>& result_;
  std::vector<MoveOf<G>> order_;  // apart from the result's, which must stay sorted by estimate
};

}  // namespace bestmove
