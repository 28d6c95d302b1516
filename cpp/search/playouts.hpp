// Monte Carlo tree search, for games with no estimate: random playouts, from the leaves of a tree
// that grows towards the moves that have done best (UCT). Nothing here is a proof.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "search/parts/worker.hpp"

namespace bestmove {

template <Game G>
class Playouts {
 public:
  /// A move, and how the playouts through it have ended for the side that made it.
  struct Edge {
    MoveOf<G> move;
    int code;
    bool is_roll = false;
    std::uint32_t first = 0;  // of the edges after it, once they have been added
    std::uint32_t count = 0;
    int decided = 0;  // 1 or -1, once the tree shows that it wins or loses
    double visits = 0;
    double total = 0;  // of the values
    // All moves as first (AMAF): the same for the playouts in which that side made it at any time.
    float any_visits = 0;
    float any_total = 0;
  };

  Playouts(const Root<G>& root, Worker<G>& worker, std::uint64_t seed)
      : root_(root), game_(root.game), worker_(worker), random_(root.random(seed)) {
    add_edges(top_, root.state, root.moves);
    points_.resize(root.moves.size());
    draws_.resize(root.moves.size());
  }

  /// Until the worker has counted so many nodes. Each ply of a playout is one.
  void run(std::uint64_t until) {
    while (worker_.counts.nodes < until) run_one();
  }

  const Edge& edge_of(MoveOf<G> move) const { return edges_[index_of(move)]; }

  /// A root move's mean value, and its mean share of the point. Both count one more drawn game.
  double value(MoveOf<G> move) const { return edge_of(move).total / (edge_of(move).visits + 1); }
  double chance(MoveOf<G> move) const {
    return (points_[index_of(move)] + 0.5) / (edge_of(move).visits + 1);
  }

  /// The share of its playouts that were drawn.
  double draw_chance(MoveOf<G> move) const {
    return draws_[index_of(move)] / std::max(edge_of(move).visits, 1.0);
  }

  /// Spends no more on a root move, while there are others.
  void rule_out(MoveOf<G> move) { edges_[index_of(move)].decided = -1; }

  /// The most visited replies, up to the first roll.
  std::vector<MoveOf<G>> line_after(MoveOf<G> move) const {
    std::vector<MoveOf<G>> line;
    for (const Edge* edge = &edge_of(move); edge->count > 0;) {
      edge = &*std::ranges::max_element(std::span(&edges_[edge->first], edge->count), {},
                                        &Edge::visits);
      if (edge->visits == 0 || edge->is_roll) break;
      line.push_back(edge->move);
    }
    return line;
  }

 private:
  static constexpr std::size_t kMostEdges = 1 << 18;
  static constexpr int kVisitsToExpand = 2;
  static constexpr int kLongestPlayout = 1000;  // and then it is a draw
  static constexpr float kExploration = 0.5;
  static constexpr float kRaveVisits =
      100;  // the most of a move's own playouts that AMAF can outweigh

  struct Step {
    std::uint32_t edge;
    int mover;
  };

  std::size_t index_of(MoveOf<G> move) const {
    return static_cast<std::size_t>(std::ranges::find(root_.moves, move) - root_.moves.begin());
  }

  void run_one() {
    path_.clear();
    ++playout_;
    StateOf<G> state = root_.state;
    const std::optional<Score> ending = descend(state);
    const int last_mover = path_.back().mover;
    if (ending && is_decisive(*ending)) {
      edges_[path_.back().edge].decided = for_side(last_mover, state, *ending) > 0 ? 1 : -1;
    }
    const double value = ending ? for_side(0, state, *ending) : play_out(state);
    back_up(worker_.leaf(value));
  }

  double for_side(int side, const StateOf<G>& state, Score score) const {
    return game_.value(state, game_.to_move(state) == side ? score : -score);
  }

  /// Follows the tree to a leaf. Gives the score, if the game ends there.
  std::optional<Score> descend(StateOf<G>& state) {
    for (Edge* parent = &top_;;) {
      const std::uint32_t index = next_edge(*parent, state);
      path_.push_back({index, game_.to_move(state)});
      worker_.visit_without_table();
      state = game_.play(state, edges_[index].move);
      const int ply = static_cast<int>(path_.size());
      if (const auto score = worker_.ending(state, ply, Repeats::kByRule)) return score;
      if (edges_[index].count == 0) {
        if (edges_[index].visits < kVisitsToExpand || edges_.size() > kMostEdges ||
            ply == kMaxPly) {
          return std::nullopt;
        }
        MovesOf<G> moves;
        game_.moves(state, moves);
        Edge grown = edges_[index];
        add_edges(grown, state, moves);
        edges_[index] = grown;
      }
      parent = &edges_[index];
    }
  }

  /// A player's come in a random order, since the first of equals is chosen.
  void add_edges(Edge& parent, const StateOf<G>& state, const auto& moves) {
    parent.first = static_cast<std::uint32_t>(edges_.size());
    parent.count = static_cast<std::uint32_t>(moves.size());
    for (const auto& move : moves) {
      edges_.push_back({move, game_.code(state, move), is_chance(game_, state)});
      if (&parent == &top_ || edges_.back().is_roll) continue;
      std::swap(edges_.back(), edges_[parent.first + random_.below(edges_.size() - parent.first)]);
    }
  }

  std::uint32_t next_edge(const Edge& parent, const StateOf<G>& state) {
    if constexpr (HasChance<G>) {
      if (state.is_chance) return parent.first + Rolls<G>(game_, state).draw(random_);
    }
    return choose(parent);
  }

  /// UCB1, on a blend of a move's own mean and its AMAF mean that trusts the first ever more
  /// (RAVE).
  std::uint32_t choose(const Edge& parent) const {
    const float reach = kExploration * std::sqrt(std::log(static_cast<float>(parent.visits) + 2));
    const float unit = static_cast<float>(1 / largest_);
    std::uint32_t best = parent.first;
    float highest = -1e9f;
    for (std::uint32_t i = parent.first; i < parent.first + parent.count; ++i) {
      const Edge& edge = edges_[i];
      const auto visits = static_cast<float>(edge.visits);
      const float weight = 1 + kRaveVisits * edge.any_visits / (edge.any_visits + kRaveVisits);
      const float prior = edge.any_total / (edge.any_visits + 1);
      const float mean = (static_cast<float>(edge.total) + weight * prior) / (visits + weight);
      const float bound = mean * unit + reach / std::sqrt(visits + 0.5f) + 100.f * edge.decided;
      if (bound > highest) {
        highest = bound;
        best = i;
      }
    }
    return best;
  }

  /// The value for player 0 after random moves. Of the draw rules, it heeds only the count.
  double play_out(StateOf<G>& state) {
    for (int ply = 0; ply < kLongestPlayout; ++ply) {
      const MoveOf<G> move = random_move(game_, state, random_);
      if (!is_chance(game_, state)) {
        played_in_[2 * game_.code(state, move) + game_.to_move(state)] = playout_;
      }
      worker_.visit_without_table();
      state = game_.play(state, move);
      if (const auto score = final_score(game_, state, 0)) return for_side(0, state, *score);
      if (game_.reversible_plies(state) >= game_.draw_plies) break;
    }
    return 0;
  }

  void back_up(double for_player_0) {
    largest_ = std::max(largest_, std::abs(for_player_0));
    for (std::size_t ply = path_.size(); ply-- > 0;) {
      const auto [index, mover] = path_[ply];
      const double value = mover == 0 ? for_player_0 : -for_player_0;
      Edge& edge = edges_[index];
      Edge& parent = ply == 0 ? top_ : edges_[path_[ply - 1].edge];
      ++edge.visits;
      edge.total += value;
      if (edge.is_roll) continue;
      played_in_[2 * edge.code + mover] = playout_;
      int best = -1;
      for (Edge& sibling : std::span(&edges_[parent.first], parent.count)) {
        const bool was_played = played_in_[2 * sibling.code + mover] == playout_;
        sibling.any_visits += was_played;
        sibling.any_total += was_played ? static_cast<float>(value) : 0;
        best = std::max(best, sibling.decided);
      }
      if (ply > 0 && best != 0) parent.decided = path_[ply - 1].mover == mover ? best : -best;
      if (ply == 0) points_[index] += value > 0 ? 1 : value == 0 ? 0.5 : 0;
      if (ply == 0 && value == 0) ++draws_[index];
    }
    ++top_.visits;
  }

  const Root<G>& root_;
  const G& game_;
  Worker<G>& worker_;
  Random random_;
  Edge top_{};
  std::vector<Edge> edges_;     // first the root's, in its order
  std::vector<double> points_;  // for those
  std::vector<double> draws_;
  std::vector<Step> path_;
  double largest_ = 1e-30;  // the size of the largest value yet, which is the unit of the bounds
  std::uint32_t playout_ = 0;
  /// The last playout in which each move was made, by 2 * code + side.
  std::vector<std::uint32_t> played_in_ = std::vector<std::uint32_t>(2 * G::move_codes);
};

}  // namespace bestmove
