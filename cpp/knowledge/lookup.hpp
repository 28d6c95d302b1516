// What a game's book or endgame tables say of a state. A game with neither pays nothing.
#pragma once

#include <limits>
#include <span>

#include "knowledge/book.hpp"
#include "knowledge/endgame/detours.hpp"

namespace bestmove {

template <class G>
concept HasLookup = HasBook<G> || HasEndgames<G>;

constexpr bool settles_outcome(Bounds bounds) {
  return bounds.lower == bounds.upper || is_win(bounds.lower) || is_loss(bounds.upper);
}

/// The score to go by for bounds from a book or table: all that they prove, or else an estimate. A
/// win that a claim might spoil counts as a large lead, and the larger the sooner it is.
template <Game G>
constexpr Score table_score(Bounds bounds) {
  if constexpr (HasEndgames<G>) {
    constexpr Score kLead = 10 * G::mistake_size;
    if (!settles_outcome(bounds)) {
      return is_win(bounds.upper) ? kLead - distance(bounds.upper) : distance(bounds.lower) - kLead;
    }
  }
  return is_loss(bounds.upper) ? bounds.upper : bounds.lower;
}

/// `may_hold` is cheap, and false where lookups are off. Where it is true, `find` may give true
/// bounds on the score of a state, `ply` plies below the root, at which the game goes on. The
/// constructor takes the states that the game has held twice since the move counter was reset.
template <Game G>
class Lookup {
 public:
  Lookup(const G&, bool, std::span<const StateOf<G>>) {}
};

template <Game G>
  requires HasBook<G>
class Lookup<G> {
 public:
  Lookup(const G& game, bool on, std::span<const StateOf<G>>) : game_(game) {
    if (!on) return;
    static const auto* const file = new OnFirstUse<Book>(G::book + std::string(".book"));
    if (!file->exists()) return;
    book_ = &**file;
    least_moves_left_ = book_->least_moves_left();
  }

  bool may_hold(const StateOf<G>& state) const {
    return game_.moves_left(state) >= least_moves_left_;
  }
  std::optional<Bounds> find(const StateOf<G>& state, int) {
    return book_ ? book_->find(game_.key(state)) : std::nullopt;
  }

 private:
  const G& game_;
  const Book* book_ = nullptr;
  int least_moves_left_ = std::numeric_limits<int>::max();
};

template <Game G>
  requires HasEndgames<G>
class Lookup<G> {
 public:
  Lookup(const G& game, bool on, std::span<const StateOf<G>> repeated)
      : game_(game), tables_(game), most_pieces_(on ? endgame::Shelf<G>::get().most_pieces() : 0) {
    for (const auto metric : {endgame::kToEnd, endgame::kToReset}) {
      if (on) safe_[metric] = endgame::nearest_of(tables_, metric, repeated);
    }
  }

  bool may_hold(const StateOf<G>& state) const {
    return G::Endgames::pieces(state) <= most_pieces_;
  }

  /// A claim can delay a win or turn it into a draw, but can neither hasten it nor turn it into a
  /// loss.
  std::optional<Bounds> find(const StateOf<G>& state, int ply) {
    const auto fastest = tables_.score(endgame::kToEnd, state);
    if (!fastest) return std::nullopt;
    const int counter = game_.reversible_plies(state);
    const auto fits = [&](Score score) { return counter + distance(score) <= game_.draw_plies; };
    const auto avoids_repeats = [&](endgame::Metric metric, Score score) {
      return counter < ply || distance(score) <= safe_[metric];
    };
    if (*fastest == kDraw || (fits(*fastest) && avoids_repeats(endgame::kToEnd, *fastest))) {
      return Bounds{*fastest, *fastest};
    }
    Score slowest = kDraw;
    if (const auto to_reset = tables_.score(endgame::kToReset, state)) {
      if (*to_reset == kDraw || !fits(*to_reset)) return Bounds{kDraw, kDraw};
      if (avoids_repeats(endgame::kToReset, *to_reset)) {
        slowest = tables_.slowest_end(state, *to_reset);
      }
    }
    return Bounds{std::min(*fastest, slowest), std::max(*fastest, slowest)};
  }

  endgame::Tables<G>& tables() { return tables_; }

 private:
  const G& game_;
  endgame::Tables<G> tables_;
  int most_pieces_;
  /// By metric: best play from this distance or less meets no repeated state.
  std::array<int, 2> safe_{};
};

}  // namespace bestmove
