// A transposition table that serves several searches of one game, one after another.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/parts/history.hpp"
#include "search/parts/table_memory.hpp"
#include "search/request.hpp"

namespace bestmove {

class KeptTable {
 public:
  /// The table for a search of `root`. It starts empty if what it holds could mislead.
  template <Game G>
  TableLease& lease_for(const Root<G>& root, std::size_t bytes) {
    const auto repeated = repeated_positions(root);
    if (!lease_ || bytes != bytes_ || repeated != repeated_ || !lease_->age()) {
      lease_.emplace(bytes);
      bytes_ = bytes;
      repeated_ = repeated;
      histories = {};
    }
    return *lease_;
  }

  /// These are emptied with the table.
  KeptHistories histories;

 private:
  /// Reaching one of these again is a draw, so a proof holds only while they stay the same.
  template <Game G>
  static std::vector<std::uint64_t> repeated_positions(const Root<G>& root) {
    std::vector<std::uint64_t> repeated;
    if constexpr (HasRepetition<G>) {
      const std::size_t reach =
          std::min(root.game.reversible_plies(root.state), root.game.draw_plies) + 1;
      const auto recent = root.history.last(std::min(reach, root.history.size()));
      for (auto key = recent.begin(); key != recent.end(); ++key) {
        if (std::count(recent.begin(), key, *key) == 1) repeated.push_back(*key);
      }
    }
    return repeated;
  }

  std::optional<TableLease> lease_;
  std::size_t bytes_ = 0;
  std::vector<std::uint64_t> repeated_;
};

}  // namespace bestmove
