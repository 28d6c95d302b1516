// Connect Four as the book's solver sees it, and the positions that the book holds.
#pragma once

#include <unordered_set>
#include <vector>

#include "games/connect4/connect4.hpp"
#include "search/solver/prover.hpp"

namespace bestmove::training {

using Standard = connect4::ConnectFour<connect4::StandardBoard>;
using State = Standard::State;

/// Every position of up to this many stones is in the book.
inline constexpr int kBookStones = 8;

/// The unfinished positions with 0, 1, 2... stones, mirror images once. Siblings are neighbours, so
/// that they meet each other's proofs in the table.
inline std::vector<std::vector<State>> layers(int most_stones) {
  const Standard game{};
  std::vector<std::vector<State>> all{{game.start()}};
  std::unordered_set<std::uint64_t> seen;
  while (std::ssize(all) <= most_stones) {
    std::vector<State> next;
    for (const State& state : all.back()) {
      Standard::Moves moves;
      game.moves(state, moves);
      for (const auto move : moves) {
        const State child = game.play(state, move);
        if (!game.outcome(child) && seen.insert(game.key(child)).second) next.push_back(child);
      }
    }
    all.push_back(std::move(next));
  }
  return all;
}

/// A prover with a table of its own, which takes any position as its root.
template <Game G>
class StandingProver {
 public:
  StandingProver(const G& game, std::size_t table_bytes)
      : lease_(table_bytes),
        worker_(Root<G>{game, start_, {}, {}}, {}, {lease_, Limits::kAnyNodes}),
        prover_(worker_, nullptr) {}

  /// A lower bound at or above `goal`, or an upper one below it.
  Score probe(const State& state, Score goal) { return prover_.probe(as_root(state, goal), goal); }

  /// What the table holds for a position.
  std::optional<Entry> entry(const State& state) {
    return worker_.table.find(as_root(state, kDraw).key, 0);
  }

  std::uint64_t nodes() const { return worker_.counts.nodes; }

 private:
  ProofChild<G> as_root(const State& state, Score goal) {
    ProofChild<G> root{};
    root.state = state;
    root.assess(worker_, state, goal);
    return root;
  }

  const State start_{};
  TableLease lease_;
  Worker<G> worker_;
  Prover<G> prover_;
};

/// Hands late positions to a second prover, whose table fits the processor's cache. The first one's
/// large table then holds only the early positions, whose proofs are costly and often needed again.
class Opening : public Standard {
 public:
  explicit Opening(StandingProver<Standard>& late) : late_(late) {}

  bool is_shallow(const State& state, Score goal) const {
    return state.stones >= kLateStones || Standard::is_shallow(state, goal);
  }

  Score solve_shallow(const State& state, Score goal, Counts& counts) const {
    const std::uint64_t before = late_.nodes();
    const Score score = late_.probe(state, goal);
    counts.nodes += late_.nodes() - before;
    return score;
  }

 private:
  static constexpr int kLateStones = 20;

  StandingProver<Standard>& late_;
};

}  // namespace bestmove::training
