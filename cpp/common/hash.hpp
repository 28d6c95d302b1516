#pragma once

#include <cstdint>

namespace bestmove {

/// The SplitMix64 finaliser: a one-to-one scramble in which every bit depends on every other.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

inline constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

/// Number `index` (from 0) of the SplitMix64 sequence that starts at `seed`.
constexpr std::uint64_t random_at(std::uint64_t seed, std::uint64_t index) {
  return mix(seed + (index + 1) * kGoldenRatio);
}

}  // namespace bestmove
