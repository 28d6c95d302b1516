// A node of the selective search, and the work on it that quiescence shares: what the rules and
// the table say of it, and what it tells the table.
#pragma once

#include <algorithm>
#include <optional>

#include "search/parts/estimate.hpp"
#include "search/parts/worker.hpp"
#include "search/selective/histories.hpp"

namespace bestmove {

/// As an estimate: the state is forced, and has none.
inline constexpr Score kNoEstimate = -kInfinity;

/// A question for the selective search, and what has been found so far. Answers are fail-soft.
template <Game G>
struct SelectiveNode {
  const StateOf<G>& state;
  int depth;  // 0 or less in quiescence
  int ply;
  Score alpha;
  Score beta;
  Line<G>* pv = nullptr;  // null exactly where the window is null
  bool expects_cut = false;
  Score parent_estimate = kNoEstimate;  // as this node's mover sees it

  bool forced = false;
  std::uint64_t key = 0;  // for the table, where that is used
  Entry known = {.score = 0, .bound = Bound::kNone, .depth = 0};  // from the table
  Score estimate = kNoEstimate;
  Score doubt = 0;         // the size of the estimate's correction
  bool improving = false;  // the estimate has risen since the mover's last turn
  std::uint64_t earlier_draws = 0;

  Score best = -kInfinity;
  int best_move = kNoMove;  // set only by a move that beats alpha
  int moves_seen = 0;

  /// What the next move must beat.
  Score floor() const { return std::max(alpha, best); }

  /// Gives the node its score without trying its moves, and returns true. Functions that may settle
  /// a node answer so because GCC passes an optional score through memory, which is slow.
  bool settle(Score score) {
    best = score;
    return true;
  }

  /// Moves may be skipped only once one is known not to lose, or a loss would not be proven.
  bool may_skip_moves() const { return !is_loss(best); }

  /// The estimate, or the table's score where that shows it to be too low or too high.
  Score informed_estimate() const {
    const bool corrects = known.score > estimate ? known.is_lower() : known.is_upper();
    return corrects && !is_decisive(known.score) ? known.score : estimate;
  }
};

template <Game G>
class NodeVisitor {
 public:
  using Node = SelectiveNode<G>;

  explicit NodeVisitor(Worker<G>& owner)
      : worker(owner),
        game(owner.game),
        history(game, owner.histories),
        correction(game, owner.histories) {}

  /// Visits a node. Settles it if that takes no search, and else makes it ready for one.
  bool settles(Node& node, bool forced) {
    worker.visit();
    if (node.pv) node.pv->clear();
    node.forced = forced;
    if (rules_settle(node)) return node.settle(worker.leaf(node.best));
    // Endgame tables are too slow for the bulk of quiescence.
    if (node.depth > 0 || node.pv) {
      if (const auto stored = worker.look_up(node.state, node.ply)) {
        ++worker.counts.lookups;
        return node.settle(worker.leaf(table_score<G>(*stored)));
      }
    }
    if (kEstimatesFirst && !node.forced) estimate(node);
    if (node.pv || uses_table(node.depth)) {
      node.key = estimate_key(game, node.state, counts_repeats() ? node.key : game.key(node.state));
      if (const auto entry = worker.table.find(node.key, node.ply)) node.known = *entry;
    }
    if (table_settles(node)) {
      ++worker.counts.table_hits;
      return node.settle(node.known.score);
    }
    if (!kEstimatesFirst && !node.forced) estimate(node);
    node.earlier_draws = path_draws_;
    return false;
  }

  void estimate(Node& node) const {
    const Score change = correction.of(node.state);
    node.estimate = engine_estimate(game, node.state) + change;
    node.doubt = std::abs(change);
  }

  /// Plays a move, and starts to fetch its entry.
  StateOf<G> play(const Node& node, MoveOf<G> move) const {
    StateOf<G> child = game.play(node.state, move);
    if (!HasSlowNodes<G> && uses_table(node.depth - 1)) {
      worker.table.prefetch(estimate_key(game, child, game.key(child)));
    }
    return child;
  }

  /// Takes in a move's score and the line after it. Returns whether it cuts.
  bool record(Node& node, MoveOf<G> move, Score score, const Line<G>& rest) const {
    if (score > node.floor()) {
      node.best_move = game.code(node.state, move);
      if (node.pv) node.pv->assign(move, rest);
    }
    node.best = std::max(node.best, score);
    return score >= node.beta;
  }

  /// Stores a node's best score, and returns it.
  Score close(const Node& node) {
    const int depth = std::max(node.depth, 0);
    if (!node.pv && (!uses_table(depth) || node.known.depth > depth + 3)) return node.best;
    worker.table.store(
        node.key, node.ply,
        {.score = node.best,
         .bound = depends_on_path(node) ? Bound::kNone : bound_of(node.best, node.alpha, node.beta),
         .depth = depth,
         .move = node.best_move == kNoMove ? node.known.move : node.best_move});
    return node.best;
  }

  /// The score of a node that turned out to have no moves.
  Score stuck(const Node& node) {
    return worker.leaf(final_score(game, node.state, node.ply).value_or(kDraw));
  }

  Worker<G>& worker;
  const G& game;
  MoveHistory<G> history;
  CorrectionHistory<G> correction;
  std::optional<int> null_move_ply;  // of the last one on the path

 private:
  /// A built-in game's estimate is made while the table's entry is on its way from memory, though
  /// the entry may make it needless. A user's estimate may cost far more than that wait.
  static constexpr bool kEstimatesFirst = !HasRealScores<G>;

  bool counts_repeats() const {
    if constexpr (HasRepetition<G>) return game.draw_plies != kNoDrawRule;
    return false;
  }

  bool uses_table(int depth) const { return std::max(depth, 0) >= game.selectivity.table_depth; }

  /// Whether the rules or the game's bounds settle the node. Checkmate and stalemate are found
  /// later, by generating moves, so they are looked for here only before settling.
  bool rules_settle(Node& node) {
    const StateOf<G>& state = node.state;
    if (const auto outcome = game.outcome(state)) {
      return node.settle(seen_from_root(*outcome, node.ply));
    }
    const auto unless_over = [&](Score score) {
      return node.settle(final_score(game, state, node.ply).value_or(score));
    };
    if (counts_repeats()) node.key = game.key(state);
    if (worker.path.enter(game, state, node.key, node.ply, Repeats::kEarly)) {
      ++path_draws_;
      return unless_over(kDraw);
    }
    const Bounds bounds = known_bounds(game, state, node.ply, node.beta);
    if (bounds.lower >= node.beta || bounds.lower == bounds.upper) return unless_over(bounds.lower);
    if (bounds.upper <= node.alpha) return unless_over(bounds.upper);
    return node.ply >= kMaxPly && unless_over(engine_estimate(game, state));
  }

  bool table_settles(const Node& node) const {
    const Entry& entry = node.known;
    if (node.pv || entry.depth < node.depth || !entry.cuts(node.alpha, node.beta)) return false;
    if constexpr (HasRepetition<G>) {
      // The entry may come from a path with more plies to spare before the move-count draw.
      const int needed = is_decisive(entry.score) ? distance(entry.score) - node.ply : entry.depth;
      return game.reversible_plies(node.state) + needed < game.draw_plies;
    }
    return true;
  }

  /// A null move hides the game's history, so a win below one may run into a repetition elsewhere.
  bool depends_on_path(const Node& node) const {
    if (is_decisive(node.best)) return HasRepetition<G> && null_move_ply.has_value();
    return node.best == kDraw && path_draws_ != node.earlier_draws;
  }

  std::uint64_t path_draws_ = 0;
};

}  // namespace bestmove
