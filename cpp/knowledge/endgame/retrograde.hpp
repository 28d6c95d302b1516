// Retrograde analysis: from the mates backwards, one ply at a time. A position is won if a move
// leads to a lost one, and lost once all its moves lead to won ones. What is left is drawn.
//
// The moves are found forwards and then turned round in memory, so a game need not know how to take
// one back, and its symmetries need no care.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <stdexcept>

#include "game/endgames.hpp"
#include "game/rules.hpp"
#include "knowledge/endgame/distance.hpp"

namespace bestmove::endgame {

/// Unpacked tables.
using Solved = std::map<Material, Codes>;

/// Called now and then with the share of a table that is done. It may throw.
using Pulse = std::function<void(double)>;

inline constexpr const char* kTooLong = "A win is too long for an endgame table.";

/// Solves one material together with its reverse, since moves lead from each to the other.
template <HasEndgames G>
class Retrograde {
 public:
  /// `solved` must hold every material that an exit leads to. An exit is a move to another material
  /// or, by the distance to a reset, any reset.
  Retrograde(const G& game, Material material, Metric metric, Solved& solved, const Pulse& pulse)
      : game_(game), material_(material), metric_(metric), solved_(solved), pulse_(pulse) {}

  /// Puts both into `solved`, and returns the materials that exits lead to.
  std::set<Material> run() && {
    find_moves();
    turn_moves_round();
    for (int code = 1; code < kUnused; ++code) {
      pulse_(kForwardShare + (1 - kForwardShare) * code / kUnused);
      for (auto at = codes_.begin(); (at = std::find(at, codes_.end(), code)) != codes_.end();) {
        tell_parents(static_cast<Node>(at++ - codes_.begin()));
      }
    }
    solved_[reversed(material_)].assign(codes_.begin() + first_size_, codes_.end());
    solved_[material_].assign(codes_.begin(), codes_.begin() + first_size_);
    return std::move(exit_materials_);
  }

 private:
  using Index = typename G::Endgames;
  /// An index of the material or, after all those, of its reverse.
  using Node = std::uint32_t;

  static constexpr double kForwardShare = 0.7;

  void find_moves() {
    for (Node node = 0; node < size_; ++node) {
      if (node % (1 << 16) == 0) pulse_(kForwardShare * node / size_);
      const auto state = node < first_size_
                             ? Index::state_at(material_, node)
                             : Index::state_at(reversed(material_), node - first_size_);
      if (!state) {
        codes_[node] = kUnused;
      } else if (const auto score = final_score(game_, *state, 0)) {
        codes_[node] = code_of(metric_, *score);
      } else {
        expand(node, *state);
      }
    }
  }

  /// Notes the moves that stay in these tables, and takes the best of the exits.
  void expand(Node node, const StateOf<G>& state) {
    MovesOf<G> moves;
    game_.moves(state, moves);
    Score exit = -kInfinity;
    for (const auto& move : moves) {
      const StateOf<G> child = game_.play(state, move);
      if (const auto outcome = game_.outcome(child)) {
        exit = std::max(exit, before_move(*outcome));
        continue;
      }
      const auto [material, index] = *Index::place(child);
      if (metric_ == kToEnd ? material == material_ || material == reversed(material_)
                            : game_.reversible_plies(child) > 0) {
        children_.push_back(material == material_ ? index : first_size_ + index);
        ++open_moves_[node];
      } else {
        const Score score = score_of(metric_, solved_.at(material)[index]);
        exit = std::max(exit, before_move(game_, metric_, child, score));
        exit_materials_.insert(material);
      }
    }
    exits_[node] = code_of(metric_, std::max(exit, kLoss));
    if (is_win(exit) || open_moves_[node] == 0) codes_[node] = exits_[node];
  }

  void turn_moves_round() {
    for (const Node child : children_) ++first_parent_[child];
    std::partial_sum(first_parent_.begin(), first_parent_.end(), first_parent_.begin());
    parents_.resize(children_.size());
    for (Node node = 0; node < size_; ++node) {
      for (int i = 0; i < open_moves_[node]; ++i, children_.pop_front()) {
        parents_[--first_parent_[children_.front()]] = node;
      }
    }
  }

  void tell_parents(Node node) {
    const Score score = score_of(metric_, codes_[node]);
    if (metric_ == kToReset && distance(score) == game_.draw_plies) return;
    const Code further = code_of(metric_, before_move(score));
    if (further == kUnused) throw std::length_error(kTooLong);
    for (auto i = first_parent_[node]; i < first_parent_[node + 1]; ++i) {
      const Node parent = parents_[i];
      Code& code = codes_[parent];
      if (is_loss(score)) {
        code = code == kDrawn ? further : std::min(code, further);
      } else if (--open_moves_[parent] == 0 && is_loss(score_of(metric_, exits_[parent]))) {
        code = std::max(further, exits_[parent]);
      }
    }
  }

  const G& game_;
  const Material material_;
  const Metric metric_;
  Solved& solved_;
  const Pulse& pulse_;
  const Node first_size_ = Index::size(material_);
  const Node size_ =
      first_size_ + (reversed(material_) == material_ ? 0 : Index::size(reversed(material_)));

  Codes codes_ = Codes(size_, kDrawn);  // a win may still be shortened, until its turn comes
  Codes exits_ = Codes(size_);          // the best exit
  std::vector<std::uint8_t> open_moves_ = std::vector<std::uint8_t>(size_);  // not known to lose
  std::set<Material> exit_materials_;
  std::deque<Node> children_;
  std::vector<Node> parents_;
  std::vector<std::uint32_t> first_parent_ = std::vector<std::uint32_t>(size_ + 1);
};

}  // namespace bestmove::endgame
