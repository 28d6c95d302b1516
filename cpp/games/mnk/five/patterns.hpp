// What a stone on an empty cell would make: a *pattern* in each of the four directions, and their
// *combination*. Both are looked up in tables that are worked out here from the rules.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace bestmove::mnk::five {

/// Each is defined by what one more stone could make of it.
enum Pattern : std::uint8_t {
  kDead,  // there is no room for five
  kOne,
  kClosedTwo,    // can become no open three
  kOpenTwo,      // can become an open three
  kWideTwo,      // in three ways or more
  kClosedThree,  // can become no open four
  kOpenThree,    // can become an open four
  kWideThree,    // in two ways or more
  kClosedFour,   // can become five
  kOpenFour,     // in two ways or more, so that no block helps
  kFive,
  kPatterns
};

/// A pattern depends on this many cells to either side: those of the lines through its own cell
/// and, unless overlines count, their flanks.
constexpr int reach_of(bool overlines) { return overlines ? 4 : 5; }
inline constexpr int kMaxReach = reach_of(false);

/// Those cells, with two bits each: 0 is empty, 1 + side is a stone, and 3 is off the board.
using Window = std::uint32_t;

/// One side's patterns in the four directions, with four bits each.
using Star = std::uint16_t;

inline constexpr Star kLargestStar = 0x1111 * kFive;

constexpr Pattern pattern_in(Star star, int direction) {
  return static_cast<Pattern>(star >> 4 * direction & 15);
}

constexpr Star with_pattern(Star star, int direction, Pattern pattern) {
  return static_cast<Star>((star & ~(15 << 4 * direction)) | pattern << 4 * direction);
}

/// What a stone would do, as bits.
enum Threat : std::uint8_t {
  kWins = 1,
  kForks = 2,          // threatens five on two cells: an open four, or two fours
  kFour = 4,           // threatens five
  kFourAndMore = 8,    // a four that prepares another
  kDoubleAttack = 16,  // an open three, with a four or another open three
  kBuilds = 32,        // an open two or a three
};
using Threats = std::uint8_t;

/// The ways to choose four patterns, in no order.
inline constexpr int kCombinations =
    kPatterns * (kPatterns + 1) * (kPatterns + 2) * (kPatterns + 3) / 24;

/// A combination's index and threats, in one small word that is quick to compare.
enum Combination : std::uint16_t { kNothing };  // all those that hold less than a two

inline constexpr int kThreatBits = 6;
static_assert(kCombinations << kThreatBits < 1 << 16);

constexpr unsigned index_of(Combination combination) { return combination >> kThreatBits; }
constexpr Threats threats_of(Combination combination) {
  return combination & ((1 << kThreatBits) - 1);
}

namespace tables {

/// The pattern for `own` stones on a centre and within its reach, given those for one stone more.
inline Pattern classify(bool overlines, unsigned own, unsigned blocked, const auto& with_stone_on) {
  const int reach = reach_of(overlines);
  int stones = 0;
  for (int first = reach - 4; first <= reach; ++first) {
    const unsigned line = 0b11111 << first;
    const unsigned flanks = overlines ? 0 : 0b1000001 << (first - 1);
    if (!(line & blocked) && !(flanks & own)) stones = std::max(stones, std::popcount(line & own));
  }
  const auto ways_to = [&](Pattern least, Pattern most) {
    int ways = 0;
    for (unsigned cell = 1; cell <= 1u << 2 * reach; cell <<= 1) {
      if (cell & (own | blocked)) continue;
      ways += with_stone_on(cell) >= least && with_stone_on(cell) <= most;
    }
    return ways;
  };
  switch (stones) {
    case 0:
      return kDead;
    case 1:
      return kOne;
    case 2: {
      const int ways = ways_to(kOpenThree, kWideThree);
      return ways == 0 ? kClosedTwo : ways < 3 ? kOpenTwo : kWideTwo;
    }
    case 3: {
      const int ways = ways_to(kOpenFour, kOpenFour);
      return ways == 0 ? kClosedThree : ways == 1 ? kOpenThree : kWideThree;
    }
    case 4:
      return ways_to(kFive, kFive) == 1 ? kClosedFour : kOpenFour;
    default:
      return kFive;
  }
}

/// Cells of one bit, less their centre, as the low bits of a Window.
constexpr Window spread(unsigned cells, int reach) {
  Window bits = (cells & ((1 << reach) - 1)) | cells >> (reach + 1) << reach;
  bits = (bits | bits << 8) & 0x00ff'00ff;
  bits = (bits | bits << 4) & 0x0f0f'0f0f;
  bits = (bits | bits << 2) & 0x3333'3333;
  return (bits | bits << 1) & 0x5555'5555;
}

/// For each Window, the pattern of side 0 in the low four bits and that of side 1 in the high.
[[gnu::noinline]] inline std::vector<std::uint8_t> make_patterns(bool overlines) {
  const int reach = reach_of(overlines);
  const unsigned centre = 1 << reach;
  const unsigned all = (2 << 2 * reach) - 1;
  // Own stones are in the even bits, and obstacles in the odd.
  std::vector<Pattern> by_masks(1 << 4 * reach);
  for (unsigned blocked = 0; blocked <= all; ++blocked) {
    if (blocked & centre) continue;
    const unsigned free = all & ~blocked & ~centre;
    // The subsets of the free cells come largest first, as `classify` needs.
    for (unsigned own = free;; own = (own - 1) & free) {
      const Window masks = spread(own, reach) | spread(blocked, reach) << 1;
      by_masks[masks] = classify(overlines, own | centre, blocked, [&](unsigned cell) {
        return by_masks[masks | spread(cell, reach)];
      });
      if (own == 0) break;
    }
  }
  std::vector<std::uint8_t> patterns(by_masks.size());
  for (Window window = 0; window < patterns.size(); ++window) {
    const Window first = window & 0x5555'5555;
    const Window second = window >> 1 & 0x5555'5555;
    patterns[window] = static_cast<std::uint8_t>(by_masks[(first & ~second) | second << 1] |
                                                 by_masks[(second & ~first) | first << 1] << 4);
  }
  return patterns;
}

/// The two best patterns decide all threats.
constexpr Threats threats_of(Pattern best, Pattern second) {
  if (best == kFive) return kWins;
  const auto builds = [](Pattern pattern) { return pattern >= kOpenTwo && pattern < kClosedFour; };
  const bool forks = best == kOpenFour || second == kClosedFour;
  const bool four = best >= kClosedFour;
  return (forks ? kForks : 0) | (four ? kFour : 0) |
         (forks || (four && second >= kClosedThree) ? kFourAndMore : 0) |
         (second >= kOpenThree ? kDoubleAttack : 0) |
         (forks || builds(best) || builds(second) ? kBuilds : 0);
}

/// Four patterns, the weakest first.
using Four = std::array<Pattern, 4>;

/// Two patterns together are worth more than their sum.
constexpr std::uint8_t promise_of(const Four& patterns) {
  constexpr std::array<int, kPatterns> kWorth{0, 1, 3, 7, 9, 9, 18, 22, 16, 120, 250};
  int promise = kWorth[patterns[3]] * (kWorth[patterns[2]] + kWorth[patterns[1]] / 2) / 10;
  for (const Pattern pattern : patterns) promise += kWorth[pattern];
  return static_cast<std::uint8_t>(std::min(promise, 255));
}

/// Their place among all such: the combinatorial number system.
constexpr int place_of(const Four& patterns) {
  const auto [a, b, c, d] = patterns;
  return a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
}

struct Combinations {
  Combinations() {
    for (Star star = 0; star <= kLargestStar; ++star) {
      Four patterns{pattern_in(star, 0), pattern_in(star, 1), pattern_in(star, 2),
                    pattern_in(star, 3)};
      std::ranges::sort(patterns);
      if (patterns[3] <= kOne || patterns[3] > kFive) continue;
      const int index = place_of(patterns);
      by_star[star] =
          static_cast<Combination>(index << kThreatBits | threats_of(patterns[3], patterns[2]));
      promises[index] = promise_of(patterns);
    }
  }

  std::array<Combination, kLargestStar + 1> by_star{};
  std::array<std::uint8_t, kCombinations> promises{promise_of({kDead, kOne, kOne, kOne})};
};

inline const Combinations kCombinationTables;

}  // namespace tables

/// Made on first use, since the table for exactly five takes a megabyte.
template <bool Overlines>
const std::uint8_t* patterns_by_window() {
  static const auto patterns = tables::make_patterns(Overlines);
  return patterns.data();
}

inline Combination combination_of(Star star) { return tables::kCombinationTables.by_star[star]; }

/// How good a move that makes this combination is likely to be.
inline int promise_of(Combination combination) {
  return tables::kCombinationTables.promises[index_of(combination)];
}

}  // namespace bestmove::mnk::five
