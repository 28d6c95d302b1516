#pragma once

#include <cstdint>

namespace bestmove {

struct Counts {
  std::uint64_t nodes = 0;    // visited, the root and the leaves included
  std::uint64_t leaves = 0;   // the API's "comparisons"
  std::uint64_t cutoffs = 0;  // cuts that skipped at least one child
  std::uint64_t table_hits = 0;
  std::uint64_t lookups = 0;  // leaves that a book or an endgame table answered

  Counts& operator+=(const Counts& other) {
    nodes += other.nodes;
    leaves += other.leaves;
    cutoffs += other.cutoffs;
    table_hits += other.table_hits;
    lookups += other.lookups;
    return *this;
  }
};

}  // namespace bestmove
