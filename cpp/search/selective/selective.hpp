// The search for games too wide to search in full: it looks deeper at forcing moves, and less deep
// or not at all at unpromising ones.
//
// A decisive score is always proven, though a faster win may exist. That rests on two rules: no
// move is skipped while all those tried lose, and no pruned node returns a decisive score.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "search/selective/pruning.hpp"
#include "search/selective/quiescence.hpp"
#include "search/selective/teamwork.hpp"

namespace bestmove {

template <Game G>
class Selective {
 public:
  Selective(Worker<G>& worker, Teamwork<G>& teamwork)
      : visitor_(worker), quiescence_(visitor_), teamwork_(teamwork), game_(worker.game) {}
  Selective(const Selective&) = delete;

  /// The score of a root move, fail-soft. `number` is its place in the order: 1 asks for the whole
  /// window at once, and a late move is reduced.
  Score try_root_move(const StateOf<G>& root, MoveOf<G> move, int number, int depth, Score alpha,
                      Score beta, Line<G>& pv) {
    // A move with an exact score is not searched, so the first to come may have any number.
    const bool is_first = number == 1 || root_depth_ == 0;
    root_depth_ = depth;
    visitor_.null_move_ply.reset();
    const bool late = depth > 2 && number > kRootMovesAlwaysTried && !is_loss(alpha);
    if (late && !is_root_candidate(root, move)) return alpha;
    Node node{root, depth, 0, alpha, beta, &pv};
    node.moves_seen = number;
    node.forced = is_forced(game_, root);
    node.improving = true;
    if (is_first) {
      if (!node.forced) visitor_.estimate(node);
      estimates_[0] = node.estimate;
      visitor_.history.note_threats(root, 0);
    }
    node.estimate = estimates_[0];
    Candidate next = candidate(node, move);
    next.reduction /= 2;  // root moves are not sorted again, so late ones may be good
    return teamwork_.applies_at(depth) ? try_shared_move(node, next, 0, pv)
                                       : try_move(node, next, 0, pv);
  }

 private:
  using Node = SelectiveNode<G>;

  static constexpr int kRootMovesAlwaysTried = 12;

  struct Candidate {
    MoveOf<G> move;
    bool noisy;
    int history;
    int reduction;
  };

  bool is_root_candidate(const StateOf<G>& root, MoveOf<G> move) {
    if constexpr (HasCandidateMoves<G>) {
      if (root_candidates_.empty()) game_.candidate_moves(root, root_candidates_);
      return root_candidates_.empty() ||
             std::ranges::find(root_candidates_, move) != root_candidates_.end();
    }
    return true;
  }

  Score search(Node& node) {
    if (node.depth <= 0) {
      node.depth = 0;
      return quiescence_.search(node);
    }
    const bool forced = is_forced(game_, node.state);
    if (forced && may_extend(node)) ++node.depth;
    if (visitor_.settles(node, forced)) return node.best;
    set_improving(node);
    judge_last_move(node);
    if (prune_node(node)) return node.best;
    // Internal iterative reduction: with no move from the table, a shallower search will find one
    // for next time.
    if (node.known.move == kNoMove && node.depth >= 4 && (node.pv || node.expects_cut)) {
      --node.depth;
    }
    if (game_.selectivity.improves_above_beta && node.estimate >= node.beta) node.improving = true;

    visitor_.history.note_threats(node.state, node.ply);
    try_moves(node, kNoMove);
    if (node.moves_seen == 0) return visitor_.stuck(node);
    if (!HasRealScores<G> && game_.selectivity.softens_cutoffs) soften_cutoff(node);
    return visitor_.close(node);
  }

  /// Not in a full window, where it would slow the root's discovery of a large gain.
  static void soften_cutoff(Node& node) {
    if (node.pv || node.best < node.beta || is_decisive(node.best) || is_decisive(node.beta))
      return;
    node.best -= (node.best - node.beta) / (node.depth + 1);
  }

  Pruning<G> pruning() const { return Pruning<G>(game_); }

  bool may_extend(const Node& node) const { return node.ply < 2 * root_depth_; }

  void set_improving(Node& node) {
    const Score before = node.ply >= 2 ? estimates_[node.ply - 2] : kNoEstimate;
    estimates_[node.ply] = node.forced ? before : node.estimate;
    node.improving = node.estimate > before;
  }

  /// A move gains history if it raised its side's estimate, and loses some if it lowered it.
  void judge_last_move(const Node& node) {
    if (!game_.selectivity.hindsight || node.forced || node.parent_estimate == kNoEstimate) return;
    const Score unit = std::max<Score>(game_.selectivity.futility, 1);
    const Score tempo = unit / 3;
    const Score gain = std::clamp(node.parent_estimate + tempo - node.estimate, -unit, unit);
    visitor_.history.reward_last_move(node.ply, static_cast<int>(gain * kMaxHistory / (12 * unit)));
  }

  // --- Settling a node without trying all its moves ---

  bool prune_node(Node& node) {
    if (node.pv || node.forced || is_decisive(node.beta) || is_decisive(node.alpha)) return false;
    // An estimate cannot see a threat, so it never dismisses a root move unsearched.
    if (node.ply == 1) return null_move_cutoff(node);
    if (pruning().is_reverse_futile(node)) {
      const Score score = HasRealScores<G> ? node.beta : (node.informed_estimate() + node.beta) / 2;
      return node.settle(visitor_.worker.leaf(score));
    }
    if (pruning().should_razor(node)) {
      Node noisy_only{node.state, 0, node.ply, node.alpha, node.beta};
      const Score score = quiescence_.search(noisy_only);
      if (score <= node.alpha && !is_decisive(score)) return node.settle(score);
    }
    return probable_cutoff(node) || null_move_cutoff(node);
  }

  /// ProbCut: a shallow search that misses the window by more than its usual error stands for the
  /// deep one. The estimate tells on which side to look.
  bool probable_cutoff(Node& node) {
    if constexpr (HasProbeError<G>) {
      if (game_.selectivity.probcut == 0 || node.depth < 5) return false;
      const Score margin =
          game_.probe_error(node.state, node.depth) * game_.selectivity.probcut / 100;
      const bool high = node.informed_estimate() >= node.beta;
      const Score beta = node.beta + (high ? margin : -margin);
      Node probe{node.state, probe_depth(node.depth), node.ply, beta - 1, beta, nullptr, high};
      if ((search(probe) >= beta) == high) return node.settle(high ? node.beta : node.alpha);
    }
    return false;
  }

  /// Null move pruning: a state that holds beta without a move would also do so with one.
  bool null_move_cutoff(Node& node) {
    if constexpr (HasNullMove<G>) {
      if (node.depth < 3 || node.informed_estimate() < node.beta ||
          visitor_.null_move_ply == node.ply - 1) {
        return false;
      }
      const auto child = game_.null_move(node.state);
      if (!child) return false;
      visitor_.history.enter_null_move(node.ply);
      const auto earlier = std::exchange(visitor_.null_move_ply, node.ply);
      const Score score =
          null_window(node, *child, pruning().null_move_depth(node), node.alpha, false);
      visitor_.null_move_ply = earlier;
      if (score >= node.beta) return node.settle(is_decisive(score) ? node.beta : score);
    }
    return false;
  }

  // --- Trying moves ---

  /// Tries all but the move with the code `left_out`, until one cuts.
  void try_moves(Node& node, int left_out) {
    MovePicker<G> picker(game_, node.state, visitor_.history, node.ply, node.known.move,
                         Pick::kAll);
    FixedList<MoveOf<G>, 32> failed;
    FixedList<Candidate, 8> deferred;
    const bool shared = teamwork_.applies_at(node.depth);
    const auto cuts = [&](const Candidate& next, int extension) __attribute__((always_inline)) {
      Line<G> rest;
      const Score score = shared ? try_shared_move(node, next, extension, rest)
                                 : try_move(node, next, extension, rest);
      if (!visitor_.record(node, next.move, score, rest)) {
        if (!failed.full()) failed.push_back(next.move);
        return false;
      }
      visitor_.worker.counts.cutoffs += picker.has_more(node.moves_seen);
      visitor_.history.update(node.state, next.move, failed, node.depth, node.ply);
      if (!next.noisy && left_out == kNoMove) correct_estimate(node);
      return true;
    };

    visitor_.history.start_node(node.ply);
    const bool may_prune = pruning().skips_moves(node);
    order_by_estimates(node, picker);
    while (const auto move = picker.next(!node.may_skip_moves())) {
      const int code = game_.code(node.state, *move);
      if (code == left_out) continue;
      ++node.moves_seen;
      const Candidate next = candidate(node, *move);
      if (may_prune && node.may_skip_moves()) {
        if (!next.noisy && pruning().is_late(node)) picker.skip_quiet_moves();
        if (should_prune(node, next)) continue;
      }
      if (shared && node.moves_seen > 1 && !deferred.full() && teamwork_.is_busy(node.key, code)) {
        deferred.push_back(next);
        continue;
      }

      const int extension = code == node.known.move ? singular_extension(node) : 0;
      if (node.best >= node.beta) return;  // singular_extension() has found another move that cuts
      if (cuts(next, extension)) return;
      order_by_estimates(node, picker);
    }
    for (const Candidate& next : deferred) {
      if (cuts(next, 0)) return;
    }
    if (left_out != kNoMove || node.best > node.alpha) return;
    correct_estimate(node);
    if (game_.selectivity.hindsight) {  // nothing answers the last move
      visitor_.history.reward_last_move(node.ply,
                                        std::min(300 * node.depth - 150, kMaxHistory / 8));
    }
  }

  /// For a game that gives no hints. It waits until the table's move, if any, has failed.
  void order_by_estimates(const Node& node, MovePicker<G>& picker) {
    if constexpr (HasRealScores<G>) {
      const int least = game_.selectivity.ordering_depth;
      if (least == 0 || node.depth < least || node.moves_seen != (node.known.move != kNoMove))
        return;
      picker.rank_the_rest([&](MoveOf<G> move) {
        visitor_.worker.visit();
        const StateOf<G> child = game_.play(node.state, move);
        const auto outcome = game_.outcome(child);
        const Score score = outcome ? *outcome : game_.evaluate(child);
        // The bits of a real score rise with it, so the highest of them rank it.
        return static_cast<int>((turn_changes(game_, node.state, child) ? -score : score) >> 33);
      });
    }
  }

  Candidate candidate(const Node& node, MoveOf<G> move) const {
    if (is_noisy(game_, node.state, move)) return {move, true, 0, 0};
    const int history = visitor_.history.of_quiet(node.state, move, node.ply);
    const int cutoffs = visitor_.history.cutoffs(node.ply + 1);
    return {move, false, history, node.forced ? 0 : pruning().reduction(node, history, cutoffs)};
  }

  bool should_prune(const Node& node, const Candidate& next) const {
    const auto loses_more_than = [&](Score loss) {
      return !may_gain(game_, node.state, next.move, -loss);
    };
    if (!next.noisy) {
      const int depth = node.depth - next.reduction;
      const bool unpromising = pruning().is_late(node) || pruning().is_futile(node, depth - 1) ||
                               pruning().has_bad_history(node, next.history) ||
                               loses_more_than(pruning().quiet_exchange_margin(depth));
      if (!unpromising) return false;
      if (!forces(node, next.move)) return true;
    }
    return loses_more_than(pruning().noisy_exchange_margin(node));
  }

  bool forces(const Node& node, MoveOf<G> move) const {
    return HasForced<G> && is_forced(game_, game_.play(node.state, move));
  }

  /// Singular extension: the plies to add for the table's move, by how all the others fare in a
  /// shallow search. If one of those reaches beta too (multi-cut), so does the node's best score.
  int singular_extension(Node& node) {
    const Score margin = game_.selectivity.singular;
    const Entry& known = node.known;
    if (margin == 0 || node.depth < game_.selectivity.singular_depth || !may_extend(node) ||
        !known.is_lower() || known.depth < node.depth - 3 || is_decisive(known.score)) {
      return 0;
    }
    const Score rival = known.score - margin * node.depth;
    Node others = node;
    others.depth = (node.depth - 1) / 2;
    others.alpha = rival - 1;
    others.beta = rival;
    others.pv = nullptr;
    others.moves_seen = 0;
    try_moves(others, known.move);
    if (others.best < rival) return !node.pv && others.best < rival - 12 * margin ? 2 : 1;
    if (!node.pv && rival >= node.beta) node.best = rival;
    return known.score >= node.beta ? -1 : 0;
  }

  /// Principal variation search with late move reductions. For as long as the move beats alpha, it
  /// is searched again: reduced, then with a null window, then with the full one.
  Score try_move(const Node& node, const Candidate& next, int extension, Line<G>& rest) {
    const StateOf<G> child = visitor_.play(node, next.move);
    visitor_.history.enter(node.state, next.move, node.ply);
    int depth = node.depth - 1 + extension;
    const Score floor = node.floor();
    if (next.reduction > 0 &&
        (game_.selectivity.reduce_forcing_moves || !is_forced(game_, child))) {
      const Score score = null_window(node, child, depth - next.reduction, floor, true);
      if (score <= floor) return score;
      if (may_extend(node)) depth += pruning().retry_adjustment(node, score, next.reduction);
    }
    if (!node.pv || node.moves_seen > 1) {
      const Score score = null_window(node, child, depth, floor, !node.expects_cut);
      if (!node.pv || score <= floor) return score;
    }
    return descend(node, child, depth, floor, node.beta, &rest, false);
  }

  [[gnu::noinline]] Score try_shared_move(const Node& node, const Candidate& next, int extension,
                                          Line<G>& rest) {
    const auto null_move_ply = visitor_.null_move_ply;
    const Score score = teamwork_.share(node, next.move, rest,
                                        [&] { return try_move(node, next, extension, rest); });
    visitor_.null_move_ply = null_move_ply;  // The search may have been dropped below a null move.
    return score;
  }

  /// Asks only whether a child beats `floor`.
  Score null_window(const Node& node, const StateOf<G>& child, int depth, Score floor,
                    bool expects_cut) {
    return descend(node, child, depth, floor, floor + 1, nullptr, expects_cut);
  }

  Score descend(const Node& node, const StateOf<G>& state, int depth, Score floor, Score ceiling,
                Line<G>* pv, bool expects_cut) {
    const bool turns = turn_changes(game_, node.state, state);
    return for_child(turns, floor, ceiling, [&](Score alpha, Score beta) {
      Node child{state, depth, node.ply + 1, alpha, beta, pv, expects_cut};
      if (turns && !node.forced) child.parent_estimate = -node.estimate;
      return search(child);
    });
  }

  /// Updates the correction history from a bound that contradicts the estimate.
  void correct_estimate(const Node& node) {
    if (!HasCorrectionKeys<G> || node.forced || is_decisive(node.best)) return;
    const Score error = node.best - node.estimate;
    if ((error > 0) == (node.best >= node.beta)) {
      visitor_.correction.update(node.state, error, node.depth);
    }
  }

  NodeVisitor<G> visitor_;
  Quiescence<G> quiescence_;
  Teamwork<G>& teamwork_;
  const G& game_;
  std::array<Score, kMaxPly + 1> estimates_;  // along the path
  MovesOf<G> root_candidates_;
  int root_depth_ = 0;
};

}  // namespace bestmove
