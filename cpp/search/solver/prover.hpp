// The null-window search behind exact solving. It has no depth limit and no estimates: it answers
// "does the score reach this goal?", and a goal of a win within n plies ends every line by ply n.
#pragma once

#include <algorithm>
#include <bit>

#include "search/full_width.hpp"
#include "search/solver/child.hpp"
#include "search/solver/sharing.hpp"

namespace bestmove {

template <Game G>
class Prover {
 public:
  using Child = ProofChild<G>;

  /// `busy` is null for a lone thread.
  Prover(Worker<G>& worker, BusyPositions* busy)
      : worker_(worker), game_(worker.game), sharing_(worker, busy) {}

  /// Plays `move` at `ply`, and finds what the rules alone say of it.
  Child make_child(const StateOf<G>& state, MoveOf<G> move, int ply, Score goal) {
    Child child;
    child.play(game_, state, move, ply);
    child.assess(worker_, state, goal);
    return child;
  }

  /// The score of a move: a lower bound at or above `goal`, or an upper one below it.
  Score probe(const Child& child, Score goal) {
    worker_.visit();
    if (settles(child.bounds, goal)) return leaf(child, goal);
    const Score score = answer(child, child.other_view(goal));
    return child.turn_changed ? -score : score;
  }

  /// Tells threads which player is expected to win the next probe.
  void expect_winner(int player) { sharing_.expect_winner(player); }

  /// Higher for moves that are likelier to reach a goal with little work.
  int hint(const StateOf<G>& state, const Child& child) const {
    if constexpr (HasChildHint<G>) return game_.child_hint(state, child.move, child.state);
    return hint_for(game_, state, child.move);
  }

  /// The code of the move that last reached a goal from this child's state.
  int table_move(const Child& child) const {
    const auto entry = worker_.table.find(child.key, child.ply);
    return entry ? entry->move : kNoMove;
  }

 private:
  /// Where a node's children would crowd the stack, each ply reuses a list on the heap.
  static constexpr bool kOnHeap = G::max_moves == kAnyNumber || sizeof(Child) * G::max_moves > 8192;
  using Children = std::conditional_t<kOnHeap, std::vector<Child>, FixedList<Child, G::max_moves>>;
  struct Ranked {
    int rank;
    int index;
  };
  using Order = List<Ranked, G::max_moves>;

  /// As probe(), for the mover of the child's state.
  Score answer(const Child& child, Score goal) {
    if constexpr (HasSolveShallow<G>) {
      // The game's solver knows no limits, so it runs only where it cannot pass them.
      if (child.shallow &&
          worker_.budget.allows(worker_.counts.nodes + game_.shallow_nodes(child.state))) {
        return solve_shallow(child, goal);
      }
    }
    return search(child.state, {child.key, child.ply, goal}, child.other_view(child.bounds));
  }

  [[gnu::noinline]] Score solve_shallow(const Child& child, Score goal) {
    const Score score = game_.solve_shallow(child.state, seen_from_node(goal, child.ply),
                                            worker_.counts, shallow_table_);
    return seen_from_root(score, child.ply);
  }

  /// For a state whose `bounds` leave the question open.
  ///
  /// Left to itself, GCC stops inlining partway through a node, which costs a tenth of the speed.
  /// So all is inlined here but the other searches, which would take many minutes to compile that
  /// way.
  [[gnu::flatten, gnu::noinline]] Score search(const StateOf<G>& state, Question question,
                                               Bounds bounds) {
    const auto [key, ply, goal] = question;
    const auto entry = worker_.table.find(key, ply);
    if (entry && narrow(bounds, *entry, goal)) return table_hit(bounds, goal);

    const auto nodes_before = worker_.counts.nodes;
    int move = entry ? entry->move : kNoMove;
    const Score score = std::clamp(best_move(state, question, move), bounds.lower, bounds.upper);
    const bool reached = score >= goal;
    const bool exact = score == (reached ? bounds.upper : bounds.lower);
    const int work = static_cast<int>(std::bit_width(worker_.counts.nodes - nodes_before));
    worker_.table.store(key, ply,
                        {.score = score,
                         .bound = exact     ? Bound::kExact
                                  : reached ? Bound::kLower
                                            : Bound::kUpper,
                         .depth = work + (entry ? 1 : 0),
                         .move = move});
    return score;
  }

  /// Tries the moves, the cheapest evidence first: the rules, the table, a search. `move` is the
  /// code to try first, and becomes that of a move whose search reaches the goal. One that needs no
  /// search is not kept: it may barely reach this goal, and be a poor start for another.
  Score best_move(const StateOf<G>& state, const Question& question, int& move) {
    const Score goal = question.goal;
    MovesOf<G> moves;
    useful_moves(game_, state, moves);
    Score best = -kInfinity;
    std::size_t untried = moves.size();
    const auto reaches_goal = [&](Score score) {
      --untried;
      best = std::max(best, score);
      if (score < goal) return false;
      worker_.counts.cutoffs += untried > 0;
      return true;
    };

    Children on_stack;
    Children& children = kOnHeap ? reuse_list(question.ply) : on_stack;
    for (const auto& candidate : moves) {
      Child& child = children.emplace_back();
      child.play(game_, state, candidate, question.ply);
      child.play_only_moves(game_);
      child.assess(worker_, state, goal);
      if (!settles(child.bounds, goal)) continue;
      worker_.visit();
      if (reaches_goal(leaf(child, goal))) return best;
      children.pop_back();
    }

    // The hints come first, which gives the prefetched entries time to arrive.
    Order order;
    for (int i = 0; i < std::ssize(children); ++i) {
      const bool first = move != kNoMove && game_.code(state, children[i].move) == move;
      order.push_back({first ? kFirstRank : hint(state, children[i]), i});
    }
    for (std::size_t i = 0; i < order.size();) {
      if (const auto score = from_table(children[order[i].index], goal)) {
        if (reaches_goal(*score)) return best;
        order[i] = order.back();
        order.pop_back();
      } else {
        ++i;
      }
    }
    sort(order, state, children, goal);

    const auto succeeds = [&](const Ranked& next) {
      if (!reaches_goal(probe(children[next.index], goal))) return false;
      move = game_.code(state, children[next.index].move);
      return true;
    };
    if (!sharing_.applies_at(question.ply)) {
      for (const Ranked& next : order) {
        if (succeeds(next)) break;
      }
      return best;
    }
    const auto key_after = [&](const Ranked& next) { return children[next.index].key; };
    const auto found = sharing_.try_moves(question, game_.to_move(state), std::span<Ranked>(order),
                                          key_after, succeeds);
    if (found) move = found->move;
    return found ? found->score : best;
  }

  Children& reuse_list(int ply) {
    lists_.resize(kMaxPly + 1);
    lists_[ply].clear();
    return lists_[ply];
  }

  /// What the table says of a child, if that settles it: an enhanced transposition cutoff.
  std::optional<Score> from_table(const Child& child, Score goal) {
    if (child.shallow) return std::nullopt;
    const auto entry = worker_.table.find(child.key, child.ply);
    Bounds bounds = child.other_view(child.bounds);
    if (!entry || !narrow(bounds, *entry, child.other_view(goal))) return std::nullopt;
    worker_.visit();
    return table_hit(child.other_view(bounds), goal);
  }

  void sort(Order& order, const StateOf<G>& state, const Children& children, Score goal) {
    if (order.size() < 2) return;
    for (std::size_t i = 1; i < order.size(); ++i) insert(order, i);
    if constexpr (HasOrderingDepth<G>) {
      const int depth = game_.ordering_depth(state);
      const std::size_t first = order[0].rank == kFirstRank;
      const int least = order[first].rank - game_.ordering_margin(state);
      const auto contends = [&](std::size_t i) {
        return i < order.size() && order[i].rank >= least;
      };
      if (depth < 0 || !contends(first + 1)) return;
      for (std::size_t i = first; contends(i); ++i) {
        order[i].rank += game_.estimate_hint(estimate(children[order[i].index], depth), goal);
        insert(order, i);
      }
    }
  }

  /// A step of insertion sort.
  static void insert(Order& order, std::size_t i) {
    const Ranked ranked = order[i];
    for (; i > 0 && order[i - 1].rank < ranked.rank; --i) order[i] = order[i - 1];
    order[i] = ranked;
  }

  [[gnu::noinline]] int estimate(const Child& child, int depth) {
    if (!ordering_search_) ordering_search_.emplace(worker_, Knowledge::kAll);
    Line<G> pv;
    const Score score =
        ordering_search_->search(child.state, depth, child.ply, -kInfinity, kInfinity, &pv).score;
    return static_cast<int>(
        std::clamp(child.turn_changed ? -score : score, -kMaxEstimate, kMaxEstimate));
  }

  Score leaf(const Child& child, Score goal) {
    if constexpr (HasLookup<G>) worker_.counts.lookups += child.looked_up;
    return worker_.leaf(verdict(child.bounds, goal));
  }

  Score table_hit(Bounds bounds, Score goal) {
    ++worker_.counts.table_hits;
    return verdict(bounds, goal);
  }

  /// Adds what `entry` knows to `bounds`, and tells whether they now settle the question.
  static bool narrow(Bounds& bounds, const Entry& entry, Score goal) {
    if (entry.is_lower()) bounds.lower = std::clamp(entry.score, bounds.lower, bounds.upper);
    if (entry.is_upper()) bounds.upper = std::clamp(entry.score, bounds.lower, bounds.upper);
    return settles(bounds, goal);
  }

  static bool settles(Bounds bounds, Score goal) {
    return bounds.lower >= goal || bounds.upper < goal;
  }
  static Score verdict(Bounds bounds, Score goal) {
    return bounds.lower >= goal ? bounds.lower : bounds.upper;
  }

  Worker<G>& worker_;
  const G& game_;
  Sharing<G> sharing_;
  ShallowTableOf<G> shallow_table_;
  std::vector<Children> lists_;
  std::optional<FullWidth<G>> ordering_search_;
};

}  // namespace bestmove
