// The null-window search behind exact solving. It has no depth limit and no estimates: it answers
// "does the score reach this goal?", and a goal of a win within n plies ends every line by ply n.
#pragma once

#include <algorithm>
#include <bit>

#include "search/full_width.hpp"
#include "search/team.hpp"

namespace bestmove {

template <Game G>
class Prover {
 public:
  /// `busy` is null for a lone thread.
  Prover(Worker<G>& worker, BusyPositions* busy)
      : worker_(worker), game_(worker.game), busy_(busy) {}

  /// A move and the state that it leads to. `bounds` are for the player who made the move.
  struct Child {
    StateOf<G> state;
    MoveOf<G> move;
    bool passes;
    Bounds bounds;
    std::uint64_t key;
  };

  /// Plays `move` at `ply`, and finds what the rules alone say of it.
  Child make_child(const StateOf<G>& state, MoveOf<G> move, int ply, Score goal) {
    Child child;
    fill(child, state, move, ply, goal);
    return child;
  }

  /// The score of a move made at `ply`: a lower bound at or above `goal`, or an upper one below it.
  Score probe(const Child& child, int ply, Score goal) {
    worker_.visit();
    if (settles(child.bounds, goal)) return worker_.leaf(verdict(child.bounds, goal));
    const Score score =
        search(child.state, child.key, ply + 1, turned(child, goal), turned(child, child.bounds));
    return child.passes ? -score : score;
  }

  /// Higher for moves that are likelier to reach a goal with little work.
  int rank(const StateOf<G>& state, const Child& child, int ply) {
    return hint(state, child) + look_ahead(state, child, ply);
  }

  /// The code of the move that last reached a goal from this child's state.
  int table_move(const Child& child, int ply) const {
    const auto entry = worker_.table.find(child.key, ply + 1);
    return entry ? entry->move : kNoMove;
  }

 private:
  /// Where a node's children would crowd the stack, each ply reuses a list on the heap.
  static constexpr bool kOnHeap = G::max_moves == kAnyNumber || sizeof(Child) * G::max_moves > 8192;
  using Children = List<Child, kOnHeap ? kAnyNumber : G::max_moves>;
  struct Ranked {
    int rank;
    int index;
  };
  using Order = List<Ranked, G::max_moves>;

  /// Arbitrary, so that no game's own hashing uses it, and with its top bit set.
  static constexpr std::uint64_t kProofMark = 0xc6f1'58a3'7d04'b92e;

  /// Threads share out the moves of nodes this near the root.
  static constexpr int kSharedPlies = 20;

  /// In place, since copying a struct that was just written field by field stalls the processor.
  [[gnu::always_inline]] void fill(Child& child, const StateOf<G>& state, MoveOf<G> move, int ply,
                                   Score goal) {
    child.state = game_.play(state, move);
    child.move = move;
    child.passes = turn_passes(game_, state, child.state);
    child.key = key_of(child.state, ply + 1, goal);
    worker_.table.prefetch(child.key);
    if (const auto score = worker_.ending(child.state, ply + 1, Repeats::kInHistory)) {
      child.bounds = turned(child, Bounds{*score, *score});
    } else {
      child.bounds = turned(child, known_bounds(game_, child.state, ply + 1, turned(child, goal)));
    }
  }

  /// As probe(), for the mover of a state whose `bounds` leave the question open.
  Score search(const StateOf<G>& state, std::uint64_t key, int ply, Score goal, Bounds bounds) {
    if constexpr (HasSolveShallow<G>) {
      const auto score = game_.solve_shallow(state, seen_from_node(goal, ply), worker_.counts);
      if (score) return seen_from_root(*score, ply);
    }
    const auto entry = worker_.table.find(key, ply);
    if (entry && narrow(bounds, *entry, goal)) return table_hit(bounds, goal);

    const auto nodes_before = worker_.counts.nodes;
    int move = entry ? entry->move : kNoMove;
    const Score score =
        std::clamp(best_move(state, key, ply, goal, move), bounds.lower, bounds.upper);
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
  /// code to try first, and becomes that of a move that reaches the goal.
  Score best_move(const StateOf<G>& state, std::uint64_t key, int ply, Score goal, int& move) {
    MovesOf<G> moves;
    useful_moves(game_, state, moves);
    Score best = -kInfinity;
    std::size_t untried = moves.size();
    const auto reaches_goal = [&](const Child& child, Score score) {
      --untried;
      best = std::max(best, score);
      if (score < goal) return false;
      worker_.counts.cutoffs += untried > 0;
      move = game_.code(state, child.move);
      return true;
    };

    Children on_stack;
    Children& children = kOnHeap ? reuse_list(ply) : on_stack;
    for (const auto& candidate : moves) {
      Child& child = children.emplace_back();
      fill(child, state, candidate, ply, goal);
      if (!settles(child.bounds, goal)) continue;
      worker_.visit();
      if (reaches_goal(child, worker_.leaf(verdict(child.bounds, goal)))) return best;
      children.pop_back();
    }

    // The hints come first, which gives the table's lines time to arrive.
    Order order;
    for (int i = 0; i < std::ssize(children); ++i) {
      const bool first = game_.code(state, children[i].move) == move;
      order.push_back({first ? kFirstRank : hint(state, children[i]), i});
    }
    for (std::size_t i = 0; i < order.size();) {
      const Child& child = children[order[i].index];
      if (const auto score = look_up(child, ply, goal)) {
        if (reaches_goal(child, *score)) return best;
        order[i] = order.back();
        order.pop_back();
      } else {
        ++i;
      }
    }

    sort(order, state, children, ply);
    const bool shared = busy_ && ply < kSharedPlies;
    for (std::size_t i = 0; i < order.size(); ++i) {
      if (shared && i > 0) {
        if (const auto score = found_by_another(key, ply, goal, move)) return *score;
        take_idle_first(order, i, children);
      }
      const Child& child = children[order[i].index];
      if (shared) busy_->add(child.key);
      const Score score = probe(child, ply, goal);
      if (shared) busy_->remove(child.key);
      if (reaches_goal(child, score)) break;
    }
    return best;
  }

  Children& reuse_list(int ply) {
    lists_.resize(kMaxPly + 1);
    lists_[ply].clear();
    return lists_[ply];
  }

  /// What the table says of a child, if that settles it: an enhanced transposition cutoff.
  std::optional<Score> look_up(const Child& child, int ply, Score goal) {
    const auto entry = worker_.table.find(child.key, ply + 1);
    Bounds bounds = turned(child, child.bounds);
    if (!entry || !narrow(bounds, *entry, turned(child, goal))) return std::nullopt;
    worker_.visit();
    return table_hit(turned(child, bounds), goal);
  }

  void sort(Order& order, const StateOf<G>& state, const Children& children, int ply) {
    if (order.size() < 2) return;
    for (std::size_t i = 0; i < order.size(); ++i) {
      Ranked ranked = order[i];
      if (ranked.rank != kFirstRank) ranked.rank += look_ahead(state, children[ranked.index], ply);
      std::size_t j = i;
      for (; j > 0 && order[j - 1].rank < ranked.rank; --j) order[j] = order[j - 1];
      order[j] = ranked;
    }
  }

  std::optional<Score> found_by_another(std::uint64_t key, int ply, Score goal, int& move) {
    const auto entry = worker_.table.find(key, ply);
    if (!entry || !entry->cuts(goal - 1, goal)) return std::nullopt;
    move = entry->move;
    return entry->score;
  }

  void take_idle_first(Order& order, std::size_t from, const Children& children) {
    const auto idle = std::find_if(order.begin() + from, order.end(), [&](const Ranked& ranked) {
      return !busy_->contains(children[ranked.index].key);
    });
    if (idle != order.end()) std::rotate(order.begin() + from, idle, idle + 1);
  }

  int hint(const StateOf<G>& state, const Child& child) const {
    if constexpr (HasChildHint<G>) return game_.child_hint(state, child.move, child.state);
    return hint_for(game_, state, child.move);
  }

  /// The move's score by a shallow search, where the game asks for one.
  int look_ahead(const StateOf<G>& state, const Child& child, int ply) {
    if constexpr (HasOrderingDepth<G>) {
      if (const int depth = game_.ordering_depth(state); depth >= 0) {
        if (!ordering_search_) ordering_search_.emplace(worker_, Knowledge::kAll);
        Line<G> pv;
        const Score score =
            ordering_search_->search(child.state, depth, ply + 1, -kInfinity, kInfinity, &pv).score;
        return static_cast<int>(
            std::clamp(child.passes ? -score : score, -kMaxEstimate, kMaxEstimate));
      }
    }
    return 0;
  }

  /// Proofs have keys of their own: the top bit sets them apart from every estimate with a shorter
  /// key. Where the move-count draw is within
  /// reach, the count is part of the position.
  std::uint64_t key_of(const StateOf<G>& state, int ply, Score goal) const {
    const std::uint64_t key = game_.key(state) ^ kProofMark;
    if constexpr (HasRepetition<G>) {
      const int reversible = game_.reversible_plies(state);
      if (reversible + distance(goal) + 1 - ply >= G::draw_plies) return key ^ mix(reversible + 1);
    }
    return key;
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

  // Between the view of the player who made a move and that of the next to move, either way.
  static Score turned(const Child& child, Score goal) { return child.passes ? 1 - goal : goal; }
  static Bounds turned(const Child& child, Bounds bounds) {
    return child.passes ? Bounds{-bounds.upper, -bounds.lower} : bounds;
  }

  Worker<G>& worker_;
  const G& game_;
  BusyPositions* busy_;
  std::vector<Children> lists_;
  std::optional<FullWidth<G>> ordering_search_;
};

}  // namespace bestmove
