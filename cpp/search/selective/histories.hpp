// What one thread of a selective search learns as it goes: which moves tend to cause cutoffs, and
// where the estimate tends to be wrong.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "common/hash.hpp"
#include "game/rules.hpp"
#include "game/selectivity.hpp"
#include "search/parts/estimate.hpp"
#include "search/parts/history.hpp"
#include "search/parts/table.hpp"

namespace bestmove {

/// Killer moves, the history of quiet and of noisy moves, and continuation history: how well a move
/// has done after each of the two moves that led here.
template <Game G>
class MoveHistory {
 public:
  MoveHistory(const G& game, KeptHistories* kept)
      : game_(game),
        main_(kept ? &kept->moves : nullptr),
        continuation_(kept ? &kept->continuations : nullptr) {
    killers_.fill(kNoMove);
  }

  /// Comes before any use of the quiet moves of a node at `ply`.
  void note_threats(const StateOf<G>& state, int ply) {
    if constexpr (HasThreats<G>) threats_[ply] = game_.threats(state);
  }

  /// Notes the move that is being searched at `ply`.
  void enter(const StateOf<G>& state, MoveOf<G> move, int ply) {
    if (game_.selectivity.hindsight) {
      last_quiet_[ply + 1] = is_noisy(game_, state, move) ? kNoSlot : quiet_slot(state, move, ply);
    }
    if constexpr (HasFollowUpHint<G>) line_[ply + 2] = move;
    if constexpr (HasPieceToSquare<G>) {
      const std::uint64_t hash = (game_.piece_to_square(state, move) + 1) * kGoldenRatio;
      rows_[ply + 2] = {hash >> 47 & (kRowStarts - 1), hash >> 27 & (kRowStarts - 1)};
    }
  }
  void enter_null_move(int ply) {
    last_quiet_[ply + 1] = kNoSlot;
    rows_[ply + 2] = {};
    if constexpr (HasFollowUpHint<G>) line_[ply + 2].reset();
  }

  int follow_up_hint(MoveOf<G> move, int ply) const {
    if constexpr (HasFollowUpHint<G>) {
      if (line_[ply]) return game_.follow_up_hint(*line_[ply], move);
    }
    return 0;
  }

  /// Adds to the history of the move that led to a node at `ply`, if that was a quiet one.
  void reward_last_move(int ply, int bonus) {
    if (last_quiet_[ply] != kNoSlot) main_.update(last_quiet_[ply], bonus);
  }

  /// The last quiet move to cause a cutoff among the siblings of a node at `ply`.
  int killer(int ply) const { return killers_[ply]; }

  /// How many nodes at `ply` have had a cutoff, under the same grandparent.
  int cutoffs(int ply) const { return cutoffs_[ply]; }

  /// A node at `ply` is about to try its moves.
  void start_node(int ply) {
    killers_[ply + 1] = kNoMove;
    cutoffs_[ply + 2] = 0;
  }

  /// Within +-kMaxHistory.
  int of_quiet(const StateOf<G>& state, MoveOf<G> move, int ply) const {
    const int main = main_[quiet_slot(state, move, ply)];
    if constexpr (HasPieceToSquare<G>) {
      const int column = game_.piece_to_square(state, move);
      return (main + continuation_[countermove_row(ply) + column] +
              continuation_[follow_up_row(ply) + column]) /
             3;
    }
    return main;
  }

  int of_noisy(const StateOf<G>& state, MoveOf<G> move) const {
    return main_[noisy_slot(state, move)];
  }

  /// Rewards a move that caused a cutoff, at the cost of those that failed before it.
  void update(const StateOf<G>& state, MoveOf<G> best, const auto& failed, int depth, int ply) {
    const int bonus =
        std::min(game_.selectivity.history_bonus * (2 * depth - 1) / 2, kMaxHistory / 7);
    ++cutoffs_[ply];
    const bool quiet = !is_noisy(game_, state, best);
    if (quiet) killers_[ply] = game_.code(state, best);
    add_bonus(state, best, ply, bonus);
    for (const auto& move : failed) {
      if (quiet || is_noisy(game_, state, move)) add_bonus(state, move, ply, -bonus);
    }
  }

 private:
  static constexpr std::size_t kSlots = 4 * G::move_codes;
  static constexpr std::size_t kNoSlot = kSlots;
  /// Most pairs of moves never occur, so their rows overlap in a table that is quick to clear.
  static constexpr std::size_t kRowStarts = 1 << 17;

  struct Rows {
    std::size_t countermoves;
    std::size_t follow_ups;
  };

  std::size_t countermove_row(int ply) const { return rows_[ply + 1].countermoves; }
  std::size_t follow_up_row(int ply) const { return rows_[ply].follow_ups; }

  std::size_t quiet_slot(const StateOf<G>& state, MoveOf<G> move, int ply) const {
    const std::size_t first = game_.to_move(state) * G::move_codes;
    if constexpr (HasThreats<G>) return first + game_.code_under(threats_[ply], move);
    return first + game_.code(state, move);
  }

  std::size_t noisy_slot(const StateOf<G>& state, MoveOf<G> move) const {
    return (2 + game_.to_move(state)) * G::move_codes + game_.code(state, move);
  }

  void add_bonus(const StateOf<G>& state, MoveOf<G> move, int ply, int bonus) {
    if (is_noisy(game_, state, move)) return main_.update(noisy_slot(state, move), bonus);
    main_.update(quiet_slot(state, move, ply), bonus);
    if constexpr (HasPieceToSquare<G>) {
      continuation_.update(countermove_row(ply) + game_.piece_to_square(state, move), bonus);
      continuation_.update(follow_up_row(ply) + game_.piece_to_square(state, move), bonus);
    }
  }

  const G& game_;
  HistoryTable<kSlots> main_;  // quiet and noisy
  HistoryTable<HasPieceToSquare<G> ? kRowStarts + kPieceToSquares : 1> continuation_;
  std::array<Rows, kMaxPly + 3> rows_{};  // by ply, from two before the root
  std::array<std::optional<MoveOf<G>>, HasFollowUpHint<G> ? kMaxPly + 3 : 0> line_;  // likewise
  std::array<std::uint64_t, kMaxPly + 1> threats_;
  std::array<int, kMaxPly + 2> killers_;
  std::array<int, kMaxPly + 3> cutoffs_{};
  std::array<std::size_t, kMaxPly + 2> last_quiet_{};  // the slot of the move that led to each ply
};

/// Correction history: how far the game's estimate has been off in states with the same keys.
template <Game G>
class CorrectionHistory {
 public:
  CorrectionHistory(const G& game, KeptHistories* kept)
      : game_(game), errors_(kept ? &kept->corrections : nullptr) {}

  /// What to add to the game's estimate.
  Score of(const StateOf<G>& state) const {
    int error = 0;
    if constexpr (HasCorrectionKeys<G>) {
      for (std::uint64_t key : game_.correction_keys(state)) error += errors_[slot(state, key)];
    }
    return error * largest() / kMaxHistory;
  }

  /// A search to `depth` found the state worth `error` more than its corrected estimate.
  void update(const StateOf<G>& state, Score error, int depth) {
    if constexpr (HasCorrectionKeys<G>) {
      const Score bonus = error * depth * (kMaxHistory / 100) / largest();
      for (std::uint64_t key : game_.correction_keys(state)) {
        errors_.update(slot(state, key), static_cast<int>(std::clamp<Score>(bonus, -kMaxHistory / 4,
                                                                            kMaxHistory / 4)));
      }
    }
  }

 private:
  static constexpr std::size_t kSlots = 1 << 15;

  Score largest() const { return std::max<Score>(game_.selectivity.futility, 1); }

  std::size_t slot(const StateOf<G>& state, std::uint64_t key) const {
    return (key >> 40 ^ game_.to_move(state)) % kSlots;
  }

  const G& game_;
  HistoryTable<HasCorrectionKeys<G> ? kSlots : 1> errors_;
};

}  // namespace bestmove
