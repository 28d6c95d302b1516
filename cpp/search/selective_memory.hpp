// What one thread of a selective search learns as it goes: which moves tend to cause cuts, and
// where the estimate tends to be wrong.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "common/hash.hpp"
#include "search/rules.hpp"
#include "search/selectivity.hpp"
#include "search/table.hpp"

namespace bestmove {

/// A running opinion within +-kMaxHistory, which moves ever more slowly as it nears either end.
class Opinion {
 public:
  operator int() const { return value_; }

  void nudge(int bonus) {
    value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / kMaxHistory);
  }

 private:
  std::int16_t value_ = 0;
};

/// Opinions that start at zero. Their memory passes from one search on a thread to the next, since
/// fresh pages would cost a small search more than its nodes do.
template <class Owner, std::size_t Size>
class Opinions {
 public:
  Opinions() : items_(std::move(spare())) {
    items_.resize(Size);
    std::memset(static_cast<void*>(items_.data()), 0, Size * sizeof(Opinion));
  }
  Opinions(const Opinions&) = delete;
  ~Opinions() { spare() = std::move(items_); }

  Opinion& operator[](std::size_t index) { return items_[index]; }
  int operator[](std::size_t index) const { return items_[index]; }

 private:
  static std::vector<Opinion>& spare() {
    thread_local std::vector<Opinion> items;
    return items;
  }

  std::vector<Opinion> items_;
};

/// How well moves have done: anywhere, and after each of the two moves that led here.
template <Game G>
class MoveMemory {
 public:
  explicit MoveMemory(const G& game) : game_(game) { killers_.fill(kNoMove); }

  /// Notes the move that is being searched at `ply`.
  void enter(const StateOf<G>& state, MoveOf<G> move, int ply) {
    if constexpr (HasGestures<G>) {
      const std::uint64_t hash = (game_.gesture(state, move) + 1) * kGoldenRatio;
      rows_[ply + 2] = {hash >> 47 & (kPairs - 1), hash >> 27 & (kPairs - 1)};
    }
  }
  void enter_null_move(int ply) { rows_[ply + 2] = {}; }

  /// The last quiet move to cause a cut among the siblings of a node at `ply`.
  int killer(int ply) const { return killers_[ply]; }
  void forget_killer(int ply) { killers_[ply] = kNoMove; }

  /// Within +-kMaxHistory.
  int of_quiet(const StateOf<G>& state, MoveOf<G> move, int ply) const {
    const int anywhere = anywhere_[slot(state, move, false)];
    if constexpr (HasGestures<G>) {
      const int gesture = game_.gesture(state, move);
      return (anywhere + pairs_[reply_row(ply) + gesture] + pairs_[sequel_row(ply) + gesture]) / 3;
    }
    return anywhere;
  }

  int of_noisy(const StateOf<G>& state, MoveOf<G> move) const {
    return anywhere_[slot(state, move, true)];
  }

  /// Rewards a move that caused a cut, at the cost of those that were tried in vain before it.
  void learn(const StateOf<G>& state, MoveOf<G> best, const auto& in_vain, int depth, int ply) {
    const int bonus = std::min(400 * depth - 200, kMaxHistory / 5);
    const bool quiet = !is_noisy(game_, state, best);
    if (quiet) killers_[ply] = game_.code(state, best);
    nudge(state, best, ply, bonus);
    for (const auto& move : in_vain) {
      if (quiet || is_noisy(game_, state, move)) nudge(state, move, ply, -bonus);
    }
  }

 private:
  static constexpr std::size_t kSlots = 4 * G::move_codes;
  /// Most pairs of gestures never occur, so their rows overlap in a table that is quick to clear.
  static constexpr std::size_t kPairs = 1 << 17;

  struct Rows {
    std::size_t replies;
    std::size_t sequels;
  };

  std::size_t reply_row(int ply) const { return rows_[ply + 1].replies; }
  std::size_t sequel_row(int ply) const { return rows_[ply].sequels; }

  std::size_t slot(const StateOf<G>& state, MoveOf<G> move, bool noisy) const {
    return (2 * noisy + game_.to_move(state)) * G::move_codes + game_.code(state, move);
  }

  void nudge(const StateOf<G>& state, MoveOf<G> move, int ply, int bonus) {
    if (is_noisy(game_, state, move)) return anywhere_[slot(state, move, true)].nudge(bonus);
    anywhere_[slot(state, move, false)].nudge(bonus);
    if constexpr (HasGestures<G>) {
      pairs_[reply_row(ply) + game_.gesture(state, move)].nudge(bonus);
      pairs_[sequel_row(ply) + game_.gesture(state, move)].nudge(bonus);
    }
  }

  const G& game_;
  Opinions<MoveMemory, kSlots> anywhere_;  // quiet and noisy, by slot()
  Opinions<Rows, HasGestures<G> ? kPairs + kMaxGestures : 1> pairs_;
  std::array<Rows, kMaxPly + 3> rows_{};  // by ply, from two before the root
  std::array<int, kMaxPly + 2> killers_;
};

/// The game's estimate, corrected by what searches have found in states of the same structure.
template <Game G>
class Estimator {
 public:
  explicit Estimator(const G& game) : game_(game) {}

  Score operator()(const StateOf<G>& state) const {
    Score estimate = engine_estimate(game_, state);
    if constexpr (HasRepetition<G>) {
      // An advantage fades as the move-count draw nears.
      estimate -= estimate * game_.reversible_plies(state) / (2 * G::draw_plies);
    }
    if constexpr (HasStructures<G>) {
      int error = 0;
      for (std::uint64_t structure : game_.structures(state)) {
        error += errors_[slot(state, structure)];
      }
      estimate += error * kLargestCorrection / kMaxHistory;
    }
    return estimate;
  }

  /// A search to `depth` found the state worth `error` more than its corrected estimate.
  void learn(const StateOf<G>& state, Score error, int depth) {
    if constexpr (HasStructures<G>) {
      const Score bonus = error * depth * (kMaxHistory / 64) / kLargestCorrection;
      for (std::uint64_t structure : game_.structures(state)) {
        errors_[slot(state, structure)].nudge(
            static_cast<int>(std::clamp<Score>(bonus, -kMaxHistory / 4, kMaxHistory / 4)));
      }
    }
  }

 private:
  static constexpr std::size_t kSlots = 1 << 15;
  static constexpr Score kLargestCorrection = std::max<Score>(G::selectivity.futility, 1);

  std::size_t slot(const StateOf<G>& state, std::uint64_t structure) const {
    return (structure >> 40 ^ game_.to_move(state)) % kSlots;
  }

  const G& game_;
  Opinions<Estimator, HasStructures<G> ? kSlots : 1> errors_;
};

}  // namespace bestmove
