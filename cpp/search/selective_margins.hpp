// The selective search's judgement: which nodes and moves deserve less work, and how much less.
// Every margin is a multiple of one in the game's Selectivity.
#pragma once

#include <algorithm>
#include <array>

#include "search/selective_node.hpp"

namespace bestmove {

template <Game G>
class Margins {
 public:
  using Node = SelectiveNode<G>;

  /// The estimate is so far above beta that no reply is likely to bring it down.
  static bool is_safely_above(const Node& node) {
    return kStep > 0 && node.depth <= 8 &&
           node.informed_estimate() - kStep * (node.depth - node.improving) >= node.beta;
  }

  /// The estimate is so far below alpha that only a noisy move could help.
  static bool is_far_below(const Node& node) {
    return HasExchanges<G> && node.depth <= 3 &&
           node.informed_estimate() + 3 * kStep * node.depth <= node.alpha;
  }

  static int null_move_depth(const Node& node) {
    const Score lead = kStep > 0 ? (node.informed_estimate() - node.beta) / (2 * kStep) : 0;
    return node.depth - 4 - node.depth / 4 - static_cast<int>(std::min<Score>(lead, 3));
  }

  /// So many moves have failed that the remaining quiet ones will too.
  static bool is_late(const Node& node) {
    const int allowed = kTuning.late_moves + node.depth * node.depth;
    return kTuning.late_moves > 0 &&
           node.moves_seen > (node.improving || !HasStagedMoves<G> ? allowed : allowed / 2 + 1);
  }

  /// A quiet move, searched to `depth`, is unlikely to lift the estimate to alpha.
  static bool is_futile(const Node& node, int depth) {
    return kStep > 0 && depth <= 7 &&
           node.estimate + kStep * (depth + 1) + kStep / 2 <= node.floor();
  }

  static bool has_failed_too_often(const Node& node, int history) {
    return HasGestures<G> && node.depth <= 4 && history < -kMaxHistory / 12 * node.depth;
  }

  /// The most that a noisy or forcing move may lose in an exchange, and still be searched.
  static Score affordable_sacrifice(const Node& node) { return 3 * kStep * node.depth / 2; }

  /// The same for any other move, if it would be searched to `depth`.
  static Score affordable_slip(int depth) { return kStep * depth * depth / 4; }

  /// The plies by which a late move's first search falls short of the others'.
  static int reduction(const Node& node, int history) {
    if (node.depth < 2 || node.moves_seen < 2 + (node.pv != nullptr)) return 0;
    int amount = kPly * 3 / 4 + log(node.depth) * log(node.moves_seen) / (kPly * 9 / 4);
    if (node.pv) amount -= kPly;
    if (node.expects_cut) amount += kPly;
    if (!node.improving) amount += kPly / 2;
    amount -= history * 4 * kPly / kMaxHistory;
    return std::clamp(amount * kTuning.reduction / (100 * kPly), 0, node.depth - 2);
  }

 private:
  static constexpr Selectivity kTuning = G::selectivity;
  static constexpr Score kStep = kTuning.futility;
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
};

}  // namespace bestmove
