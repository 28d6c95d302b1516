// A compiled game's move, in 16 bytes. One or two numbers are kept as they are. More are kept at
// seven bits a byte (LEB128), after their signs have moved to the lowest bit.
#pragma once

#include <array>
#include <cstdint>

#include "games/compiled/rules.hpp"

namespace bestmove::compiled {

struct Move {
  std::int64_t words[2];

  bool operator==(const Move&) const = default;

  /// Returns whether the numbers fit.
  bool pack(Words numbers) {
    if (numbers.size() <= 2) {
      *this = {{numbers[0], numbers.size() == 2 ? numbers[1] : 0}};
      return true;
    }
    *this = {};
    auto* next = reinterpret_cast<unsigned char*>(words);
    const auto* const end = next + sizeof words;
    for (const std::int64_t number : numbers) {
      std::uint64_t rest = static_cast<std::uint64_t>(number) << 1 ^ (number >> 63);
      do {
        if (next == end) return false;
        *next++ = static_cast<unsigned char>((rest & 0x7f) | (rest > 0x7f) << 7);
      } while (rest >>= 7);
    }
    return true;
  }

  using Room = std::array<std::int64_t, kMostMoveNumbers>;

  /// The numbers, which it may put in `room`.
  Words unpack(std::size_t count, Room& room) const {
    if (count <= 2) return {words, count};
    const auto* next = reinterpret_cast<const unsigned char*>(words);
    for (std::size_t i = 0; i < count; ++i) {
      std::uint64_t bits = *next & 0x7f;
      for (int shift = 7; *next++ > 0x7f; shift += 7) bits |= std::uint64_t{*next & 0x7fu} << shift;
      room[i] = static_cast<std::int64_t>(bits >> 1 ^ -(bits & 1));
    }
    return {room.data(), count};
  }
};

}  // namespace bestmove::compiled
