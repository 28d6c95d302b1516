// Pruning and reductions: which nodes and moves deserve less work, and how much less. Every margin
// is a multiple of the futility margin in the game's Selectivity.
#pragma once

#include <algorithm>
#include <array>

#include "search/selective/node.hpp"

namespace bestmove {

template <Game G>
class Pruning {
 public:
  using Node = SelectiveNode<G>;

  explicit Pruning(const G& game) : game_(game), settings_(game.selectivity) {}

  /// Reverse futility pruning: the estimate is so far above beta that no reply is likely to bring
  /// it down.
  bool is_reverse_futile(const Node& node) const {
    const Score margin =
        std::max(settings_.futility * (node.depth - node.improving), settings_.least_futility);
    return settings_.futility > 0 && node.depth <= 8 &&
           with_margin(game_, node.informed_estimate(), -margin - node.doubt / 2) >= node.beta;
  }

  /// Razoring: the estimate is so far below alpha that only a noisy move could help.
  bool should_razor(const Node& node) const {
    return settings_.razoring && node.depth <= 6 &&
           node.informed_estimate() + 2 * settings_.futility * node.depth <= node.alpha;
  }

  int null_move_depth(const Node& node) const {
    const Score lead = settings_.futility > 0
                           ? (node.informed_estimate() - node.beta) / (2 * settings_.futility)
                           : 0;
    return node.depth - 4 - node.depth / 4 - static_cast<int>(std::min<Score>(lead, 3));
  }

  /// Whether any way to prune single moves applies. The best root move meets every reply.
  bool skips_moves(const Node& node) const {
    if (node.forced || (node.pv && (node.ply == 1 || !settings_.prunes_full_windows))) return false;
    return HasStaticExchange<G> || settings_.late_moves > 0 || settings_.history_pruning ||
           (settings_.futility > 0 && settings_.futile_moves);
  }

  /// Late move pruning: so many moves have failed that the remaining quiet ones will too.
  bool is_late(const Node& node) const {
    const int allowed = settings_.late_moves + node.depth * node.depth;
    return settings_.late_moves > 0 &&
           node.moves_seen >
               (node.improving || !settings_.fewer_unless_improving ? allowed : allowed / 2 + 1);
  }

  /// Futility pruning: a quiet move, searched to `depth`, is unlikely to lift the estimate to
  /// alpha.
  bool is_futile(const Node& node, int depth) const {
    return settings_.futility > 0 && settings_.futile_moves && depth <= 7 &&
           with_margin(game_, node.estimate,
                       settings_.futility * (depth + 1) + settings_.futility / 2) <= node.floor();
  }

  /// History pruning: the move has nearly always failed elsewhere.
  bool has_bad_history(const Node& node, int history) const {
    return settings_.history_pruning && node.depth <= 4 && history < -kMaxHistory / 9 * node.depth;
  }

  /// Static exchange pruning: the most that a noisy or forcing move may lose, and still be
  /// searched.
  Score noisy_exchange_margin(const Node& node) const {
    return 2 * settings_.futility * node.depth;
  }

  /// The same for any other move, if it would be searched to `depth`.
  Score quiet_exchange_margin(int depth) const {
    return 3 * settings_.futility * depth * depth / 7;
  }

  /// Late move reductions: the plies by which a late move's first search falls short of the
  /// others'.
  int reduction(const Node& node, int history, int reply_cutoffs) const {
    if (node.depth < 3 || node.moves_seen < 2 + (node.pv != nullptr)) return 0;
    int amount = kPly * 3 / 4 + log(node.depth) * log(node.moves_seen) / (kPly * 9 / 4);
    if (node.pv) amount -= kPly;
    if (node.expects_cut) amount += kPly;
    if (!node.improving) amount += kPly / 2;
    if (settings_.counts_cutoffs) amount += reply_cutoffs > 3 ? kPly * 2 / 3 : -kPly / 5;
    if (HasCorrectionKeys<G> && settings_.futility > 0) {
      amount += kPly / 5 - std::min<Score>(node.doubt * kPly / settings_.futility, kPly * 3 / 2);
    }
    amount -= history * 4 * kPly / kMaxHistory;
    return std::clamp(amount * settings_.reduction / (100 * kPly), 0, node.depth - 2);
  }

  /// The plies to add to the second search of a move that beat alpha when reduced: one if it led
  /// the other moves by far, and minus one if only just.
  int retry_adjustment(const Node& node, Score score, int reduced_by) const {
    if (!settings_.adjusts_retries || node.ply == 0) return 0;
    if (score > node.best + settings_.futility / 2 + 2 * node.depth) return 1;
    return score < node.best + node.depth && reduced_by > 1 ? -1 : 0;
  }

 private:
  static constexpr int kPly = 1024;

  /// The natural logarithm, times kPly. Whole numbers make it the same on every machine.
  static int log(int n) {
    static constexpr auto kLogs = [] {
      std::array<int, 256> logs{};
      for (int i = 2; i < 256; ++i) logs[i] = logs[i - 1] + 2 * kPly / (2 * i - 1);
      return logs;
    }();
    return kLogs[std::min(n, 255)];
  }

  const G& game_;
  const Selectivity& settings_;
};

}  // namespace bestmove
