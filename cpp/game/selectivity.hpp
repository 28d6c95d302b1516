// The hooks with which a game asks for the selective search, and steers it.
#pragma once

#include <algorithm>

#include "game/rules.hpp"

namespace bestmove {

/// Which techniques a game uses, and how strongly. Zero or false turns one off.
struct Selectivity {
  Score aspiration = 0;             // aspiration windows: half the width of the root's first one
  bool hurries_fail_highs = false;  // after each, the root is searched a ply less deep
  Score futility = 0;  // futility pruning, and its reverse: what a quiet line can gain per ply
  bool futile_moves = true;  // without this, only the reverse is used
  Score least_futility = 0;  // the reverse needs at least this lead
  bool razoring = false;
  bool prunes_full_windows = false;  // single moves are pruned on the principal variation too
  bool improves_above_beta = false;  // for its moves, a node with so high an estimate is improving
  bool softens_cutoffs = false;  // a cutoff's score is drawn towards beta, the more the shallower
  int late_moves = 0;            // late move pruning: skips quiet moves after this many + depth²
  bool fewer_unless_improving = false;  // halves that count where the estimate is not rising
  bool history_pruning = false;         // skips quiet moves that have often failed elsewhere
  int history_bonus = 400;  // what a cutoff adds to a move's history, for each ply of its depth
  bool hindsight = false;   // a quiet move's history also learns from the node that it leads to
  int reduction = 0;        // late move reductions: their strength, in percent
  bool reduce_forcing_moves = false;  // they also apply to a move that forces the reply
  bool counts_cutoffs = false;        // they grow where the replies to earlier moves cut off often
  bool adjusts_retries = false;       // a reduced move's lead sets the depth of its second search
  Score singular = 0;        // singular extensions: the lead, per ply, that earns a move one
  int singular_depth = 6;    // the least depth at which they are tried
  int quiescence_moves = 0;  // the most moves that quiescence tries at a node, with delta pruning
  int probcut = 0;           // its margin, in percent of the game's `probe_error`
  int table_depth = 0;       // shallower nodes leave the table alone, unless their window is full
  int ordering_depth = 0;  // from this depth, moves are ordered by the estimates that they lead to
  bool mate_search = false;  // looks between iterations for short wins that pruning hides
};

/// `selectivity` is a constant or, in a game with a network, a member that its model sets.
template <class G>
concept IsSelective = HasKey<G> && requires(const G game) {
  { game.selectivity } -> std::convertible_to<Selectivity>;
};

/// A score that is not decisive, with one of those margins added.
template <IsSelective G>
Score with_margin(const G& game, Score score, Score margin) {
  if constexpr (HasRealScores<G>) {
    return real_score(real_value(score) + static_cast<double>(margin) * game.margin_unit());
  }
  return score + margin;
}

/// Turns on quiescence. `noisy_moves` appends the moves worth following past the depth limit.
/// Noisy moves are never reduced or skipped before it, unless they lose an exchange.
template <class G>
concept HasNoisyMoves =
    requires(const G game, const StateOf<G> state, MoveOf<G> move, MovesOf<G> list) {
      game.noisy_moves(state, list);
      { game.is_noisy(state, move) } -> std::same_as<bool>;
    };

/// Staged move generation: moves are found only as they are needed. `quiet_moves` appends all that
/// `noisy_moves` leaves out, and `move_with_code` finds the legal move, if any, that has a code.
template <class G>
concept HasStagedMoves =
    HasNoisyMoves<G> && requires(const G game, const StateOf<G> state, MovesOf<G> list) {
      game.quiet_moves(state, list);
      { game.move_with_code(state, 0) } -> std::same_as<std::optional<MoveOf<G>>>;
    };

/// For games with far more moves than deserve a look. `candidate_moves` appends those that do, if
/// any; where the state is forced, they are all its safe moves. The rest are tried only while all
/// others lose, so that a loss is still proven, and at the root in the first iterations.
template <class G>
concept HasCandidateMoves = requires(const G game, const StateOf<G> state, MovesOf<G> list) {
  game.candidate_moves(state, list);
};

/// Static exchange evaluation: whether a move gains at least so much, once the trades that it
/// invites are over. Moves that lose material are ordered last, and pruned near the leaves.
template <class G>
concept HasStaticExchange = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.exchange_reaches(state, move, Score{}) } -> std::same_as<bool>;
};

/// Turns on continuation history, which learns what moves answer others. `piece_to_square` names a
/// move by its piece and target, as a number below kPieceToSquares.
template <class G>
concept HasPieceToSquare = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.piece_to_square(state, move) } -> std::same_as<int>;
};
inline constexpr int kPieceToSquares = 1024;

/// For games in which an attack stays in one place. `follow_up_hint` is added to a move's rank,
/// given the same side's last move in the line being searched.
template <class G>
concept HasFollowUpHint = requires(const G game, MoveOf<G> move) {
  { game.follow_up_hint(move, move) } -> std::same_as<int>;
};

/// A quiet move gets a history for each way in which it can meet the other side's `threats`, such
/// as by fleeing one. `code_under` numbers the move and that way, below `move_codes`.
template <class G>
concept HasThreats = requires(const G game, const StateOf<G> state, MoveOf<G> move) {
  { game.threats(state) } -> std::same_as<std::uint64_t>;
  { game.code_under(game.threats(state), move) } -> std::same_as<int>;
};

/// Turns on correction history, which learns how far the estimate tends to be off in similar
/// states. `correction_keys` is an array of hashes of slowly changing parts of a state, such as its
/// pawns.
template <class G>
concept HasCorrectionKeys = requires(const G game, const StateOf<G> state) {
  { game.correction_keys(state)[0] } -> std::convertible_to<std::uint64_t>;
};

/// The mover must answer something (a check, a compulsory capture, a four), so the estimate means
/// nothing here. The state is searched one ply deeper (a check extension), and nothing in it is
/// pruned before the depth limit.
template <class G>
concept HasForced = requires(const G game, const StateOf<G> state) {
  { game.forced(state) } -> std::same_as<bool>;
};

/// Turns on null move pruning: the state after giving up the turn, or none where zugzwang is
/// likely.
template <class G>
concept HasNullMove = requires(const G game, const StateOf<G> state) {
  { game.null_move(state) } -> std::same_as<std::optional<StateOf<G>>>;
};

/// For ProbCut: the standard deviation between a search to `depth` and one to `probe_depth(depth)`.
template <class G>
concept HasProbeError = requires(const G game, const StateOf<G> state, int depth) {
  { game.probe_error(state, depth) } -> std::same_as<Score>;
};

/// About half as deep, and with the same side making the last move.
constexpr int probe_depth(int depth) { return depth / 4 * 2 + depth % 2; }

template <Game G>
bool is_forced(const G& game, const StateOf<G>& state) {
  if constexpr (HasForced<G>) return game.forced(state);
  return false;
}

template <Game G>
bool is_noisy(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  if constexpr (HasNoisyMoves<G>) return game.is_noisy(state, move);
  return false;
}

template <Game G>
void candidate_moves(const G& game, const StateOf<G>& state, MovesOf<G>& moves) {
  if constexpr (HasCandidateMoves<G>) {
    game.candidate_moves(state, moves);
  } else {
    useful_moves(game, state, moves);
  }
}

/// Without the hook, every move may gain anything.
template <Game G>
bool may_gain(const G& game, const StateOf<G>& state, MoveOf<G> move, Score amount) {
  if constexpr (HasStaticExchange<G>) return game.exchange_reaches(state, move, amount);
  return true;
}

}  // namespace bestmove
