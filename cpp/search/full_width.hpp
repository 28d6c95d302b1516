// Principal variation search to a fixed depth. The table and the ordering only save work: the
// score is exactly minimax's at that depth.
#pragma once

#include <algorithm>

#include "search/parts/estimate.hpp"
#include "search/parts/ordering.hpp"
#include "search/parts/worker.hpp"

namespace bestmove {

struct Valued {
  Score score;
  bool proven;  // it holds under perfect play: no estimate stands behind it

  Valued operator-() const { return {-score, proven}; }
};

enum class Knowledge {
  kPlain,   // only the plain estimate
  kAll,     // the game's evaluation, bounds and safe moves
  kDeeper,  // also what deeper searches found, so that the score is not minimax's at any one depth
  kApart,   // the same, but under keys of its own, where no selective search can hide its proofs
};

template <Game G>
class FullWidth {
 public:
  FullWidth(Worker<G>& worker, Knowledge knowledge)
      : worker_(worker),
        game_(worker.game),
        plain_(knowledge == Knowledge::kPlain),
        deeper_(knowledge >= Knowledge::kDeeper),
        mark_(knowledge == Knowledge::kApart ? kGoldenRatio : 0) {}

  /// Fail-soft: the score is exact inside the window, and a bound on it outside. `pv` is null
  /// exactly where the window is null.
  Valued search(const StateOf<G>& state, int depth, int ply, Score alpha, Score beta, Line<G>* pv) {
    worker_.visit();
    if (const auto score = worker_.ending(state, ply, Repeats::kByRule)) {
      return worker_.leaf(Valued{*score, true});
    }
    const Bounds bounds = bounds_for(state, ply, beta);
    if (const auto stored = look_up(state, depth, ply, alpha, beta)) {
      ++worker_.counts.lookups;
      return worker_.leaf(*stored);
    }
    if (bounds.lower >= beta) return worker_.leaf(Valued{bounds.lower, true});
    if (bounds.upper <= alpha) return worker_.leaf(Valued{bounds.upper, true});
    if (depth == 0) return worker_.leaf(estimate(state, bounds));

    const std::optional<Entry> entry = find_entry(state, depth, ply);
    if (entry && !pv && answers(*entry, state, depth) && entry->cuts(alpha, beta)) {
      ++worker_.counts.table_hits;
      return {entry->score, entry->proven};
    }

    MovesOf<G> moves;
    plain_ ? game_.moves(state, moves) : useful_moves(game_, state, moves);
    RankedMoves<G> ranked(game_, state, moves, entry ? entry->move : kNoMove, history_);
    Valued best{-kInfinity, true};
    std::size_t best_index = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const MoveOf<G> move = ranked.pick(i);
      const Score floor = std::max(alpha, best.score);
      Line<G> rest;
      const Valued child = try_move(state, move, i == 0, depth, ply, floor, beta, pv ? &rest : pv);
      best.proven &= child.proven;
      if (child.score <= best.score) continue;
      best.score = child.score;
      best_index = i;
      if (pv) pv->assign(move, rest);
      if (child.score >= beta) {
        best.proven = child.proven;
        worker_.counts.cutoffs += i + 1 < moves.size();
        ranked.credit(game_, state, i, depth, history_);
        break;
      }
    }
    remember(state, depth, ply, best, bound_of(best.score, alpha, beta), moves[best_index]);
    return best;
  }

  /// The score of playing `move`. After the first, a move gets the full window only if it beats a
  /// null window.
  Valued try_move(const StateOf<G>& state, MoveOf<G> move, bool first, int depth, int ply,
                  Score alpha, Score beta, Line<G>* pv) {
    const StateOf<G> child = game_.play(state, move);
    if constexpr (HasKey<G>) {
      if (depth > 1 && !HasSlowNodes<G>) worker_.table.prefetch(key(child));
    }
    const auto within = [&](Score ceiling, Line<G>* line) {
      return for_child(turn_changes(game_, state, child), alpha, ceiling, [&](Score a, Score b) {
        return search(child, depth - 1, ply + 1, a, b, line);
      });
    };
    if (pv && !first && depth > 1) {
      const Valued scout = within(alpha + 1, nullptr);
      if (scout.score <= alpha || scout.score >= beta) return scout;
    }
    return within(beta, pv);
  }

 private:
  Bounds bounds_for(const StateOf<G>& state, int ply, Score beta) const {
    // Margins' bounds are costly, and rarely settle anything this far from the end.
    if (plain_ || HasMargins<G>) return {loss_in(ply + 1), win_in(ply + 1)};
    return known_bounds(game_, state, ply, beta);
  }

  /// The score, if a book or an endgame table settles it.
  std::optional<Valued> look_up(const StateOf<G>& state, int depth, int ply, Score alpha,
                                Score beta) {
    const auto stored = worker_.look_up(state, ply);
    if (!stored) return std::nullopt;
    const auto [lower, upper] = *stored;
    if (lower == upper || lower >= beta) return Valued{lower, true};
    if (upper <= alpha) return Valued{upper, true};
    if constexpr (HasEndgames<G>) {
      // A search can find a draw to claim, which helps only the side that the table says loses.
      const Score estimate = table_score<G>(*stored);
      const bool cuts =
          is_win(upper) ? estimate <= alpha && !is_win(alpha) : estimate >= beta && !is_loss(beta);
      if (cuts || depth == 0) return Valued{estimate, false};
    }
    return std::nullopt;
  }

  Valued estimate(const StateOf<G>& state, Bounds bounds) const {
    if (bounds.lower == bounds.upper) return {bounds.lower, true};
    const Score score = plain_ ? game_.plain_estimate(state) : engine_estimate(game_, state);
    return {std::clamp(score, bounds.lower, bounds.upper), false};
  }

  /// A deeper entry would change the score at this depth; a shallower proof holds at any.
  bool answers(const Entry& entry, const StateOf<G>& state, int depth) const {
    return Path<G>::is_irrelevant(game_, state) &&
           (entry.depth == depth || (entry.depth < depth ? entry.proven : deeper_));
  }

  std::uint64_t key(const StateOf<G>& state) const {
    return game_.key(state) ^ (HasRealScores<G> ? mark_ : 0);
  }

  /// An interpreted key costs about as much as the few leaves that it could save.
  bool worth_a_key(int depth) const { return !HasSlowNodes<G> || deeper_ || depth > 1; }

  std::optional<Entry> find_entry(const StateOf<G>& state, int depth, int ply) const {
    if constexpr (HasKey<G>) {
      if (worth_a_key(depth)) return worker_.table.find(key(state), ply);
    }
    return std::nullopt;
  }

  void remember(const StateOf<G>& state, int depth, int ply, Valued best, Bound bound,
                MoveOf<G> move) {
    if constexpr (HasKey<G>) {
      if (!worth_a_key(depth)) return;
      worker_.table.store(key(state), ply,
                          {.score = best.score,
                           .bound = Path<G>::is_irrelevant(game_, state) ? bound : Bound::kNone,
                           .depth = depth,
                           .move = game_.code(state, move),
                           .proven = best.proven});
    }
  }

  Worker<G>& worker_;
  const G& game_;
  const bool plain_;
  const bool deeper_;
  const std::uint64_t mark_;
  History<G> history_;
};

}  // namespace bestmove
