// One thread's plan for a request in a game with dice.
#pragma once

#include <algorithm>
#include <optional>

#include "search/dice/certainty.hpp"
#include "search/dice/ranking.hpp"
#include "search/playouts.hpp"

namespace bestmove::dice {

template <HasChance G>
class Engine {
 public:
  Engine(const Root<G>& root, const Request& request, Limits limits, TableOf<G> table, int thread,
         Progress<G> progress)
      : root_(root),
        game_(root.game),
        request_(request),
        limits_(std::move(limits)),
        wanted_(std::clamp<std::size_t>(request.multipv, 1, root.moves.size())),
        last_depth_(request.depth.value_or(kMaxPly)),
        worker_(root, limits_, table),
        search_(worker_, knowledge(), thread),
        ranking_(root, search_, wanted_),
        progress_(std::move(progress)) {}

  /// `so_far` is what a search found before it met the dice. It stands until this one is as deep.
  Result<G> run(Result<G> so_far) && {
    result_ = std::move(so_far);
    worker_.counts = result_.counts;
    Stop stop = Stop::kDepth;
    try {
      first_iteration();
      const bool plays_out = game_.is_blind && request_.playouts;
      plays_out ? search_blind() : deepen();
    } catch (const OutOfBudget& out) {
      stop = out.cause == OutOfBudget::kNodes ? Stop::kNodes : Stop::kTime;
      if (out.cause == OutOfBudget::kCancelled) limits_.deadline = Clock::now();
      if (result_.depth == 0 || has_improved()) publish();
      add_playouts();
    }
    find_outcomes();
    result_.stop = solved() ? Stop::kSolved : stop;
    result_.counts = worker_.counts;
    return std::move(result_);
  }

 private:
  using Candidate = typename Ranking<G>::Candidate;

  /// With more moves than this on average, the search is selective.
  static constexpr double kFewMoves = 8;

  bool solved() const { return result_.solved == wanted_; }

  Knowledge knowledge() const {
    if (request_.algorithm == Algorithm::kFullWidth) return Knowledge::kPlain;
    return request_.depth ? Knowledge::kAll : Knowledge::kDeeper;
  }

  /// One ply with no limits, so that there is always a move. Slow nodes could overrun the time even
  /// so, and there the clock is read between moves.
  void first_iteration() {
    Budget clock(limits_);
    if (result_.depth == 0) worker_.budget.set_limits({});
    worker_.visit();
    ranking_.search_all(1, [&] {
      if (HasSlowNodes<G>) clock.poll(0);
    });
    worker_.budget.set_limits(limits_);
    finish_iteration(1);
  }

  void deepen() {
    while (!solved() && depth_ < last_depth_) {
      const int depth = std::min(depth_ + step_, last_depth_);
      const std::uint64_t before = worker_.counts.nodes;
      worker_.visit();
      search_.selective = knowledge() != Knowledge::kPlain && !request_.solve && !game_.is_blind &&
                          search_.mean_moves(root_.moves.size()) > kFewMoves;
      // One depth can take twenty times as long as all before it, so a clock is asked meanwhile.
      const auto between_moves = [&] {
        if (worker_.counts.nodes > 2 * reported_at_ + 10'000) report();
      };
      search_.selective ? ranking_.search_best(depth, between_moves)
                        : ranking_.search_all(depth, between_moves);
      set_step(depth, worker_.counts.nodes - before);
      finish_iteration(depth);
    }
  }

  /// Where many lines meet, one depth more costs little more. Depths are then skipped, so that each
  /// iteration takes a few times as long as the last.
  void set_step(int depth, std::uint64_t nodes) {
    constexpr int kLeastDepth = 8;
    if (depth >= kLeastDepth && nodes < 2 * last_cost_) step_ *= 2;
    if (nodes > 4 * last_cost_) step_ = std::max(1, step_ / 2);
    last_cost_ = nodes;
  }

  void finish_iteration(int depth) {
    depth_ = depth;
    if (depth >= result_.depth || ranking_.solved() == wanted_) publish();
    add_playouts();
    report();
  }

  /// Whether an unfinished iteration has found a move that beats the old best move.
  bool has_improved() const {
    const auto& best = ranking_.moves().front();
    return search_.selective && wanted_ == 1 && depth_ >= result_.depth &&
           best.move != result_.moves.front().move &&
           !(ranking_.is_certain(best) && ranking_.value(best) < 0);
  }

  void publish() {
    result_.moves.clear();
    for (const auto& candidate : ranking_.moves()) {
      if (result_.moves.size() == wanted_ || candidate.depth == 0) break;
      result_.moves.push_back(valued(candidate));
    }
    result_.valued = result_.moves.size();
    result_.solved = ranking_.solved();
    result_.depth = depth_;
    result_.distances = depth_ == 1 && solved();
  }

  RootMove<G> valued(const Candidate& candidate) const {
    RootMove<G> move{.move = candidate.move, .pv = candidate.pv};
    set_value(game_, move, search_.shown(ranking_.value(candidate)), candidate.range.is_solved(),
              ranking_.is_certain(candidate), candidate.depth);
    return move;
  }

  /// With no estimate, playouts choose the move, and the search beside them tries to solve the
  /// game. To solve, it gets seven times as many nodes as they do, and otherwise a third as many.
  void search_blind() {
    playouts_.emplace(root_, worker_, request_.seed);
    for (std::uint64_t slice = 64; !solved() && depth_ < kMaxPly; slice += slice / 4) {
      playouts_->run(worker_.counts.nodes + slice);
      add_playouts();
      report();
      within(request_.solve ? 7 * slice : slice / 3, [&] { deepen(); });
    }
  }

  /// The moves that are not solved get the playouts' values, which fall with their visits. A search
  /// that has gone as deep as any can, and has seen games end, knows better.
  void add_playouts() {
    if (!playouts_ || solved()) return;
    if (depth_ == kMaxPly && ranking_.value(ranking_.moves().front()) != 0) return;
    auto moves = ranking_.moves();
    sort_by(moves, [&](const Candidate& each) {
      if (each.range.is_solved()) return kInfinity;  // so that it wins ties
      return static_cast<Score>(playouts_->edge_of(each.move).visits);
    });
    result_.moves.clear();
    double ceiling = game_.max_value, best_chance = 1;
    for (const Candidate& candidate : moves) {
      if (candidate.range.is_solved()) {
        playouts_->rule_out(candidate.move);
        result_.moves.push_back(valued(candidate));
        continue;
      }
      ceiling = std::min(ceiling, playouts_->value(candidate.move));
      best_chance = std::min(best_chance, playouts_->chance(candidate.move));
      result_.moves.push_back(played_out(candidate, ceiling, best_chance));
    }
    sort_by(result_.moves, &RootMove<G>::score);
    result_.valued = wanted_;
    result_.solved = 0;
  }

  /// A move with the playouts' value and chance, unless a proven bound refutes them.
  RootMove<G> played_out(const Candidate& candidate, double value, double chance) const {
    const double possible = ranking_.within_proofs(candidate, value);
    RootMove<G> move{.move = candidate.move,
                     .score = real_score(possible),
                     .pv = playouts_->line_after(candidate.move)};
    if (possible == value) {
      move.chance = chance;
      move.draw_chance = playouts_->draw_chance(candidate.move);
    } else if (game_.win_value < kUnbounded) {
      move.chance = (possible / game_.win_value + 1) / 2;
    }
    return move;
  }

  /// Finds the exact values whose outcome no roll can change, with at most as much work again.
  void find_outcomes() {
    const auto moves = std::span(result_.moves).first(result_.valued);
    const auto is_open = [](const RootMove<G>& move) { return move.exact() && move.rests_on_dice; };
    if (std::ranges::none_of(moves, is_open)) return;
    try {
      within(worker_.counts.nodes + 10'000, [&] {
        for (RootMove<G>& move : moves) {
          if (!is_open(move)) continue;
          Certainty<G> certainty(root_, worker_);
          move.rests_on_dice = !certainty.holds(move.move, real_value(move.score), last_depth_);
        }
      });
    } catch (const OutOfBudget&) {
      // The values stand without their outcomes.
    }
  }

  /// Runs `work` for at most so many nodes. It throws only at the request's own limits.
  void within(std::uint64_t nodes, const auto& work) {
    Limits share = limits_;
    share.nodes = std::min(limits_.nodes, worker_.counts.nodes + nodes);
    worker_.budget.set_limits(share);
    try {
      work();
    } catch (const OutOfBudget& out) {
      if (out.cause != OutOfBudget::kNodes || share.nodes == limits_.nodes) throw;
    }
    worker_.budget.set_limits(limits_);
  }

  void report() {
    reported_at_ = worker_.counts.nodes;
    result_.counts = worker_.counts;
    if (progress_) progress_(result_);
  }

  const Root<G>& root_;
  const G& game_;
  const Request& request_;
  Limits limits_;
  const std::size_t wanted_;
  const int last_depth_;
  Result<G> result_;
  Worker<G> worker_;
  Star2<G> search_;
  Ranking<G> ranking_;
  std::optional<Playouts<G>> playouts_;
  Progress<G> progress_;
  int depth_ = 0;  // of the last iteration that was finished
  int step_ = 1;
  std::uint64_t last_cost_ = 0;
  std::uint64_t reported_at_ = 0;
};

}  // namespace bestmove::dice
