// The hooks with which a game shows its states to a network.
#pragma once

#include <concepts>
#include <cstddef>

#include "game/score.hpp"

namespace bestmove {

/// For games in which a move changes few features. An object remembers the last state that it was
/// shown, always for the same side, and starts with no features. `follow` moves it on to `state`,
/// and tells `lose` and `gain` of each feature that changes. A feature may occur several times.
template <class F>
concept FollowsChanges = requires(F seen, const typename F::State state, void visit(int, ...)) {
  seen.follow(state, 0, visit, visit);
};

/// For the other games: `for_each` visits the features of a state as the mover sees them.
template <class F>
concept ListsAfresh = F::views == 1 && requires(const typename F::State state, void visit(int)) {
  F::for_each(state, visit);
};

/// As `inputs`: only the weights tell how many there are.
inline constexpr std::size_t kInputsOfTheModel = 0;

template <class F>
concept Features = (FollowsChanges<F> || ListsAfresh<F>) && requires(typename F::State state) {
  /// How many different features there are, and the hidden layer's size for one view.
  { F::inputs } -> std::convertible_to<std::size_t>;
  { F::hidden } -> std::convertible_to<std::size_t>;
  /// 1 to see a state from the mover's side, and 2 to see it from the other side as well. Both
  /// must see equally many features.
  { F::views } -> std::convertible_to<int>;
  /// Each output bucket, such as a stage of the game, has output weights of its own.
  { F::buckets } -> std::convertible_to<std::size_t>;
  { F::bucket(state) } -> std::convertible_to<std::size_t>;
  /// The score that stands for a logit of 1: a chance to win of 73%.
  { F::scale } -> std::convertible_to<Score>;
};

/// For games in which one move can change every feature, as a king's may. The features of two
/// states are alike only within one of the `frames`, so an object follows only those of one frame.
template <class F>
concept HasFrames = FollowsChanges<F> && requires(typename F::State state) {
  { F::frames } -> std::convertible_to<std::size_t>;
  { F::frame(state, 0) } -> std::convertible_to<std::size_t>;
};

template <class F>
inline constexpr std::size_t kFrames = 1;
template <HasFrames F>
inline constexpr std::size_t kFrames<F> = F::frames;

/// For games that also have features which a move changes too often to follow, such as threats.
/// `for_each_term` lists these *terms* afresh, as the mover sees them: what is 2n to one side is 2n
/// + 1 to the other. To keep that cheap, they reach only the first `term_units` of each view.
template <class F>
concept HasTerms =
    FollowsChanges<F> && F::views == 2 && requires(const typename F::State state, void visit(int)) {
      { F::terms } -> std::convertible_to<std::size_t>;
      { F::term_units } -> std::convertible_to<std::size_t>;
      F::for_each_term(state, visit);
    };

/// How a board is cut into tiles, which are numbered in reading order.
struct Tiling {
  int rows = 0;
  int columns = 0;
};

/// For games whose features do not say where they are: see tiles.hpp. `follow` gives each feature's
/// tile after it. `local` is the length of a feature's local row.
template <class F>
concept HasTiles = FollowsChanges<F> && F::views == 1 && requires(typename F::State state) {
  { F::local } -> std::convertible_to<std::size_t>;
  { F::most_tiles } -> std::convertible_to<std::size_t>;
  { F::tiling(state) } -> std::same_as<Tiling>;
};

template <class F>
inline constexpr std::size_t kLocal = 0;
template <HasTiles F>
inline constexpr std::size_t kLocal<F> = F::local;

/// Ties the weights of features that mean the same, such as mirror images. `twins` gives, for each
/// feature, the first that it equals. Only that one is learned and stored.
template <class F>
concept HasTwins = requires {
  { F::twins()[0] } -> std::convertible_to<std::size_t>;
};

/// The features of a state in each view, the mover's first, from nothing. A feature's tile, if it
/// has one, is added in multiples of `F::inputs`. The terms come last, numbered from `F::inputs`.
template <Features F>
void for_each_feature(const typename F::State& state, int mover, auto visit) {
  if constexpr (FollowsChanges<F>) {
    const auto gain = [&](std::size_t feature, auto... tile) {
      visit((feature + ... + (tile * F::inputs)));
    };
    for (int view = 0; view < F::views; ++view)
      F{}.follow(state, mover ^ view, [](auto...) {}, gain);
    if constexpr (HasTerms<F>) F::for_each_term(state, [&](int term) { visit(F::inputs + term); });
  } else if constexpr (HasTwins<F>) {
    static const auto twins = F::twins();
    F::for_each(state, [&](std::size_t feature) { visit(twins[feature]); });
  } else {
    F::for_each(state, visit);
  }
}

}  // namespace bestmove
