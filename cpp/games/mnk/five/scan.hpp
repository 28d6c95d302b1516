// Finding the few cells of a large board that pass a test.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace bestmove::mnk::five {

/// Cells are scanned in blocks of this many. Those past the board's end have no patterns.
inline constexpr int kBlock = 64;

constexpr int padded(int cells) { return (cells + kBlock - 1) / kBlock * kBlock; }

/// The top bit of each byte, in one word.
inline std::uint64_t top_bits(const std::array<std::uint8_t, kBlock>& bytes) {
  std::uint64_t bits = 0;
#ifdef __AVX2__
  for (int i = 0; i < kBlock; i += 32) {
    __m256i part;
    std::memcpy(&part, &bytes[i], sizeof part);
    bits |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(part))} << i;
  }
#else
  static_assert(std::endian::native == std::endian::little);
  for (int i = 0; i < kBlock; i += 8) {
    std::uint64_t part;
    std::memcpy(&part, &bytes[i], sizeof part);
    bits |= ((part & 0x8080'8080'8080'8080) * 0x0002'0408'1020'4081 >> 56) << i;
  }
#endif
  return bits;
}

/// Visits the cells below `end` that pass `test`. The tests become vector instructions, and only
/// the cells that pass cost a branch.
void for_each_cell_where(int end, auto test, auto visit) {
  for (int first = 0; first < end; first += kBlock) {
    std::array<std::uint8_t, kBlock> passes;
    for (int i = 0; i < kBlock; ++i) passes[i] = test(first + i) ? 0xff : 0;
    for (auto cells = top_bits(passes); cells; cells &= cells - 1) {
      visit(first + std::countr_zero(cells));
    }
  }
}

}  // namespace bestmove::mnk::five
