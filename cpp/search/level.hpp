// Weaker play. A level below full strength looks less far ahead, values every move, and then
// misjudges each by a bounded random amount, so its mistakes are moves that looked nearly as good.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/hash.hpp"
#include "search/request.hpp"

namespace bestmove {

struct Handicap {
  int depth;
  std::uint64_t nodes;  // a limit that, unlike time, is the same on every machine
  double error;  // the most that a move is misjudged, in multiples of the game's mistake_size
};

inline constexpr std::array<Handicap, kFullStrength - 1> kHandicaps{{
    {1, 1'000, 6.0},
    {1, 2'000, 4.0},
    {2, 4'000, 3.0},
    {2, 8'000, 2.2},
    {3, 16'000, 1.5},
    {4, 32'000, 1.0},
    {5, 64'000, 0.6},
    {6, 128'000, 0.35},
    {8, 256'000, 0.15},
}};

/// The index of the move that `level` plays, among those that have a value.
template <Game G>
std::size_t pick_for_level(const Root<G>& root, const Result<G>& result, int level,
                           std::uint64_t seed) {
  const auto moves = std::span(result.moves).first(result.valued);
  // A win that was seen is always played. A loss counts as two mistakes below the worst other move.
  if (is_decisive(moves.front().score)) return 0;
  const auto value = [&](Score score) { return root.game.value(root.state, score); };
  const auto last_open = std::ranges::find_if(moves, is_loss, &RootMove<G>::score) - 1;
  const double spread = value(moves.front().score) - value(last_open->score);
  double mistake = spread > 0 ? spread / 3 : 1;
  if constexpr (HasMistakeSize<G>) mistake = value(G::mistake_size) - value(0);

  // One seed serves a whole game, so the position must change the errors too.
  if constexpr (HasKey<G>) seed ^= mix(root.game.key(root.state));
  seed = mix(seed + moves.size());

  std::vector<double> judged;
  for (const RootMove<G>& move : moves) {
    const double worth =
        is_loss(move.score) ? value(last_open->score) - 2 * mistake : value(move.score);
    const double chance = static_cast<double>(random_at(seed, judged.size()) >> 11) * 0x1p-53;
    judged.push_back(worth + chance * mistake * kHandicaps[level - 1].error);
  }
  return static_cast<std::size_t>(std::ranges::max_element(judged) - judged.begin());
}

}  // namespace bestmove
