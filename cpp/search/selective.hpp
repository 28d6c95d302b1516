// The search for games too wide to search in full: it looks deeper at forcing moves, and less deep
// or not at all at unpromising ones.
//
// A decisive score is always proven, though a faster win may exist. That rests on two rules: no
// move is skipped while all those tried lose, and no shortcut returns a decisive score.
#pragma once

#include <algorithm>
#include <bit>

#include "search/full_width.hpp"
#include "search/selectivity.hpp"

namespace bestmove {

template <Game G>
class Selective {
 public:
  explicit Selective(Worker<G>& worker) : worker_(worker), game_(worker.game) {}

  /// The score of a root move, fail-soft. `first` asks for the whole window at once.
  Score try_root_move(const StateOf<G>& root, MoveOf<G> move, bool first, int depth, Score alpha,
                      Score beta, Line<G>& pv) {
    root_depth_ = depth;
    return try_child(root, game_.play(root, move), first, depth - 1, 0, 0, alpha, beta, &pv);
  }

 private:
  static constexpr Selectivity kTuning = G::selectivity;

  /// Fail-soft. `pv` is null exactly where the window is null.
  Score search(const StateOf<G>& state, int depth, int ply, Score alpha, Score beta, Line<G>* pv) {
    worker_.visit();
    if (const auto score = ending(state, ply)) return worker_.leaf(*score);
    const Bounds bounds = known_bounds(game_, state, ply, beta);
    if (bounds.lower >= beta || bounds.lower == bounds.upper) return worker_.leaf(bounds.lower);
    if (bounds.upper <= alpha) return worker_.leaf(bounds.upper);
    if (ply >= kMaxPly) return worker_.leaf(engine_estimate(game_, state));

    const bool forced = is_forced(state);
    if (forced && depth > 0 && ply < 2 * root_depth_) ++depth;
    depth = std::max(depth, 0);
    const auto entry = worker_.table.find(game_.key(state), ply);
    if (entry && !pv && entry->depth >= depth && entry->cuts(alpha, beta) &&
        holds_on_this_path(*entry, state, ply)) {
      ++worker_.counts.table_hits;
      return entry->score;
    }

    const Score estimate = forced ? -kInfinity : engine_estimate(game_, state);
    const bool quiescing = depth == 0 && !forced;
    if (quiescing && estimate >= beta) return worker_.leaf(estimate);
    if (!pv && !forced && depth > 0 && estimate >= beta && !is_decisive(beta)) {
      if (const auto score = cut_without_moving(state, depth, ply, estimate, beta)) return *score;
    }

    MovesOf<G> moves;
    if (!quiescing) {
      useful_moves(game_, state, moves);
    } else if constexpr (HasNoisyMoves<G>) {
      game_.noisy_moves(state, moves);
    }
    if (moves.empty()) return worker_.leaf(quiescing ? estimate : stuck(state, ply));

    RankedMoves<G> ranked(game_, state, moves, entry ? entry->move : kNoMove, history_);
    const auto draws_before = path_draws_;
    Score best = quiescing ? worker_.leaf(estimate) : -kInfinity;
    int best_move = entry ? entry->move : kNoMove;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const MoveOf<G> move = ranked.pick(i);
      const Score floor = std::max(alpha, best);
      const StateOf<G> child = game_.play(state, move);
      const bool quiet = !forced && !is_noisy(state, move) && !is_forced(child);
      if (quiet && !is_loss(best) && is_hopeless(i, depth, estimate, floor)) continue;
      Line<G> rest;
      const Score score =
          try_child(state, child, i == 0 || depth == 0, depth - 1, quiet ? reduction(i, depth) : 0,
                    ply, floor, beta, pv ? &rest : nullptr);
      best = std::max(best, score);
      if (score <= floor) continue;
      best_move = game_.code(state, move);
      if (pv) pv->assign(move, rest);
      if (score >= beta) {
        worker_.counts.cutoffs += i + 1 < moves.size();
        if (!is_noisy(state, move)) ranked.credit(game_, state, i, depth, history_);
        break;
      }
    }
    const bool depends_on_path = best == kDraw && path_draws_ != draws_before;
    worker_.table.store(game_.key(state), ply,
                        {.score = best,
                         .bound = depends_on_path ? Bound::kNone : bound_of(best, alpha, beta),
                         .depth = depth,
                         .move = best_move});
    return best;
  }

  /// Searches ever more seriously while the child beats alpha: reduced, then with a null window,
  /// then in full.
  Score try_child(const StateOf<G>& state, const StateOf<G>& child, bool first, int depth,
                  int reduction, int ply, Score alpha, Score beta, Line<G>* pv) {
    worker_.table.prefetch(game_.key(child));
    const auto within = [&](int plies, Score ceiling, Line<G>* line) {
      return for_child(turn_passes(game_, state, child), alpha, ceiling,
                       [&](Score a, Score b) { return search(child, plies, ply + 1, a, b, line); });
    };
    if (reduction > 0) {
      const Score score = within(depth - reduction, alpha + 1, nullptr);
      if (score <= alpha) return score;
    }
    if (pv && !first) {
      const Score score = within(depth, alpha + 1, nullptr);
      if (score <= alpha) return score;
    }
    return within(depth, beta, pv);
  }

  /// For a state whose estimate is at least beta: is it so good that no move need be tried?
  std::optional<Score> cut_without_moving(const StateOf<G>& state, int depth, int ply,
                                          Score estimate, Score beta) {
    if (kTuning.futility > 0 && depth <= 6 && estimate - kTuning.futility * depth >= beta) {
      return worker_.leaf(estimate);
    }
    if constexpr (HasNullMove<G>) {
      if (const auto passed = depth >= 3 ? game_.null_move(state) : std::nullopt) {
        const Score score = -search(*passed, depth - 4 - depth / 4, ply + 1, -beta, 1 - beta, {});
        if (score >= beta) return is_decisive(score) ? beta : score;
      }
    }
    return std::nullopt;
  }

  static bool is_hopeless(std::size_t index, int depth, Score estimate, Score alpha) {
    const bool late =
        kTuning.late_moves > 0 && static_cast<int>(index) >= kTuning.late_moves + depth * depth;
    const bool futile =
        kTuning.futility > 0 && depth <= 5 && estimate + kTuning.futility * (depth + 1) <= alpha;
    return late || futile;
  }

  static int reduction(std::size_t index, int depth) {
    if (depth < 3 || index < 2) return 0;
    const auto log2 = [](std::size_t n) { return static_cast<int>(std::bit_width(n)) - 1; };
    const int plies = (log2(index) * log2(depth) + 2) * kTuning.reduction / 400;
    return std::min(plies, depth - 2);
  }

  /// Being stuck is found later, by generating moves, unless a claim would hide it.
  std::optional<Score> ending(const StateOf<G>& state, int ply) {
    if (const auto outcome = game_.outcome(state)) return seen_from_root(*outcome, ply);
    if (worker_.path.enter(game_, state, ply, Repeats::kEarly)) {
      ++path_draws_;
      return final_score(game_, state, ply).value_or(kDraw);
    }
    // known_bounds() would rule out being lost on the spot.
    return is_forced(state) ? final_score(game_, state, ply) : std::nullopt;
  }

  /// An entry may come from a path with more plies to spare before the move-count draw.
  bool holds_on_this_path(const Entry& entry, const StateOf<G>& state, int ply) const {
    if constexpr (HasRepetition<G>) {
      const int needed = is_decisive(entry.score) ? distance(entry.score) - ply : entry.depth;
      return game_.reversible_plies(state) + needed < G::draw_plies;
    }
    return true;
  }

  Score stuck(const StateOf<G>& state, int ply) const {
    if constexpr (HasStuck<G>) return seen_from_root(game_.stuck(state), ply);
    return kDraw;
  }

  bool is_forced(const StateOf<G>& state) const {
    if constexpr (HasForced<G>) return game_.forced(state);
    return false;
  }

  bool is_noisy(const StateOf<G>& state, MoveOf<G> move) const {
    if constexpr (HasNoisyMoves<G>) return game_.is_noisy(state, move);
    return false;
  }

  Worker<G>& worker_;
  const G& game_;
  History<G> history_;
  int root_depth_ = 0;
  std::uint64_t path_draws_ = 0;
};

}  // namespace bestmove
