// The hooks with which a game shows its states to a network.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "game/score.hpp"

namespace bestmove {

/// Every weight is a multiple of 1 / kUnit.
inline constexpr int kUnit = 512;

/// Compilers do not keep a network's sums in registers unless the vectors are spelt out.
#ifdef __AVX2__
inline constexpr std::size_t kVectorBytes = 32;
#else
inline constexpr std::size_t kVectorBytes = 16;
#endif

/// For games in which a move changes few features. An object remembers the last state that it was
/// shown, always for the same side, and starts with no features. `follow` moves it on to `state`,
/// and tells `lose` and `gain` of each feature that changes. A feature may occur several times.
template <class F>
concept FollowsChanges = requires(F seen, const typename F::State state, void visit(int)) {
  seen.follow(state, 0, visit, visit);
};

/// For the other games: `for_each` visits the features of a state as the mover sees them.
template <class F>
concept ListsAfresh = F::views == 1 && requires(const typename F::State state, void visit(int)) {
  F::for_each(state, visit);
};

/// How a board is cut into tiles, which are numbered in reading order, and how many lines it has.
struct Geometry {
  int tile_rows = 0;
  int tile_columns = 0;
  int lines = 0;
};

/// Where a cell is: on one tile, and on a line in each direction.
struct Location {
  std::uint8_t tile;
  std::array<std::uint8_t, 4> lines;
};

/// What a cell holds: a feature, and how that looks from each of its lines, below `line_inputs`.
struct Content {
  std::uint16_t feature;
  std::array<std::uint8_t, 4> on_lines;
};

/// For games whose features do not say where they are: see tiles.hpp and lines.hpp. `follow` is as
/// in FollowsChanges, but tells `replace` a Location, and its Content before and after. `local` is
/// the length of a local row, and of a line row.
template <class F>
concept HasLocations =
    F::views == 1 && requires(F seen, const typename F::State state,
                              void replace(const Location&, const Content&, const Content&)) {
      seen.follow(state, 0, replace);
      { F::local } -> std::convertible_to<std::size_t>;
      { F::line_inputs } -> std::convertible_to<std::size_t>;
      { F::most_tiles } -> std::convertible_to<std::size_t>;
      { F::most_lines } -> std::convertible_to<std::size_t>;
      { F::geometry(state) } -> std::same_as<Geometry>;
    };

/// As `inputs`: only the weights tell how many there are.
inline constexpr std::size_t kInputsOfTheModel = 0;

template <class F>
concept Features =
    (FollowsChanges<F> || ListsAfresh<F> || HasLocations<F>) && requires(typename F::State state) {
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

/// The features of a state in each view, the mover's first, from nothing. The terms come last,
/// numbered from `F::inputs`.
///
/// With locations, each tile in turn has `F::inputs` numbers, and then each line has
/// `F::line_inputs`. What is on the lines comes last.
template <Features F>
void for_each_feature(const typename F::State& state, int mover, auto visit) {
  if constexpr (HasLocations<F>) {
    F{}.follow(state, mover, [&](const Location& at, const Content&, const Content& content) {
      visit(at.tile * F::inputs + content.feature);
    });
    const Geometry geometry = F::geometry(state);
    const std::size_t first = geometry.tile_rows * geometry.tile_columns * F::inputs;
    F{}.follow(state, mover, [&](const Location& at, const Content&, const Content& content) {
      for (std::size_t i = 0; i < at.lines.size(); ++i) {
        visit(first + at.lines[i] * F::line_inputs + content.on_lines[i]);
      }
    });
  } else if constexpr (FollowsChanges<F>) {
    for (int view = 0; view < F::views; ++view) F{}.follow(state, mover ^ view, [](auto) {}, visit);
    if constexpr (HasTerms<F>) F::for_each_term(state, [&](int term) { visit(F::inputs + term); });
  } else {
    F::for_each(state, visit);
  }
}

}  // namespace bestmove
