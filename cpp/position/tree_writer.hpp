// Writes out the tree that the textbook algorithms search.
#pragma once

#include <optional>
#include <string>

#include "position/move_reader.hpp"
#include "position/position.hpp"
#include "search/parts/worker.hpp"

namespace bestmove {

inline constexpr std::uint64_t kMaxTreeNodes = 20'000;

template <Notation G>
class TreeWriter {
 public:
  TreeWriter(const Root<G>& root, Limits limits)
      : root_(root), game_(root.game), walker_(root, std::move(limits)) {}

  /// Throws an Error that gives the depth that would fit, if this one does not. Given the
  /// root's diagram, it draws every node.
  GameTree write(std::optional<int> depth, const std::optional<Diagram>& drawn) {
    if (!fits(depth.value_or(kMaxPly))) {
      int fitting = 1;
      while (fits(fitting + 1)) ++fitting;
      throw Error("too_large",
                  "This search tree has more than " + std::to_string(kMaxTreeNodes / 1000) +
                      ",000 nodes. A \"depth\" of " + std::to_string(fitting) + " would fit.",
                  "depth");
    }
    GameTree tree = subtree(root_.state, depth.value_or(kMaxPly), 0, drawn);
    tree.diagram = drawn;
    return tree;
  }

 private:
  bool fits(int depth) {
    room_ = kMaxTreeNodes;
    return take_room(root_.state, depth, 0);
  }

  bool take_room(const StateOf<G>& state, int depth, int ply) {
    if (room_-- == 0) return false;
    if (ending(state, ply) || depth == 0) return true;
    return ply < kLongestLine<G> &&
           std::ranges::all_of(
               moves_of(state, ply),
               [&](const auto& move) {
                 return take_room(game_.play(state, move), depth_after(game_, state, depth),
                                  ply + 1);
               });
  }

  GameTree subtree(const StateOf<G>& state, int depth, int ply,
                   const std::optional<Diagram>& drawn) {
    GameTree node{{}, game_.write_position(state), !turn_changes(game_, root_.state, state)};
    if (const auto final = ending(state, ply); final || depth == 0) {
      const Score score = final ? *final : game_.plain_estimate(state);
      node.value = game_.value(root_.state, node.is_max ? score : -score);
      return node;
    }
    for (const auto& move : moves_of(state, ply)) {
      const StateOf<G> next = game_.play(state, move);
      const auto next_drawn = drawn ? diagram_of(game_, next) : std::nullopt;
      GameTree& child = node.children.emplace_back(
          subtree(next, depth_after(game_, state, depth), ply + 1, next_drawn));
      child.move = game_.write_move(state, move);
      if (!next_drawn) continue;
      child.diagram = next_drawn->changes_by(child.move, *drawn);
      child.diagram->last_move_text = move_text(game_, state, move);
    }
    if constexpr (HasChance<G>) {
      if ((node.is_chance = state.is_chance)) {
        const Rolls<G> rolls(game_, state);
        for (std::size_t i = 0; i < rolls.size(); ++i) {
          node.children[i].probability = rolls.probabilities[i];
        }
      }
    }
    return node;
  }

  /// A draw that can be claimed does not end the game at the root.
  std::optional<Score> ending(const StateOf<G>& state, int ply) {
    walker_.visit();
    return ply == 0 ? final_score(game_, state, 0) : walker_.ending(state, ply, Repeats::kByRule);
  }

  std::vector<MoveOf<G>> moves_of(const StateOf<G>& state, int ply) const {
    return ply == 0 ? root_.moves : legal_moves_of(game_, state);
  }

  const Root<G>& root_;
  const G& game_;
  Walker<G> walker_;
  std::uint64_t room_ = 0;
};

}  // namespace bestmove
