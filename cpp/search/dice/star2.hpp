// Expectiminimax with the table, move ordering and Ballard's Star2. Unless it is `selective`, they
// only save work: the value is expectiminimax's at that depth.
//
// A value of `max_value` in size is always certain. Estimates and mixed averages stay below it.
#pragma once

#include <algorithm>
#include <vector>

#include "search/dice/memory.hpp"
#include "search/full_width.hpp"
#include "tree/expectation.hpp"

namespace bestmove::dice {

template <HasChance G>
class Star2 {
 public:
  using Moves = std::vector<MoveOf<G>>;

  /// Each `thread` but 0 takes the rolls in an order of its own, and so shares the work.
  Star2(Worker<G>& worker, Knowledge knowledge, int thread)
      : worker_(worker),
        game_(worker.game),
        plain_(knowledge == Knowledge::kPlain),
        nothing_{-game_.max_value, true},
        most_uncertain_(std::nextafter(game_.max_value, 0)),
        memory_(worker, knowledge >= Knowledge::kDeeper) {
    if (thread > 0) shuffle_.emplace(thread);
  }

  /// Whether a player's moves are searched on only if their estimates rank near the best.
  bool selective = false;

  /// Searches the state after a move, with `depth` left there, until its range answers the goals.
  /// `pv` gets the best line from there, up to the first roll.
  Range search(const StateOf<G>& state, MoveOf<G> move, int depth, int ply, Goals goals,
               Moves* pv = nullptr) {
    Node node(game_, state, move, depth, ply + 1);
    node.goals = goals;
    node.pv = node.state.is_chance ? nullptr : pv;
    open(node);
    finish(node);
    return node.range;
  }

  /// How many moves a player has had on average, if a root has so many.
  double mean_moves(std::size_t at_root) const {
    return static_cast<double>(moves_listed_ + at_root) / static_cast<double>(lists_ + 1);
  }

  /// A value as users see it.
  double shown(double value) const {
    return std::abs(value) == most_uncertain_ ? std::copysign(game_.max_value, value) : value;
  }

 private:
  /// Listing so many moves takes long enough to look at the clock afterwards.
  static constexpr std::size_t kLongList = 16;
  /// Sums that differ by this share of their terms differ only by rounding.
  static constexpr double kRounding = 1e-14;

  struct Ranked {
    double rank;
    std::size_t index;
    MoveOf<G> move;
  };

  /// Its search can be left after any move, and taken up again with lower goals.
  struct Node {
    Node(const G& game, const StateOf<G>& parent, MoveOf<G> move, int depth_left, int plies)
        : state(game.play(parent, move)), depth(depth_left), ply(plies) {}

    bool is_done() const { return range.answers(goals); }

    StateOf<G> state;
    int depth;
    int ply;
    Goals goals = kNoGoals;
    Range range;
    Moves* pv = nullptr;
    // After a roll:
    double probability = 1;
    std::array<double, 2> later;  // what the floors of the rolls after it add to the average
    // Where a player moves:
    GrowingList<Ranked, 32> moves;
    std::size_t width = 0;  // how many of them to search
    std::size_t tried = 0;
    std::size_t best = 0;
    Floor conceded{kUnbounded, true};  // the other player's floor, over the moves tried
  };

  /// Settles a leaf, or a node that the table knows. Otherwise it puts a player's moves in order.
  void open(Node& node) {
    const StateOf<G>& state = node.state;
    const int mover = game_.to_move(state);
    node.depth == 0 ? worker_.visit_without_table() : worker_.visit();
    node.range = {{nothing_, nothing_}};
    if (const auto score = worker_.ending(state, node.ply, Repeats::kByRule)) {
      const double value = checked_value(game_, "outcome", state, *score);
      node.range = worker_.leaf(Range::exactly(mover, value, true));
    } else if (node.depth == 0 || node.ply == kLongestLine<G>) {
      node.range = worker_.leaf(Range::exactly(mover, estimate(state), false));
    } else if (!node.is_done()) {
      const auto [known, table_move] = memory_.find(state, node.depth);
      const bool needs_line = node.pv && known && known->is_exact();
      if (known && known->answers(node.goals) && !needs_line) {
        ++worker_.counts.table_hits;
        node.range = *known;
      } else if (!state.is_chance) {
        order(node, table_move);
      } else if (known) {
        // A bound has fallen short once. The exact value will serve every later visit.
        node.goals = kNoGoals;
      }
    }
  }

  double estimate(const StateOf<G>& state) const {
    const Score score = plain_ ? game_.plain_estimate(state) : engine_estimate(game_, state);
    const double value = game_.value(state, score);
    // A model's estimate may stray past the bound, but the game's own may not.
    if (std::abs(value) > game_.max_value) {
      checked_value(game_, "estimate", state, game_.plain_estimate(state));
    }
    return std::clamp(value, -most_uncertain_, most_uncertain_);
  }

  /// The table's move comes first. The rest go by their estimates where that is cheap beside
  /// searching them, and else by the history.
  void order(Node& node, int table_move) {
    const int mover = game_.to_move(node.state);
    MovesOf<G> moves;
    game_.moves(node.state, moves);
    ++lists_;
    moves_listed_ += node.width = moves.size();
    if (moves.size() > kLongList) worker_.budget.poll(worker_.counts.nodes);
    const bool looks = node.depth > 1 && moves.size() > 1 && (selective || table_move == kNoMove);
    for (const auto& move : moves) {
      const double rank = looks ? search(node.state, move, 0, node.ply, kNoGoals)[mover].value
                                : history_[2 * game_.code(node.state, move) + mover];
      node.moves.push_back({rank, node.moves.size(), move});
    }
    std::sort(node.moves.begin(), node.moves.end(), [](const Ranked& one, const Ranked& other) {
      return one.rank != other.rank ? one.rank > other.rank : one.index < other.index;
    });
    if (looks && selective) node.width = width_of(node);
    if (table_move == kNoMove) return;
    const auto found = std::ranges::find(node.moves, table_move, [&](const Ranked& each) {
      return game_.code(node.state, each.move);
    });
    if (found == node.moves.end()) return;
    node.width += found >= node.moves.begin() + node.width;
    std::rotate(node.moves.begin(), found, found + 1);
  }

  /// One move at depth 2, and twice as many for each depth more. Moves that tie stay together.
  static std::size_t width_of(const Node& node) {
    std::size_t width = std::min(node.moves.size(), std::size_t{1} << std::min(node.depth - 2, 30));
    while (width < node.moves.size() && node.moves[width].rank == node.moves[width - 1].rank)
      ++width;
    return width;
  }

  void finish(Node& node) {
    if (node.state.is_chance && !node.is_done()) average(node);
    while (!node.is_done()) try_next_move(node);
  }

  void try_next_move(Node& node) {
    const int mover = game_.to_move(node.state), other = 1 - mover;
    const MoveOf<G> move = node.moves[node.tried].move;
    Floor& own = node.range[mover];
    Goals goals = node.goals;
    goals[other] = std::min(goals[other], -own.value);
    Moves rest;
    const Range child =
        search(node.state, move, node.depth - 1, node.ply, goals, node.pv ? &rest : nullptr);
    if (node.tried == 0 || child[mover].value > -goals[other]) {
      node.best = node.tried;
      if (node.pv) {
        *node.pv = std::move(rest);
        node.pv->insert(node.pv->begin(), move);
      }
    }
    if (child[mover].value == own.value) own.proven |= child[mover].proven;
    if (child[mover].value > own.value) own = child[mover];
    node.conceded = {std::min(node.conceded.value, child[other].value),
                     node.conceded.proven && child[other].proven};

    // No move is skipped while all those tried are sure to lose.
    const bool has_more = ++node.tried < node.moves.size();
    const bool is_lost = node.conceded.value >= game_.max_value;
    if (node.is_done()) {
      worker_.counts.cutoffs += has_more;
    } else if (!has_more || (node.tried >= node.width && !is_lost)) {
      node.range[other] = {node.conceded.value, node.conceded.proven && !has_more};
    } else {
      return;
    }
    remember_choice(node);
  }

  void remember_choice(const Node& node) {
    const int mover = game_.to_move(node.state);
    const auto code = [&](std::size_t i) { return game_.code(node.state, node.moves[i].move); };
    memory_.store(node.state, node.depth, node.range, node.goals, code(node.best));
    if (node.best == 0) return;
    const int bonus = std::min(256 * node.depth, kMaxHistory / 8);
    history_.update(2 * code(node.best) + mover, bonus);
    history_.update(2 * code(0) + mover, -bonus);
  }

  void average(Node& node) {
    std::vector<Node> rolls = roll_all(node);
    // Probing: one move after each roll gives its mover a floor, and often those are enough.
    std::optional<int> side = sweep(node, rolls, [&](Node& roll) {
      open(roll);
      if (!roll.is_done() && !roll.state.is_chance) try_next_move(roll);
    });
    if (!side) {
      side = sweep(node, rolls, [&](Node& roll) {
        worker_.path.enter(game_, roll.state, roll.ply, Repeats::kByRule);
        finish(roll);
      });
    }
    if (side) {
      ++worker_.counts.cutoffs;
      Floor& floor = node.range[*side] = mean_floor(rolls, *side);
      floor.value = std::max(floor.value, node.goals[*side]);  // whatever the rounding
    } else {
      const Floor mean = mean_floor(rolls, 0);
      node.range = {{mean, {-mean.value, mean_floor(rolls, 1).proven}}};
    }
    memory_.store(node.state, node.depth, node.range, node.goals, kNoMove);
  }

  /// The states after the rolls that can happen.
  std::vector<Node> roll_all(const Node& node) {
    const Rolls<G> rolls(game_, node.state);
    const std::size_t count = rolls.size(), first = shuffle_ ? shuffle_->below(count) : 0;
    std::vector<Node> children;
    children.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index = shuffle_ ? (first + count - i) % count : i;
      if (rolls.probabilities[index] == 0) continue;
      if (HasSlowNodes<G>) worker_.budget.check(worker_.counts.nodes);
      Node& child =
          children.emplace_back(game_, node.state, rolls.moves[index], node.depth, node.ply + 1);
      child.probability = rolls.probabilities[index];
      child.range = {{nothing_, nothing_}};
    }
    return children;
  }

  /// Does `work` on each roll that is not yet exact, with the goals at which it would settle the
  /// average (Star1). Gives the player who has reached the node's goal, if one has.
  std::optional<int> sweep(const Node& node, std::vector<Node>& rolls, const auto& work) {
    std::array<double, 2> sum{};
    const auto add = [&](const Node& roll) {
      for (const int side : {0, 1}) sum[side] += roll.probability * roll.range[side].value;
    };
    for (auto roll = rolls.rbegin(); roll != rolls.rend(); add(*roll++)) roll->later = sum;
    sum = {};
    for (Node& roll : rolls) {
      for (const int side : {0, 1}) {
        const double goal =
            needed(node.goals[side], sum[side] + roll.later[side], roll.probability);
        roll.goals[side] = std::min(roll.goals[side], goal);
      }
      if (!roll.is_done()) work(roll);
      for (const int side : {0, 1}) {
        if (roll.range[side].value >= roll.goals[side]) return side;
      }
      add(roll);
    }
    return std::nullopt;
  }

  /// The floor that one roll needs for the average to reach `goal`, with what the others add.
  double needed(double goal, double others, double probability) const {
    if (goal >= game_.max_value || others == -kUnbounded) return kUnbounded;
    return (goal - others - kRounding * (std::abs(goal) + std::abs(others))) / probability;
  }

  Floor mean_floor(const std::vector<Node>& rolls, int side) const {
    tree::Expectation expectation(1, nothing_.value, -nothing_.value);
    Floor mean = rolls.front().range[side];
    bool is_mixed = false;
    for (const Node& roll : rolls) {
      expectation.add(roll.probability, roll.range[side].value);
      mean.proven &= roll.range[side].proven;
      is_mixed |= roll.range[side].value != mean.value;
    }
    if (is_mixed) mean.value = std::clamp(expectation.sum(), -most_uncertain_, most_uncertain_);
    return mean;
  }

  Worker<G>& worker_;
  const G& game_;
  const bool plain_;
  const Floor nothing_;
  const double most_uncertain_;
  Memory<G> memory_;
  History<G> history_;
  std::optional<Random> shuffle_;
  std::uint64_t lists_ = 0;
  std::uint64_t moves_listed_ = 0;
};

}  // namespace bestmove::dice
