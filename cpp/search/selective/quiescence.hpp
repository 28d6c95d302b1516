// Quiescence search, past the depth limit: the mover may stand pat on the estimate or try a noisy
// move, and must answer when forced.
#pragma once

#include "search/selective/move_picker.hpp"
#include "search/selective/node.hpp"

namespace bestmove {

template <Game G>
class Quiescence {
 public:
  using Node = SelectiveNode<G>;

  explicit Quiescence(NodeVisitor<G>& visitor) : visitor_(visitor), game_(visitor.game) {}

  Score search(Node& node) {
    if (visitor_.settles(node, is_forced(game_, node.state))) return node.best;
    if (!node.forced) {
      // Standing pat would hide a stalemate. Looking for one is too slow except in a full window,
      // which every line meets before it is believed.
      if (HasStuck<G> && node.pv && count_moves(game_, node.state) == 0)
        return visitor_.stuck(node);
      node.best = visitor_.worker.leaf(node.informed_estimate());
      if (node.best >= node.beta) return node.best;
    }
    if (node.forced || follows_noisy_moves(node)) try_moves(node);
    return node.best == -kInfinity ? visitor_.stuck(node) : visitor_.close(node);
  }

 private:
  /// This far past the limit only one move is followed, or a board full of captures has no end.
  static constexpr int kWidePlies = 8;

  /// A user's game may offer few moves for ever, so there the search ends at kWidePlies.
  bool follows_noisy_moves(const Node& node) const {
    if (!HasRealScores<G>) return HasNoisyMoves<G>;
    return game_.selectivity.quiescence_moves > 0 && node.depth > -kWidePlies;
  }

  void try_moves(Node& node) {
    MovePicker<G> picker(game_, node.state, visitor_.history, node.ply, node.known.move,
                         node.forced ? Pick::kAll : Pick::kNoisy);
    if (node.forced) visitor_.history.note_threats(node.state, node.ply);
    const int most_moves = game_.selectivity.quiescence_moves;
    while (const auto move = picker.next()) {
      if (most_moves > 0 && node.may_skip_moves()) {
        if (node.depth <= -kWidePlies && node.moves_seen > 0) return;
        // A forced node tries every answer: the first few may all lose material.
        if (!node.forced && node.moves_seen >= most_moves) return;
        if (falls_short(node, *move)) continue;
      }
      Line<G> rest;
      if (visitor_.record(node, *move, try_move(node, *move, rest), rest)) {
        visitor_.worker.counts.cutoffs += picker.has_more(node.moves_seen);
        return;
      }
    }
  }

  /// Delta pruning: whether a move gains too little to reach alpha. If so, the node's score
  /// is raised to the most that the move could have given.
  bool falls_short(Node& node, MoveOf<G> move) const {
    if (node.forced || is_decisive(node.alpha)) return false;
    const Score hope = node.estimate + 4 * game_.selectivity.futility;
    if (hope > node.alpha || may_gain(game_, node.state, move, 1 + node.alpha - hope)) return false;
    node.best = std::max(node.best, hope);
    return true;
  }

  Score try_move(Node& node, MoveOf<G> move, Line<G>& rest) {
    const StateOf<G> state = visitor_.play(node, move);
    visitor_.history.enter(node.state, move, node.ply);
    ++node.moves_seen;
    return for_child(turn_changes(game_, node.state, state), node.floor(), node.beta,
                     [&](Score alpha, Score beta) {
                       Node child{state, node.depth - 1, node.ply + 1,
                                  alpha, beta,           node.pv ? &rest : nullptr};
                       return search(child);
                     });
  }

  NodeVisitor<G>& visitor_;
  const G& game_;
};

}  // namespace bestmove
