// The part of a game's model that the search uses. bestmove.games.model reads it from the file.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "game/selectivity.hpp"
#include "knowledge/features.hpp"

namespace bestmove {

/// The constants of a game's Features.
struct NetworkShape {
  std::size_t inputs, hidden, views, buckets;
  std::size_t local = 0, line_inputs = 0;
  std::size_t terms = 0, term_units = 0;

  template <Features F>
  static constexpr NetworkShape of() {
    NetworkShape shape{F::inputs, F::hidden, F::views, F::buckets};
    if constexpr (HasLocations<F>) shape.local = F::local, shape.line_inputs = F::line_inputs;
    if constexpr (HasTerms<F>) shape.terms = F::terms, shape.term_units = F::term_units;
    return shape;
  }

  /// How many weights come before the features' rows.
  constexpr std::size_t before_rows() const {
    return (inputs + line_inputs + hidden) * local + terms * term_units;
  }
  std::size_t weights() const {
    return before_rows() + (inputs + 1 + buckets * views) * hidden + buckets;
  }
};

/// In this order:
///   1. With locations: the local rows, the line rows, and a row of `hidden` for each pooled unit.
///   2. With terms: a row of `term_units` for each.
///   3. Rows of `hidden`: each feature's, the biases, and the outputs of each view in each bucket.
///   4. Each bucket's bias.
class Weights {
 public:
  /// A weight is `fine + 256 * coarse`. All the fine bytes are stored first. Nearly every coarse
  /// part is 0, and each other one follows in a byte, with its weight's index in four more. Nothing
  /// is compressed, since a process's first search waits for this. Throws if `stored` is damaged.
  Weights(const NetworkShape& shape, std::span<const std::int8_t> stored, std::uint64_t salt = 0);
  Weights(const Weights&) = delete;

  const std::int16_t* data() const { return data_; }
  std::size_t inputs() const { return inputs_; }
  /// A hash of the weights and the salt, which is never 0.
  std::uint64_t digest() const { return digest_; }

 private:
  std::unique_ptr<std::int16_t[]> memory_;
  std::int16_t* data_;  // at the first cache line of that
  std::size_t inputs_;
  std::uint64_t digest_;
};

class UserNetwork;

struct Model {
  std::shared_ptr<const Weights> weights;  // without them, the network scores everything 0
  Selectivity selectivity;
  std::shared_ptr<const UserNetwork> user_network = {};  // a user's game has this instead
};

/// How a game's network is best trained.
struct Recipe {
  double random_moves = 0;  // their share of self-play, so that the network also sees bad play
  Score certain;            // from this score on, a game is as good as won
  double td_lambda;         // the share of a label that comes from the next position's
  double discount = 1;      // what is left of a later label's lead, so that sooner wins are better
  int longest_game = 300;   // plies, after which it is a draw
  int batch = 2048;         // positions for each step of the fit
  double rate = 0;          // the first step's size, which falls evenly to nothing
  double decay = 0;         // AdamW's weight decay
  double damping = 0;       // Adam's epsilon, large enough to slow the weights of rare features
  int kin_period = 0;       // features whose numbers differ by a multiple of this learn together
};

/// The game's model sets its `network` and its `selectivity`. Its states convert to those of its
/// `Features`. `is_quiet` picks the states to learn from, given their best move: those in which the
/// search would trust an estimate.
template <class G>
concept HasNetwork = requires(G game, const StateOf<G> state, MoveOf<G> best, Model model) {
  requires Features<typename G::Features>;
  game.network.use(model.weights);
  game.selectivity = model.selectivity;
  { G::recipe } -> std::convertible_to<Recipe>;
  { game.is_quiet(state, best) } -> std::same_as<bool>;
};

}  // namespace bestmove
