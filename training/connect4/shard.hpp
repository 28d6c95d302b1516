// Solves a run of neighbouring positions on one thread, from empty tables. So what it finds depends
// on neither the number of cores nor where the work was interrupted.
#pragma once

#include <map>
#include <span>
#include <unordered_set>

#include "connect4/opening.hpp"

namespace bestmove::training {

/// Something proven of a position.
struct Fact {
  std::uint64_t key;
  Bounds bounds;
  int work;  // the proof took about 2^work nodes
};

/// As `work`: the book must hold this fact, whatever it cost.
inline constexpr int kEssential = 99;

class Shard {
 public:
  /// The exact score of each position and of its best move, and the costly proofs on the way.
  std::vector<Fact> solve(std::span<const State> positions) {
    // All outcomes come first, since probes for a distance replace their entries in the table.
    std::vector<Bounds> known;
    for (const State& state : positions) known.push_back(find_outcome(state));
    std::vector<Fact> facts;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Score score = find_distance(positions[i], known[i]);
      facts.push_back({game_.key(positions[i]), {score, score}, kEssential});
      const Score reply = -seen_from_node(score, 1);
      facts.push_back({game_.key(best_child(positions[i], reply)), {reply, reply}, kEssential});
    }
    for (const auto& [_, fact] : costly_) facts.push_back(fact);
    return facts;
  }

 private:
  static constexpr int kLeastWork = 18;
  static constexpr int kCheapHorizon = 15;

  Bounds find_outcome(const State& state) {
    Bounds bounds{-kInfinity, kInfinity};
    for (int horizon = 3; horizon <= kCheapHorizon; horizon += 4) {
      narrow(state, win_in(horizon), bounds);
      if (!is_win(bounds.lower)) narrow(state, loss_in(horizon + 1) + 1, bounds);
      if (is_win(bounds.lower) || is_loss(bounds.upper)) return bounds;
    }
    narrow(state, win_in(game_.moves_left(state)), bounds);
    narrow(state, loss_in(game_.moves_left(state)) + 1, bounds);
    return bounds;
  }

  Score find_distance(const State& state, Bounds bounds) {
    while (bounds.lower < bounds.upper) {
      narrow(state, is_win(bounds.lower) ? bounds.lower + 1 : bounds.upper, bounds);
    }
    return bounds.lower;
  }

  /// The position after a move that leaves the other side no more than `reply`.
  State best_child(const State& state, Score reply) {
    Standard::Moves moves;
    game_.safe_moves(state, moves);
    const auto entry = early_.entry(state);
    for (auto& move : moves) {
      if (entry && game_.code(state, move) == entry->move) std::swap(move, moves[0]);
    }
    for (const auto move : std::span(moves).first(moves.size() - 1)) {
      const State child = game_.play(state, move);
      const Score goal = reply == kDraw ? win_in(game_.moves_left(child)) : reply + 1;
      if (early_.probe(child, goal) < goal) return child;
    }
    return game_.play(state, moves.back());
  }

  void narrow(const State& state, Score goal, Bounds& bounds) {
    if (goal <= bounds.lower || goal > bounds.upper) return;
    const Score score = early_.probe(state, goal);
    (score >= goal ? bounds.lower : bounds.upper) = possible_score(game_, state, score);
    std::unordered_set<std::uint64_t> seen;
    collect(state, seen);
  }

  /// Notes the costly proofs below a position that bear on who wins.
  void collect(const State& state, std::unordered_set<std::uint64_t>& seen) {
    Standard::Moves moves;
    game_.safe_moves(state, moves);
    for (const auto move : moves) {
      State child = game_.play(state, move);
      while (const auto only = game_.only_move(child)) child = game_.play(child, *only);
      if (game_.outcome(child)) continue;
      const auto entry = early_.entry(child);
      if (!entry || entry->depth < kLeastWork || !seen.insert(game_.key(child)).second) continue;
      const Score score = possible_score(game_, child, entry->score);
      const Bounds bounds{entry->is_lower() ? score : -kInfinity,
                          entry->is_upper() ? score : kInfinity};
      if (bounds.lower >= kDraw || bounds.upper <= kDraw) {
        const std::uint64_t key = game_.key(child);
        costly_.try_emplace({key, bounds.lower, bounds.upper}, Fact{key, bounds, entry->depth});
      }
      collect(child, seen);
    }
  }

  const Standard game_{};
  StandingProver<Standard> late_{game_, std::size_t{8} << 20};
  const Opening opening_{late_};
  StandingProver<Opening> early_{opening_, std::size_t{2} << 30};
  std::map<std::tuple<std::uint64_t, Score, Score>, Fact> costly_;
};

}  // namespace bestmove::training
