// What a game's book or endgame tables say of a state. A game with neither pays nothing.
#pragma once

#include <limits>

#include "knowledge/book.hpp"
#include "knowledge/endgame/tables.hpp"

namespace bestmove {

template <class G>
concept HasLookup = HasBook<G> || HasEndgames<G>;

/// The score to go by for bounds from an endgame table. A win that a claim of a draw might spoil
/// counts for more than any ordinary advantage, and the more the sooner it is.
constexpr Score table_estimate(Bounds bounds) {
  constexpr Score kUnprovenWin = 20'000;
  if (bounds.lower == bounds.upper) return bounds.lower;
  return is_win(bounds.upper) ? kUnprovenWin - distance(bounds.upper)
                              : distance(bounds.lower) - kUnprovenWin;
}

/// `may_hold` is cheap, and false where lookups are off. Where it is true, `find` may give bounds
/// on the score of a state with no outcome. They are true unless a draw can be claimed.
template <Game G>
class Lookup {
 public:
  Lookup(const G&, bool) {}
};

template <Game G>
  requires HasBook<G>
class Lookup<G> {
 public:
  Lookup(const G& game, bool on) : game_(game) {
    if (!on) return;
    static const auto* const file = new OnFirstUse<Book>(G::book + std::string(".book"));
    if (!file->exists()) return;
    book_ = &**file;
    least_moves_left_ = book_->least_moves_left();
  }

  bool may_hold(const StateOf<G>& state) const {
    return game_.moves_left(state) >= least_moves_left_;
  }
  std::optional<Bounds> find(const StateOf<G>& state) {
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
  Lookup(const G& game, bool on)
      : tables_(game), most_pieces_(on ? endgame::Shelf<G>::get().most_pieces() : 0) {}

  bool may_hold(const StateOf<G>& state) const {
    return G::Endgames::pieces(state) <= most_pieces_;
  }
  std::optional<Bounds> find(const StateOf<G>& state) {
    const auto score = tables_.score(state);
    return score ? std::optional(Bounds{*score, *score}) : std::nullopt;
  }

 private:
  endgame::Tables<G> tables_;
  int most_pieces_;
};

}  // namespace bestmove
