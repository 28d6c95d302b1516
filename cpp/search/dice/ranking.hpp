// The root's moves in a game with dice, best first, each searched to a depth of its own.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "search/dice/star2.hpp"

namespace bestmove::dice {

template <HasChance G>
class Ranking {
 public:
  struct Candidate {
    MoveOf<G> move;
    double favour = 0;
    int depth = 0;
    Range range = {{Floor{-kUnbounded, true}, Floor{-kUnbounded, true}}};
    std::vector<MoveOf<G>> pv = {};
  };

  /// The best `wanted` moves need values.
  Ranking(const Root<G>& root, Star2<G>& search, std::size_t wanted)
      : root_(root), search_(search), wanted_(wanted), mover_(root.game.to_move(root.state)) {
    moves_.reserve(root.moves.size());
    for (const auto& move : root.moves) moves_.push_back({move});
    for (std::size_t i = 0; i < root.favours.size(); ++i) moves_[i].favour = root.favours[i];
  }

  const std::vector<Candidate>& moves() const { return moves_; }
  double value(const Candidate& move) const { return move.range[mover_].value; }
  bool is_certain(const Candidate& move) const {
    return move.range.is_solved() && std::abs(value(move)) >= root_.game.max_value;
  }

  /// The nearest to a `guess` that a move may be worth, by what has been proven of it.
  double within_proofs(const Candidate& move, double guess) const {
    const Floor own = move.range[mover_], other = move.range[1 - mover_];
    if (own.proven) guess = std::max(guess, own.value);
    return other.proven ? std::min(guess, -other.value) : guess;
  }

  /// Searches every move. All but the wanted need only be shown to be no better.
  void search_all(int depth, const std::function<void()>& between_moves) {
    rank(moves_.size(), depth == 1 ? moves_.size() : wanted_, depth, between_moves);
  }

  /// Searches the best few moves to `depth`, four times as many to one depth less, and so on. The
  /// shallower passes come first, and choose the moves for the deeper. Moves that tie stay
  /// together.
  void search_best(int depth, const std::function<void()>& between_moves) {
    for (int pass = 2; pass <= depth; ++pass) {
      const std::size_t width = std::max(kDeepest, wanted_) << std::min(2 * (depth - pass), 30);
      std::size_t count = std::min(width, moves_.size());
      while (count < moves_.size() && value(moves_[count]) == value(moves_[count - 1])) ++count;
      rank(count, count, pass, between_moves);
    }
    const Candidate& last = moves_[wanted_ - 1];
    if (is_certain(last) && value(last) < 0) search_all(depth, between_moves);
  }

  /// How many of the wanted moves are proven to have both their value and their rank.
  std::size_t solved() const {
    std::size_t proven = 0;
    while (proven < wanted_ && moves_[proven].range.is_solved()) ++proven;
    std::size_t solved = proven;
    double highest = -kUnbounded;  // that any later move may be worth
    for (std::size_t i = proven ? moves_.size() : 0; i-- > 0;) {
      if (i < proven && value(moves_[i]) < std::min(highest, root_.game.max_value)) solved = i;
      const Floor other = moves_[i].range[1 - mover_];
      highest = other.proven ? std::max(highest, -other.value) : kUnbounded;
    }
    return solved;
  }

 private:
  static constexpr std::size_t kDeepest = 6;

  /// Brings the best `places` of the first `count` moves to the front, in order. Moves that have
  /// been searched deeper stay ahead. It may be left at any point, and run again.
  void rank(std::size_t count, std::size_t places, int depth,
            const std::function<void()>& between_moves) {
    for (std::size_t i = 0; i < count; ++i) {
      if (i >= wanted_ && standing(moves_[wanted_ - 1]) == kUnbounded) return;
      Candidate& move = moves_[i];
      const double bar = i < places ? -kUnbounded : standing(moves_[places - 1]) - move.favour;
      Goals goals = kNoGoals;
      goals[1 - mover_] = -bar;
      if (!move.range.is_solved() && !(move.depth >= depth && move.range.answers(goals))) {
        if (i > 0) between_moves();
        std::vector<MoveOf<G>> pv;
        move.range = search_.search(root_.state, move.move, depth - 1, 0, goals, &pv);
        move.pv = std::move(pv);
        move.depth = depth;
      }
      if (move.range.is_solved()) {
        move.depth = std::max(move.depth, depth);
        move.favour = 0;  // or it could pass a move that is proven better
      }
      if (!move.range.is_exact()) continue;
      const auto here = moves_.begin() + i, end = moves_.begin() + std::min(i, places);
      const auto place = std::find_if(moves_.begin(), end, [&](const Candidate& other) {
        return other.depth <= move.depth && standing(other) < standing(move);
      });
      if (place != end) std::rotate(place, here, here + 1);
    }
  }

  double standing(const Candidate& move) const {
    return value(move) >= root_.game.max_value ? kUnbounded : value(move) + move.favour;
  }

  const Root<G>& root_;
  Star2<G>& search_;
  const std::size_t wanted_;
  const int mover_;
  std::vector<Candidate> moves_;
};

}  // namespace bestmove::dice
