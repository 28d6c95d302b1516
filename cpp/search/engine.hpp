// One thread's plan for a request: when to deepen, when to solve, and when to stop.
#pragma once

#include <algorithm>
#include <functional>

#include "search/blind.hpp"
#include "search/deepening.hpp"
#include "search/full_proof.hpp"
#include "search/reconcile.hpp"
#include "search/solver/solver.hpp"
#include "search/table_root.hpp"

namespace bestmove {

template <Game G>
class Engine {
 public:
  Engine(const Root<G>& root, const Request& request, Limits limits, TableOf<G> table,
         Team<G>* team, Progress<G> progress)
      : root_(root),
        request_(request),
        limits_(std::move(limits)),
        wanted_(std::clamp<std::size_t>(request.multipv, 1, root.moves.size())),
        plain_(request.algorithm == Algorithm::kFullWidth),
        worker_(root, limits_, table, request.lookup && !plain_),
        deepening_(root, worker_, knowledge(), wanted_, result_),
        progress_(std::move(progress)) {
    worker_.team = team;
    result_.moves.reserve(root.moves.size());
    for (const auto& move : root.moves) result_.moves.push_back({.move = move});
    for (std::size_t i = 0; i < root.favours.size(); ++i) result_.moves[i].favour = root.favours[i];
  }

  Result<G> run(KeptHistories* histories = nullptr) && {
    worker_.histories = histories;
    try {
      in_endgame_ = look_up_root() && HasEndgames<G>;
      if (!solved() && solves_first()) solve_with_reserve();
      if (!solved() && !finish_endgame()) deepen();
      result_.stop = Stop::kDepth;
    } catch (const OutOfBudget& out) {
      result_.stop = out.cause == OutOfBudget::kNodes ? Stop::kNodes : Stop::kTime;
    } catch (const DiceAhead&) {
      result_.met_dice = true;
    }
    if (solved()) result_.stop = Stop::kSolved;
    // The game's bounds can prove an end that lies beyond the depth searched.
    result_.depth = std::min(result_.depth, request_.depth.value_or(kMaxPly));
    reconcile(result_);
    complete_lines();
    result_.counts = worker_.counts;
    return std::move(result_);
  }

 private:
  /// The longest forced win to look for in a game that cannot be solved outright.
  static constexpr int kFarthestHorizon = 63;

  bool solved() const { return result_.solved == wanted_; }

  Knowledge knowledge() const {
    if (plain_) return Knowledge::kPlain;
    return request_.depth && !request_.kept_table ? Knowledge::kAll : Knowledge::kDeeper;
  }

  bool can_solve_outright() const {
    if constexpr (IsSolvable<G> && HasMovesLeft<G>) {
      return !plain_ && request_.depth.value_or(kMaxPly) >= root_.game.moves_left(root_.state);
    }
    return false;
  }

  /// Where a book ends, the solver can soon tell who wins, which matters more than any estimate.
  bool solves_first() const {
    return can_solve_outright() && (request_.solve || (HasBook<G> && request_.lookup));
  }

  /// Solves the moves that a book or endgame table settles, whatever the limits. Returns whether it
  /// holds the root.
  bool look_up_root() {
    std::optional<Bounds> known;
    if constexpr (HasLookup<G>) {
      within(Limits{}, [&] {
        known = worker_.look_up(root_.state, 0);
        if (!known) return;
        worker_.visit();
        // Of equal moves the first is played, so let it be one that gives nothing away.
        sort_by_hint();
        sort_by(result_.moves, [&](const RootMove<G>& each) {
          return may_gain(root_.game, root_.state, each.move, 0) ? 1 : 0;
        });
        if constexpr (HasEndgames<G>) {
          TableRoot<G>(root_, worker_, wanted_, result_).sort_by_table();
        } else {
          for (RootMove<G>& move : result_.moves) move.truth.upper = known->upper;
        }
        take_known_moves();
      });
    }
    return known.has_value();
  }

  void take_known_moves() {
    Solver<G> solver(root_, worker_, result_);
    while (!solved() && solver.take_next_known()) continue;
  }

  /// Has the tables prove who wins, whatever the limits, and spends those on how soon. Returns
  /// false if the tables cannot tell.
  bool finish_endgame() {
    if constexpr (HasEndgames<G>) {
      if (!in_endgame_) return false;
      TableRoot<G> table_root(root_, worker_, wanted_, result_);
      Limits unlimited = limits_;
      unlimited.nodes = Limits::kAnyNodes;
      unlimited.deadline = Clock::time_point::max();
      bool proven = false;
      within(unlimited, [&] {
        proven = table_root.prove_outcomes(limits_.deadline);
        take_known_moves();
      });
      if (!proven || solved()) return solved();
      report();
      table_root.find_lines();
      for (bool in_reach = true; in_reach && !solved();) {
        worker_.budget.poll(worker_.counts.nodes);
        in_reach = prove_endgame(request_.depth.value_or(kMaxPly - 1));
        report();
      }
      if (!solved()) result_.depth = request_.depth.value_or(kMaxPly);
      return true;
    }
    return false;
  }

  void deepen() {
    if (result_.valued < wanted_) first_iteration();
    const int last = request_.depth.value_or(kMaxPly);
    if constexpr (MayBeBlind<G>) {
      if (root_.game.is_blind && request_.playouts && !solved()) return search_blind(last);
    }
    std::optional<FullProof<G>> proof;
    for (int depth = selective() ? 1 : result_.depth + 1; depth <= last && !solved(); ++depth) {
      if (solver_takes_over(depth)) return solve();
      if constexpr (IsSelective<G>) {
        if (selective()) {
          deepening_.search_selectively(depth);
          report();
          prove_forced_end(depth);
          if (HasRealScores<G> && request_.proves && !solved()) prove_any_end(proof, depth == last);
          continue;
        }
      }
      if (skips_iterations() && (last - depth) % 2 == 1) continue;
      deepening_.search_full_width(depth);
      report();
      if (in_endgame_ && !solved()) prove_endgame(kMaxPly - 1);
    }
  }

  /// An ending whose outcome the tables cannot prove is searched at full width, for the draws that
  /// may be claimed on the way. The table's distances cut off nearly all else.
  bool selective() const {
    if constexpr (MayBeBlind<G>) {
      if (root_.game.is_blind || request_.solve) return false;
      if (IsInterpreted<G> && !root_.game.network) return false;
    }
    return IsSelective<G> && !plain_ && !in_endgame_;
  }

  /// To solve, alpha-beta has all but a reserve for the playouts. Otherwise the two take turns.
  void search_blind(int last)
    requires MayBeBlind<G>
  {
    constexpr std::uint64_t kHeadStart = 500;
    BlindSearch<G> blind(root_, worker_, wanted_, request_.seed, result_);
    const auto publish = [&] {
      result_ = blind.result();
      report();
    };
    Limits share =
        request_.solve ? all_but_a_reserve() : with_nodes(std::min(kHeadStart, limits_.nodes / 4));
    try {
      for (bool goes_on = true; goes_on; share = with_nodes(blind.nodes_owed())) {
        within(share,
               [&] { blind.deepen(last, request_.solve ? publish : std::function<void()>()); });
        if (!blind.solved()) blind.play_out();
        goes_on = !blind.solved() && blind.depth() < kMaxPly;
        publish();
      }
    } catch (const OutOfBudget&) {
      result_ = blind.result();
      throw;
    }
  }

  /// It gets a little work, and much once the best line reaches the game's end.
  void prove_any_end(std::optional<FullProof<G>>& proof, bool last_chance) {
    if constexpr (HasRealScores<G>) {
      if (!proof) proof.emplace(root_, worker_, wanted_, result_);
      const std::uint64_t spent = worker_.counts.nodes;
      const Limits share = !proof->is_promising(result_)    ? with_nodes(spent / 32)
                           : last_chance && !request_.depth ? limits_
                                                            : with_nodes(spent + 10'000);
      within(share, [&] { proof->deepen(request_.depth.value_or(kMaxPly)); });
      if (proof->result().solved == wanted_) result_ = proof->result();
    }
  }

  /// Limits that allow so many more nodes.
  Limits with_nodes(std::uint64_t more) const {
    Limits share = limits_;
    share.nodes = std::min(limits_.nodes, worker_.counts.nodes + more);
    return share;
  }

  /// With slow nodes, every other iteration costs more than its move ordering saves. But where the
  /// nodes may run out, a skipped depth may be the deepest that would have finished.
  bool skips_iterations() const {
    return HasSlowNodes<G> && request_.depth && limits_.nodes == Limits::kAnyNodes;
  }

  /// Limits that allow as many nodes again as have been spent so far, and `extra`.
  Limits solver_share(std::uint64_t extra = 0) const {
    return with_nodes(worker_.counts.nodes + extra);
  }

  /// Only a whole proof counts, since half of one says nothing of which move to play. Returns false
  /// if the end lies more than `farthest` plies away.
  bool prove_endgame(int farthest) {
    bool in_reach = true;
    if constexpr (HasEndgames<G>) {
      Result<G> attempt = result_;
      within(solver_share(), [&] {
        Solver<G> solver(root_, worker_, attempt);
        while (attempt.solved < wanted_ && in_reach) in_reach = solver.solve_next(farthest);
      });
      if (attempt.solved == wanted_) result_ = std::move(attempt);
    }
    return in_reach;
  }

  /// One ply with no extensions and no limits, so that there is always a move. Slow nodes could
  /// overrun the time even so, and there the clock is read between moves.
  void first_iteration() {
    sort_by_hint();
    if constexpr (HasSlowNodes<G>) {
      Budget clock(limits_);
      worker_.budget.set_limits({});
      deepening_.search_full_width(1, [&] { clock.poll(0); });
      worker_.budget.set_limits(limits_);
    } else {
      within(Limits{}, [&] { deepening_.search_full_width(1); });
    }
    if (!selective() || solved()) report();
  }

  void sort_by_hint() {
    sort_by(result_.unsolved(),
            [&](const RootMove<G>& move) { return hint_for(root_.game, root_.state, move.move); });
  }

  bool solver_takes_over(int depth) const {
    if constexpr (HasMovesLeft<G>) {
      return !solves_first() && can_solve_outright() &&
             root_.game.moves_left(root_.state) <= depth + G::solver_lead;
    }
    return false;
  }

  void solve() {
    if constexpr (IsSolvable<G>) {
      Solver<G> solver(root_, worker_, result_);
      while (!solved() && solver.solve_next()) report();
    }
  }

  /// An eighth of the limits is kept for an estimate.
  Limits all_but_a_reserve() const {
    Limits most = limits_;
    if (most.nodes != Limits::kAnyNodes) most.nodes -= most.nodes / 8;
    if (most.deadline != Clock::time_point::max()) {
      most.deadline -= std::max(most.deadline - Clock::now(), Clock::duration{}) / 8;
    }
    return most;
  }

  void solve_with_reserve() {
    const Limits most = all_but_a_reserve();
    if constexpr (HasGuessDepth<G>) first_iteration();
    if (!request_.solve) {
      // The solver may say nothing for a long while, so an estimate comes first.
      first_iteration();
      if (solved()) return;
    }
    within(most, [&] {
      if constexpr (HasGuessDepth<G>) {
        const int last = root_.game.guess_depth(root_.state);
        for (int depth = 2; depth <= last && !solved(); ++depth) {
          deepening_.search_selectively(depth);
        }
      }
      solve();
    });
  }

  /// The selective search can prove a win or loss, but can miss a faster one. The solver finds
  /// the exact distance.
  void prove_forced_end(int depth) {
    const Score score = result_.moves[result_.solved].score;
    const bool in_reach = is_decisive(score) && distance(score) <= depth + 1;
    const bool wants_proof = request_.solve && !can_solve_outright();
    if (!in_reach && !wants_proof) return;
    if constexpr (IsSolvable<G>) {
      const bool last_chance = wants_proof && depth == request_.depth;
      Solver<G> solver(root_, worker_, result_);
      within(solver_share(last_chance ? 10'000'000 : 10'000), [&] {
        while (!solved() && (wants_proof || is_decisive(result_.moves[result_.solved].score)) &&
               solver.solve_next(request_.depth.value_or(kFarthestHorizon))) {
          report();
        }
      });
    }
  }

  /// Runs `work` under other limits. Running out of them ends only that work.
  void within(Limits limits, const auto& work) {
    worker_.budget.set_limits(std::move(limits));
    try {
      work();
    } catch (const OutOfBudget& out) {
      if (out.cause == OutOfBudget::kCancelled) limits_.deadline = Clock::now();
    }
    worker_.budget.set_limits(limits_);
  }

  /// Deepening can prove a win by the game's bounds, before its line reaches the end.
  void complete_lines() {
    if constexpr (IsSolvable<G>) {
      for (RootMove<G>& move : std::span(result_.moves).first(plain_ ? 0 : result_.solved)) {
        if (is_decisive(move.score) && std::ssize(move.pv) + 1 < distance(move.score)) {
          try {
            Solver<G>(root_, worker_, result_).find_line(move);
          } catch (const DiceAhead&) {
            // The proof stands, with a shorter line.
          }
        }
      }
    }
  }

  void report() {
    result_.counts = worker_.counts;
    if (progress_) progress_(result_);
  }

  const Root<G>& root_;
  const Request& request_;
  Limits limits_;
  const std::size_t wanted_;
  const bool plain_;
  bool in_endgame_ = false;  // a table holds the root
  Result<G> result_;
  Worker<G> worker_;
  Deepening<G> deepening_;
  Progress<G> progress_;
};

}  // namespace bestmove
