// The move picker hands out a node's moves, the likeliest to cut first, and generates them as late
// as it can: the table's move, noisy moves that lose nothing, quiet moves, and the other noisy
// ones.
#pragma once

#include <bitset>
#include <utility>

#include "search/parts/ordering.hpp"
#include "search/selective/histories.hpp"

namespace bestmove {

enum class Pick { kAll, kNoisy };

template <Game G>
class MovePicker {
 public:
  /// Pick::kNoisy leaves out the moves that lose an exchange, too.
  MovePicker(const G& game, const StateOf<G>& state, const MoveHistory<G>& history, int ply,
             int table_move, Pick pick)
      : game_(game),
        state_(state),
        history_(history),
        ply_(ply),
        table_move_(table_move),
        pick_(pick) {}

  /// Null after the last. The move stays where it is until the next call.
  const MoveOf<G>* next() {
    if constexpr (HasStagedMoves<G>) {
      return next_staged();
    } else {
      if (stage_ == kTableMove) generate_at_once();
      return take_best();
    }
  }

  /// As `next`, but while `all_lose` it goes on to the moves that are not candidates.
  const MoveOf<G>* next(bool all_lose) {
    if constexpr (HasCandidateMoves<G>) {
      if (!widened_) {
        if (const auto move = next(); move || !all_lose) return move;
        widen();
      }
      return all_lose ? take_best() : nullptr;
    }
    return next();
  }

  /// Gives the moves that are still to come new ranks, in a game without stages.
  void rank_the_rest(const auto& new_rank) {
    if (stage_ == kTableMove) generate_at_once();
    for (std::size_t i = taken_; i < moves_.size(); ++i) ranks_[i] = new_rank(moves_[i]);
  }

  /// A game with no noisy moves keeps its quiet ones, since they are how it forces.
  void skip_quiet_moves() {
    quiet_wanted_ = false;
    if constexpr (HasNoisyMoves<G> && !HasStagedMoves<G>) {
      for (std::size_t i = taken_; i < moves_.size(); ++i) {
        if (!game_.is_noisy(state_, moves_[i])) take(i);
      }
    }
  }

  /// Whether moves are left, for counting cutoffs. It may have to generate them.
  bool has_more(int handed_out) const {
    if (taken_ < moves_.size() || !HasStagedMoves<G>) return taken_ < moves_.size();
    return pick_ == Pick::kAll && count_moves(game_, state_) > static_cast<std::size_t>(handed_out);
  }

 private:
  enum Stage { kTableMove, kFindNoisy, kGoodNoisy, kQuiet, kBadNoisy };

  const MoveOf<G>* next_staged() {
    switch (stage_) {
      case kTableMove:
        stage_ = kFindNoisy;
        if (const auto move = wanted_table_move()) return move;
        [[fallthrough]];
      case kFindNoisy:
        game_.noisy_moves(state_, moves_);
        rank_new_moves();
        stage_ = kGoodNoisy;
        [[fallthrough]];
      case kGoodNoisy:
        while (const auto move = take_best()) {
          if (may_gain(game_, state_, *move, 0)) return move;
          moves_[bad_noisy_++] = *move;
        }
        if (pick_ == Pick::kNoisy) return nullptr;
        if (quiet_wanted_) game_.quiet_moves(state_, moves_);
        rank_new_moves();
        stage_ = kQuiet;
        [[fallthrough]];
      case kQuiet:
        if (const auto move = quiet_wanted_ ? take_best() : nullptr) return move;
        stage_ = kBadNoisy;
        [[fallthrough]];
      case kBadNoisy:
        if (bad_noisy_taken_ < bad_noisy_) return &moves_[bad_noisy_taken_++];
    }
    return nullptr;
  }

  const MoveOf<G>* wanted_table_move() {
    if (table_move_ == kNoMove) return nullptr;
    const auto move = game_.move_with_code(state_, table_move_);
    if (!move || (pick_ == Pick::kNoisy && !game_.is_noisy(state_, *move))) return nullptr;
    return &(from_table_ = *move);
  }

  void generate_at_once() {
    if (pick_ == Pick::kAll) {
      candidate_moves(game_, state_, moves_);
    } else if constexpr (HasNoisyMoves<G>) {
      game_.noisy_moves(state_, moves_);
    }
    rank_new_moves();
    stage_ = kQuiet;
  }

  [[gnu::noinline]] void widen() {
    MovesOf<G> candidates, all;
    candidate_moves(game_, state_, candidates);
    useful_moves(game_, state_, all);
    std::bitset<G::move_codes> tried;
    for (const auto& move : candidates) tried[game_.code(state_, move)] = true;
    for (const auto& move : all) {
      if (!tried[game_.code(state_, move)]) moves_.push_back(move);
    }
    rank_new_moves();
    widened_ = true;
  }

  void rank_new_moves() {
    for (std::size_t i = ranks_.size(); i < moves_.size(); ++i) {
      ranks_.push_back(rank(moves_[i]));
      // With stages, the table's move has been handed out already.
      if (HasStagedMoves<G> && ranks_[i] == kFirstRank) take(i);
    }
  }

  int rank(MoveOf<G> move) const {
    const int code = game_.code(state_, move);
    if (code == table_move_) return kFirstRank;
    const int hint = hint_for(game_, state_, move) + history_.follow_up_hint(move, ply_);
    if (is_noisy(game_, state_, move)) return hint + history_.of_noisy(state_, move);
    return hint +
           (code == history_.killer(ply_) ? kMaxHistory : history_.of_quiet(state_, move, ply_));
  }

  const MoveOf<G>* take_best() {
    if (taken_ == moves_.size()) return nullptr;
    // Two passes are faster than one, since the first becomes vector code.
    const std::span ranks(ranks_.begin() + taken_, ranks_.end());
    int best = std::numeric_limits<int>::min();
    for (const int rank : ranks) best = std::max(best, rank);
    return take(taken_ + (std::ranges::find(ranks, best) - ranks.begin()));
  }

  const MoveOf<G>* take(std::size_t index) {
    std::swap(moves_[index], moves_[taken_]);
    ranks_[index] = ranks_[taken_];
    return &moves_[taken_++];
  }

  const G& game_;
  const StateOf<G>& state_;
  const MoveHistory<G>& history_;
  const int ply_;
  const int table_move_;
  const Pick pick_;
  Stage stage_ = kTableMove;
  bool quiet_wanted_ = true;
  bool widened_ = false;
  // The places before `taken_` are free. The first `bad_noisy_` of them hold the bad noisy moves.
  std::size_t taken_ = 0;
  std::size_t bad_noisy_ = 0;
  std::size_t bad_noisy_taken_ = 0;
  MoveOf<G> from_table_;
  MovesOf<G> moves_;
  List<int, G::max_moves> ranks_;
};

}  // namespace bestmove
