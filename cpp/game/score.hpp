// Scores are integers, always from the view of the side to move.
//
// A game that is simply won or lost uses *decisive* scores, which hold the distance to the end, so
// that a faster win is a higher score. Everything else (draws, estimates, a final margin
// of points) lies between the two decisive bands.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace bestmove {

using Score = std::int64_t;

/// The longest line that any search follows.
inline constexpr int kMaxPly = 250;

/// Above the bit pattern of every finite double, so that real values can serve as scores.
inline constexpr Score kWin = 0x7ff8'0000'0000'0000;
inline constexpr Score kLoss = -kWin;
inline constexpr Score kDraw = 0;
inline constexpr Score kInfinity = kWin + 1024;
inline constexpr Score kSlowestWin = kWin - 1023;

/// Other scores stay within this, unless the game declares `real_scores`.
inline constexpr Score kMaxEstimate = 90'000;

constexpr Score win_in(int plies) { return kWin - plies; }
constexpr Score loss_in(int plies) { return kLoss + plies; }
constexpr bool is_win(Score score) { return score >= kSlowestWin; }
constexpr bool is_loss(Score score) { return score <= -kSlowestWin; }
constexpr bool is_decisive(Score score) { return is_win(score) || is_loss(score); }

/// The plies until the game ends, for a decisive score.
constexpr int distance(Score score) {
  return static_cast<int>(kWin - (score < 0 ? -score : score));
}

/// Games and the table count distance from a node; the search counts it from the root.
constexpr Score seen_from_root(Score score, int ply) {
  return is_win(score) ? score - ply : is_loss(score) ? score + ply : score;
}
constexpr Score seen_from_node(Score score, int ply) { return seen_from_root(score, -ply); }

/// The bits of a positive double rise with it, so real scores order as values do, and lose nothing.
inline Score real_score(double value) {
  const auto magnitude = std::bit_cast<Score>(std::abs(value));
  return value < 0 ? -magnitude : magnitude;
}
inline double real_value(Score score) {
  return score < 0 ? -std::bit_cast<double>(-score) : std::bit_cast<double>(score);
}

/// A range that holds a position's true score, both ends included.
struct Bounds {
  Score lower;
  Score upper;

  bool operator==(const Bounds&) const = default;
};

}  // namespace bestmove
