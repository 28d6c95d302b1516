// What one thread of a search carries through its recursion.
#pragma once

#include <cstdint>

#include "common/budget.hpp"
#include "common/counts.hpp"
#include "game/rules.hpp"
#include "knowledge/lookup.hpp"
#include "search/parts/history.hpp"
#include "search/parts/path.hpp"
#include "search/parts/table.hpp"
#include "search/parts/team.hpp"
#include "search/request.hpp"

namespace bestmove {

template <class G>
using TableOf = Table<HasRealScores<G>>;

/// The nodes between two looks at the clock: fewer where a node can mean many large states.
template <Game G>
constexpr std::uint64_t clock_stride() {
  if (HasSlowNodes<G>) return 1;
  if (G::max_moves == kAnyNumber) return 256;
  return std::clamp<std::uint64_t>((1 << 23) / (sizeof(StateOf<G>) * G::max_moves + 1), 4, 512);
}

/// Counts nodes against the limits, and follows the path.
template <Game G>
struct Walker {
  Walker(const Root<G>& root, Limits limits)
      : game(root.game), path(root.history), budget(std::move(limits), clock_stride<G>()) {}

  /// Counts a node, or throws OutOfBudget.
  void visit() {
    budget.check(counts.nodes);
    ++counts.nodes;
  }

  /// Counts the node just visited as a leaf with this score.
  template <class T>
  T leaf(T score) {
    ++counts.leaves;
    return score;
  }

  /// The score of a node below the root where the game is over, or a draw can be claimed.
  std::optional<Score> ending(const StateOf<G>& state, int ply, Repeats repeats) {
    if (const auto score = final_score(game, state, ply)) return *score;
    if (path.enter(game, state, ply, repeats)) return kDraw;
    return std::nullopt;
  }

  const G& game;
  Path<G> path;
  Budget budget;
  Counts counts;
};

/// A Walker with the table that all threads share, and the game's book or endgame tables.
template <Game G>
struct Worker : Walker<G> {
  Worker(const Root<G>& root, Limits limits, TableOf<G> shared, bool may_look_up = false)
      : Walker<G>(root, std::move(limits)),
        table(shared),
        lookup(root.game, may_look_up, root.repeated) {}

  void visit() {
    Walker<G>::visit();
    if (this->counts.nodes >= crowded_at_) [[unlikely]] {
      make_room();
    }
  }

  /// Counts a node that does not crowd the table.
  void visit_without_table() {
    Walker<G>::visit();
    if (crowded_at_ != Limits::kAnyNodes) ++crowded_at_;
  }

  /// True bounds from the book or the endgame tables, for a state at which the game goes on.
  std::optional<Bounds> look_up(const StateOf<G>& state, int ply) {
    if constexpr (HasLookup<G>) {
      if (lookup.may_hold(state)) [[unlikely]] {
        return find_stored(state, ply);
      }
    }
    return std::nullopt;
  }

  TableOf<G> table;
  Lookup<G> lookup;
  Team<G>* team = nullptr;             // null for a lone thread
  KeptHistories* histories = nullptr;  // without them, histories start at zero

 private:
  [[gnu::noinline]] std::optional<Bounds> find_stored(const StateOf<G>& state, int ply) {
    const auto bounds = lookup.find(state, ply);
    // Unpacking a table takes as long as hundreds of nodes.
    if (HasEndgames<G>) this->budget.poll(this->counts.nodes);
    if (!bounds) return std::nullopt;
    return Bounds{seen_from_root(bounds->lower, ply), seen_from_root(bounds->upper, ply)};
  }

  [[gnu::noinline]] void make_room() {
    if (table.can_grow() && crowded_at_ > 0)
      table.grow([&] { this->budget.poll(this->counts.nodes); });
    crowded_at_ = table.can_grow() ? table.crowded_at() : Limits::kAnyNodes;
  }

  std::uint64_t crowded_at_ = 0;
};

}  // namespace bestmove
