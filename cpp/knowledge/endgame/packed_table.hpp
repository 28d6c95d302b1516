// An endgame table as it is stored. Blocks of codes are compressed one by one, so that a probe
// unpacks only its own. Each code is predicted from two that stand a fixed way before it, and
// written with rANS (asymmetric numeral systems) by how often it follows that pair in this table.
#pragma once

#include <array>

#include "knowledge/data_file.hpp"
#include "knowledge/endgame/distance.hpp"

namespace bestmove::endgame {

inline constexpr std::uint32_t kBlockSize = 1024;
using Block = std::array<Code, kBlockSize>;

/// The contents of a file for `codes`. An unused index gets whatever code packs well. Tables of the
/// distance to a reset have `longest`.
Bytes pack(std::uint32_t material, Codes codes, std::optional<Longest> longest);

class PackedTable {
 public:
  explicit PackedTable(DataFile file);

  std::uint32_t material() const { return material_; }
  Longest longest() const { return longest_; }
  void unpack(std::uint32_t block, Block& codes) const;

  /// One code that may follow a pair, and its share of 2^15.
  struct Odds {
    std::uint16_t code;
    std::uint16_t share;
  };

 private:
  DataFile file_;
  std::uint32_t material_, lag_, other_lag_, edge_;
  Longest longest_;
  std::span<const Odds> odds_;             // for each pair in turn, the likeliest first
  std::span<const std::uint32_t> starts_;  // of each block's words
  std::span<const std::uint16_t> words_;
  std::vector<std::uint32_t> first_odds_;  // by pair
};

}  // namespace bestmove::endgame
