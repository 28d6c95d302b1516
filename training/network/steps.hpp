// Lets the arena change a game's selective search as it runs, to match one setting against another.
#pragma once

#include <stdexcept>
#include <string>

#include "game/selectivity.hpp"

namespace bestmove::training {

template <IsSelective G>
struct Adjustable : G {
  static inline Selectivity selectivity = G::selectivity;
};

/// `change` is such as "futility=60" or "razoring=0".
inline void apply_change(Selectivity& steps, const std::string& change) {
  const auto sets = [&]<class T>(const std::string& name, T& step) {
    if (!change.starts_with(name + '=')) return false;
    step = static_cast<T>(std::stoi(change.substr(name.size() + 1)));
    return true;
  };
  const bool known =
      sets("aspiration", steps.aspiration) || sets("futility", steps.futility) ||
      sets("futile_moves", steps.futile_moves) || sets("table_depth", steps.table_depth) ||
      sets("razoring", steps.razoring) || sets("late_moves", steps.late_moves) ||
      sets("fewer_unless_improving", steps.fewer_unless_improving) ||
      sets("history_pruning", steps.history_pruning) || sets("reduction", steps.reduction) ||
      sets("reduce_forcing_moves", steps.reduce_forcing_moves) ||
      sets("history_bonus", steps.history_bonus) || sets("hindsight", steps.hindsight) ||
      sets("counts_cutoffs", steps.counts_cutoffs) ||
      sets("adjusts_retries", steps.adjusts_retries) ||
      sets("singular_depth", steps.singular_depth) || sets("singular", steps.singular) ||
      sets("quiescence_moves", steps.quiescence_moves) || sets("probcut", steps.probcut) ||
      sets("mate_search", steps.mate_search);
  if (!known) throw std::invalid_argument(change + " sets no field of Selectivity");
}

}  // namespace bestmove::training
