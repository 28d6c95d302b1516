// All that the search knows of a game.
//
// A game is an object, which holds its options and tables, with const or static members. States
// are copied, never undone. Every Score here is for the side to move in the given state, with
// distances counted from that state.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "common/counts.hpp"
#include "common/fixed_list.hpp"
#include "common/growing_list.hpp"
#include "common/random.hpp"
#include "game/score.hpp"

namespace bestmove {

/// As `max_moves`: there is no bound, and long move lists live on the heap.
inline constexpr std::size_t kAnyNumber = 0;

template <class T, std::size_t Capacity>
using List = std::conditional_t<Capacity == kAnyNumber, GrowingList<T, 96>, FixedList<T, Capacity>>;

template <class G>
using StateOf = typename G::State;
template <class G>
using MoveOf = typename G::Move;
template <class G>
using MovesOf = List<MoveOf<G>, G::max_moves>;

template <class G>
concept Game = std::equality_comparable<MoveOf<G>> &&
               requires(const G game, const StateOf<G> state, MoveOf<G> move, MovesOf<G> list) {
                 /// Appends the legal moves of a state that has no outcome. A pass is a move.
                 game.moves(state, list);
                 { game.play(state, move) } -> std::same_as<StateOf<G>>;
                 /// 0 or 1. It need not alternate.
                 { game.to_move(state) } -> std::same_as<int>;
                 /// If the game is over: kWin, kLoss, kDraw or a final margin.
                 { game.outcome(state) } -> std::same_as<std::optional<Score>>;
                 /// The score at the depth limit in the textbook modes and at full width. Textbook
                 /// counts depend on it, so it is simple, has a twin in the reference, and never
                 /// changes.
                 { game.plain_estimate(state) } -> std::same_as<Score>;
                 /// A score in the unit that users see. It never falls as the score rises.
                 { game.value(state, Score{}) } -> std::same_as<double>;
               };

// Optional hooks. A game static_asserts those that it means to offer.

// --- Rules ---

/// The outcome when `moves` finds none, for games where `outcome` could not tell that cheaply.
template <class G>
concept HasStuck = requires(const G game, const StateOf<G> state) {
  { game.stuck(state) } -> std::same_as<Score>;
};

/// Sorts moves into their published order, where `moves` finds them in another.
template <class G>
concept HasListing = requires(const G game, MoveOf<G> move) {
  { game.listed_before(move, move) } -> std::same_as<bool>;
};

/// How many moves `moves` would find, but faster.
template <class G>
concept HasCountMoves = requires(const G game, const StateOf<G> state) {
  { game.count_moves(state) } -> std::same_as<int>;
};

/// Any of the moves, each as likely as the others, but faster than `moves` could list them.
template <class G>
concept HasRandomMove = requires(const G game, const StateOf<G> state, Random random) {
  { game.random_move(state, random) } -> std::same_as<MoveOf<G>>;
};

/// Turns on the table and the history. States with equal keys have equal scores; a key that is not
/// unique must be a good 64-bit hash. `code` names a move in the table and the history: it is below
/// `move_codes` (at most 65535), and follows the key's symmetry, if any.
template <class G>
concept HasKey = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.key(state) } -> std::same_as<std::uint64_t>;
  { game.code(state, move) } -> std::same_as<int>;
  { G::move_codes } -> std::convertible_to<int>;
};

/// Turns on the draws that a player may claim: a third occurrence of a key, and `draw_plies`
/// reversible plies in a row. A null move resets the count.
template <class G>
concept HasRepetition = HasKey<G> && requires(const G game, const StateOf<G> state) {
  { game.reversible_plies(state) } -> std::same_as<int>;
  { game.draw_plies } -> std::convertible_to<int>;
};

/// As `draw_plies`: this game object has neither kind of draw, and counts no reversible plies.
inline constexpr int kNoDrawRule = 1 << 30;

/// A position may recur after any number of plies, and not only after an even one from four.
template <class G>
concept HasExtraTurns = G::extra_turns;

/// Where `is_blind`, every estimate is 0, and the engine also runs random playouts.
template <class G>
concept MayBeBlind = HasRepetition<G> && requires(const G game) {
  { game.is_blind } -> std::convertible_to<bool>;
};

/// The game may have dice. Where a state `is_chance`, its moves are the rolls, and `to_move` gives
/// the player who moved last, or else 0: its scores are for that player. No outcome or estimate is
/// larger in size than `max_value`, which may be infinite. `blame` throws the error for a method of
/// the game that gave what it may not.
template <class G>
concept HasChance = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { state.is_chance } -> std::convertible_to<bool>;
  { state.stops_at_dice } -> std::convertible_to<bool>;
  { game.has_probabilities } -> std::convertible_to<bool>;
  { game.probability(state, move) } -> std::same_as<double>;
  { game.max_value } -> std::convertible_to<double>;
  game.blame("method", "fault", state);
};

/// Scores may take all 64 bits, which makes table entries twice as large.
template <class G>
concept HasRealScores = G::real_scores;

/// Whether turning or mirroring the board makes one state the other, where their keys do not tell.
template <class G>
concept HasSymmetry = requires(const G game, const StateOf<G> state) {
  { game.are_symmetric(state, state) } -> std::same_as<bool>;
};

/// About how fast one core searches the game. It sets a review's default limit.
template <class G>
concept HasSpeed = requires {
  { G::nodes_per_ms } -> std::convertible_to<int>;
};

/// A node costs microseconds. The search reads the clock far more often, and skips work that only
/// pays with cheap nodes: every other iteration, prefetching, and keys next to the leaves. Weaker
/// levels get an eighth of the nodes.
template <class G>
concept HasSlowNodes = G::slow_nodes;

/// The rules run in the host's interpreter, so one thread searches, and keeps the host's lock.
template <class G>
concept IsInterpreted = G::interpreted;

// --- Knowledge for every search ---

/// The engine's own estimate, free to improve between releases.
template <class G>
concept HasEvaluate = requires(const G game, const StateOf<G> state) {
  { game.evaluate(state) } -> std::same_as<Score>;
};

/// The cost of a real mistake, such as a pawn. It scales the errors of the weaker levels.
template <class G>
concept HasMistakeSize = requires {
  { G::mistake_size } -> std::convertible_to<Score>;
};

/// Higher is tried sooner. The history, which stays within +-kMaxHistory, is added to it.
template <class G>
concept HasOrderHint = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.order_hint(state, move) } -> std::same_as<int>;
};
inline constexpr int kMaxHistory = 1 << 14;

/// Appends some of the moves, among them one that is best under perfect play, distance included.
template <class G>
concept HasSafeMoves = requires(const G game, const StateOf<G> state, MovesOf<G> list) {
  game.safe_moves(state, list);
};

// --- Knowledge for the solver ---

/// The game is finite: `moves_left` is the most moves that it can still last, passes aside. The
/// solver takes over from deepening once that is within `solver_lead` of the depth reached.
template <class G>
concept HasMovesLeft = requires(const G game, const StateOf<G> state) {
  { game.moves_left(state) } -> std::same_as<int>;
  { G::solver_lead } -> std::convertible_to<int>;
};

/// Games end in a margin, a multiple of `margin_step`, and never in a decisive score.
template <class G>
concept HasMargins = requires {
  { G::margin_step } -> std::convertible_to<Score>;
};

/// True bounds for a state with no outcome. The question is whether the score reaches `goal`, so
/// costly tests that could not settle that may be skipped.
template <class G>
concept HasScoreBounds = requires(const G game, const StateOf<G> state, Score goal) {
  { game.score_bounds(state, goal) } -> std::same_as<Bounds>;
};

/// What `solve_shallow` keeps between the calls of one proof: the game's `ShallowTable`, if any.
template <class G>
struct ShallowTableOf {};
template <class G>
  requires requires { typename G::ShallowTable; }
struct ShallowTableOf<G> : G::ShallowTable {};

/// Where `is_shallow`, `solve_shallow` settles a state without the search's table: it gives a lower
/// bound at or above `goal`, or an upper bound below it. The state has no outcome, and its
/// `score_bounds` leave the question open. It counts all leaves, and the nodes below the state, of
/// which there are at most `shallow_nodes`.
template <class G>
concept HasSolveShallow = requires(const G game, const StateOf<G> state, Score goal, Counts counts,
                                   ShallowTableOf<G> table) {
  { game.is_shallow(state, goal) } -> std::same_as<bool>;
  { game.solve_shallow(state, goal, counts, table) } -> std::same_as<Score>;
  { game.shallow_nodes(state) } -> std::convertible_to<std::uint64_t>;
};

/// The one move that keeps the score, where that is plain to see and the move does not end the
/// game. The solver plays it at once. It must also accept a finished game, and find no move there.
template <class G>
concept HasOnlyMove = requires(const G game, const StateOf<G> state) {
  { game.only_move(state) } -> std::same_as<std::optional<MoveOf<G>>>;
};

/// The solver's order_hint, which may look at the state that the move leads to, after any only
/// moves.
template <class G>
concept HasChildHint = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.child_hint(state, move, state) } -> std::same_as<int>;
};

/// The solver orders the children whose hints are within `ordering_margin` of the best by a search
/// this deep: it adds the `estimate_hint` of the score. The other children are tried last. 0 is a
/// bare `evaluate`, and a negative depth is no search.
template <class G>
concept HasOrderingDepth =
    requires(const G game, const StateOf<G> state, int estimate, Score goal) {
      { game.ordering_depth(state) } -> std::same_as<int>;
      { game.estimate_hint(estimate, goal) } -> std::same_as<int>;
      { game.ordering_margin(state) } -> std::same_as<int>;
    };

/// The solver starts from the score of a selective search this deep.
template <class G>
concept HasGuessDepth = requires(const G game, const StateOf<G> state) {
  { game.guess_depth(state) } -> std::same_as<int>;
};

/// The game has an opening book, in a file with this name. Its keys must be unique.
template <class G>
concept HasBook = HasKey<G> && HasMovesLeft<G> && requires {
  { G::book } -> std::convertible_to<const char*>;
};

}  // namespace bestmove
