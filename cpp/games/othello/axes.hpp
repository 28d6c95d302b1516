// Four bitboards, one for each axis of the board: rows, columns and the two diagonals.
//
// The rules are written once, over this type. With AVX2 it is one register; elsewhere it is four
// words, which the compiler keeps apart.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace bestmove::othello {

using Bitboard = std::uint64_t;

/// How far a square's number moves with one step forward: east, south, south-east and south-west.
inline constexpr std::array<int, 4> kSteps{1, 8, 9, 7};

#ifdef __AVX2__

using Axes = Bitboard __attribute__((vector_size(32)));

inline constexpr Axes kShifts{kSteps[0], kSteps[1], kSteps[2], kSteps[3]};

/// Shifts know nothing of the board's edges: callers mask off what wraps round.
inline Axes forward(Axes a, unsigned steps = 1) { return a << (kShifts * steps); }
inline Axes backward(Axes a, unsigned steps = 1) { return a >> (kShifts * steps); }

inline Axes lowest(Axes a) { return a & -a; }

/// The bits below the only one of `a`, or none if it has none.
inline Axes below(Axes a) { return (a - 1) & ~Axes(a == 0); }

/// Of the squares in line with `a`, those above its highest. Other bits mean nothing.
inline Axes above_highest(Axes a) {
  a |= backward(a);
  a |= backward(a, 2);
  return ~(a | backward(a, 4));
}

/// All bits on the axes where `a` is the greater. Neither may have the last square.
inline Axes exceeds(Axes a, Axes b) { return Axes(_mm256_cmpgt_epi64(__m256i(a), __m256i(b))); }

inline Bitboard on_any_axis(Axes a) {
  const __m128i half = _mm256_castsi256_si128(__m256i(a)) | _mm256_extracti128_si256(__m256i(a), 1);
  return _mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

/// As `on_each_axis(on_any_axis(a))`, without leaving the register.
inline Axes shared(Axes a) {
  a |= Axes(_mm256_shuffle_epi32(__m256i(a), 0b01'00'11'10));
  return a | Axes(_mm256_permute2x128_si256(__m256i(a), __m256i(a), 1));
}

#else

struct Axes {
  Bitboard lanes[4];
  constexpr Bitboard operator[](int axis) const { return lanes[axis]; }
};

template <class Lane>
[[gnu::always_inline]] constexpr Axes each_axis(Lane lane) {
  return {lane(0), lane(1), lane(2), lane(3)};
}

inline Axes operator&(Axes a, Axes b) {
  return each_axis([&](int i) { return a[i] & b[i]; });
}
inline Axes operator|(Axes a, Axes b) {
  return each_axis([&](int i) { return a[i] | b[i]; });
}
inline Axes operator^(Axes a, Axes b) {
  return each_axis([&](int i) { return a[i] ^ b[i]; });
}
inline Axes operator~(Axes a) {
  return each_axis([&](int i) { return ~a[i]; });
}

inline Axes forward(Axes a, unsigned steps = 1) {
  return each_axis([&](int i) { return a[i] << (kSteps[i] * steps); });
}
inline Axes backward(Axes a, unsigned steps = 1) {
  return each_axis([&](int i) { return a[i] >> (kSteps[i] * steps); });
}

inline Axes lowest(Axes a) {
  return each_axis([&](int i) { return a[i] & -a[i]; });
}

inline Axes below(Axes a) {
  return each_axis([&](int i) { return a[i] - (a[i] != 0); });
}

inline Axes above_highest(Axes a) {
  return each_axis([&](int i) { return ~Bitboard{1} << (63 - std::countl_zero(a[i] | 1)); });
}

inline Axes exceeds(Axes a, Axes b) {
  return each_axis([&](int i) { return -Bitboard{a[i] > b[i]}; });
}

inline Bitboard on_any_axis(Axes a) { return a[0] | a[1] | a[2] | a[3]; }

inline Axes shared(Axes a) {
  return each_axis([&](int) { return on_any_axis(a); });
}

#endif

inline Axes on_each_axis(Bitboard squares) { return Axes{squares, squares, squares, squares}; }

}  // namespace bestmove::othello
