// The hooks with which a game shows its states to a network.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>

#include "game/score.hpp"

namespace bestmove {

/// A feature for each combination of some small numbers, such as a piece and its count of moves.
/// `Cases` says how many values each has. A larger value counts as the last.
template <int... Cases>
struct FeatureGroup {
  int first;

  constexpr int end() const { return first + (Cases * ...); }

  constexpr int operator()(decltype(Cases)... numbers) const {
    int index = 0;
    ((index = index * Cases + std::min(numbers, Cases - 1)), ...);
    return first + index;
  }
};

/// A feature may be listed several times.
template <std::size_t Most>
class FeatureList {
 public:
  FeatureList() {}

  /// Has no branch, for conditions that are hard to predict.
  void add_if(bool wanted, int feature) {
    features_[size_] = static_cast<std::uint16_t>(feature);
    size_ += wanted;
  }

  const std::uint16_t* begin() const { return features_.data(); }
  const std::uint16_t* end() const { return features_.data() + size_; }

 private:
  std::array<std::uint16_t, Most + 1> features_;
  std::size_t size_ = 0;
};

/// For games in which a move changes few features. An object remembers the last state that it was
/// shown, always with the same mover, and starts with no features. `follow` moves it on to `state`,
/// and lists the features lost and gained: at most `most` of each.
template <class F>
concept FollowsChanges =
    requires(F seen, const typename F::State state, int mover, FeatureList<F::most> list) {
      seen.follow(state, mover, list, list);
    };

/// For the other games: `for_each` visits the features of a state as the mover sees them.
template <class F>
concept ListsAfresh =
    requires(const typename F::State state, void visit(int)) { F::for_each(state, visit); };

template <class F>
concept Features = (FollowsChanges<F> || ListsAfresh<F>) && requires(typename F::State state) {
  /// How many different features there are, and the hidden layer's size for one view.
  { F::inputs } -> std::convertible_to<std::size_t>;
  { F::hidden } -> std::convertible_to<std::size_t>;
  /// 1 to see a state from the mover's side, and 2 to see it from the other side as well. Then
  /// features come in pairs: what is 2n to one side is 2n + 1 to the other.
  { F::views } -> std::convertible_to<int>;
  /// Each output bucket, such as a stage of the game, has output weights of its own.
  { F::buckets } -> std::convertible_to<std::size_t>;
  { F::bucket(state) } -> std::convertible_to<std::size_t>;
  /// The score that stands for a logit of 1: a chance to win of 73%.
  { F::scale } -> std::convertible_to<Score>;
};

/// Ties the weights of features that mean the same, such as mirror images. `twins` gives, for each
/// feature, the first that it equals. Only that one is learned and stored.
template <class F>
concept HasTwins = requires {
  { F::twins()[0] } -> std::convertible_to<std::size_t>;
};

}  // namespace bestmove
