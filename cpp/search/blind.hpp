// The engine for a game with no estimate. Playouts put the moves in order, and alpha-beta takes the
// first that it cannot fault, unless it finds a win.
//
// With every estimate 0, a score above 0 is a true lower bound, and one below 0 a true upper bound.
// Only where alpha-beta finds an unproven 0 does the playouts' mean stand in.
#pragma once

#include <algorithm>

#include "search/deepening.hpp"
#include "search/playouts.hpp"

namespace bestmove {

template <Game G>
class BlindSearch {
 public:
  /// It goes on from `start`, in which `wanted` moves have been searched to some depth.
  BlindSearch(const Root<G>& root, Worker<G>& worker, std::size_t wanted, std::uint64_t seed,
              Result<G> start)
      : worker_(worker),
        wanted_(wanted),
        result_(std::move(start)),
        deepening_(root, worker, Knowledge::kDeeper, wanted, result_),
        playouts_(root, worker, seed) {}

  int depth() const { return result_.depth; }
  bool solved() const { return result_.solved == wanted_; }

  /// The nodes that alpha-beta may take next, so that it has its share of them all.
  std::uint64_t nodes_owed() const {
    const std::uint64_t share = playout_nodes_ / kPlayoutsToOne;
    return share - std::min(share, worker_.counts.nodes - playout_nodes_);
  }

  /// Searches ever deeper. What is finished when it runs out of budget stands.
  void deepen(int last, const std::function<void()>& after_each) {
    while (!solved() && result_.depth < last) {
      deepening_.search_full_width(result_.depth + 1);
      if (after_each) after_each();
    }
  }

  /// Runs an eighth as many playouts again, and has alpha-beta check their choice.
  void play_out() {
    const std::uint64_t before = worker_.counts.nodes;
    playouts_.run(before + std::max<std::uint64_t>(before / 8, kLeastSlice));
    playout_nodes_ += worker_.counts.nodes - before;
    const Result<G> checked = result_;
    sort_by(result_.unsolved(), [&](const RootMove<G>& each) {
      const auto& edge = playouts_.edge_of(each.move);
      return static_cast<Score>(edge.visits) + edge.decided * (Score{1} << 40);
    });
    try {
      deepening_.search_full_width(result_.depth);
    } catch (const OutOfBudget&) {
      result_ = checked;
      throw;
    }
    for (const RootMove<G>& move : result_.moves) {
      const bool is_refuted = move.score < std::min<Score>(result_.moves.front().score, 0);
      if (is_refuted && move.score != -kInfinity) playouts_.rule_out(move.move);
    }
  }

  /// Alpha-beta's moves and proofs, with the playouts' values, which never rise down the list.
  Result<G> result() const {
    Result<G> result = result_;
    const auto valued = std::span(result.moves).first(result.valued);
    const auto first_loss = std::ranges::find_if(valued, [](auto& m) { return m.score < 0; });
    const Score floor = first_loss == valued.end() ? -kInfinity : first_loss->score;
    for (std::size_t i = result.solved; i < valued.size(); ++i) {
      RootMove<G>& move = valued[i];
      if (move.exact() || is_decisive(move.score)) continue;
      move.chance = move.score > 0 ? 1 : move.score < 0 ? 0 : playouts_.chance(move.move);
      if (move.score != 0) continue;
      move.draw_chance = playouts_.draw_chance(move.move);
      move.pv = playouts_.line_after(move.move);
      move.score = std::max(real_score(playouts_.value(move.move)), floor);
      if (i == 0 || move.score <= valued[i - 1].score) continue;
      move.score = valued[i - 1].score;
      move.chance = std::min(*move.chance, valued[i - 1].chance.value_or(0.5));
    }
    return result;
  }

 private:
  static constexpr std::uint64_t kPlayoutsToOne = 3;
  static constexpr std::uint64_t kLeastSlice = 200;

  Worker<G>& worker_;
  const std::size_t wanted_;
  Result<G> result_;
  Deepening<G> deepening_;
  Playouts<G> playouts_;
  std::uint64_t playout_nodes_ = 0;
};

}  // namespace bestmove
