// The transposition table, as the search for games with dice uses it.
#pragma once

#include "search/dice/range.hpp"
#include "search/parts/worker.hpp"

namespace bestmove::dice {

template <HasChance G>
class Memory {
 public:
  struct Recalled {
    std::optional<Range> range = {};  // if it holds at the depth asked for
    int move = kNoMove;
  };

  /// Without `takes_deeper`, a value is always the one at the depth asked for.
  Memory(Worker<G>& worker, bool takes_deeper)
      : table_(worker.table), game_(worker.game), takes_deeper_(takes_deeper) {}

  Recalled find(const StateOf<G>& state, int depth) const {
    const std::optional<Entry> latest = table_.find(key(state, 0), 0);
    if (!latest) return {};
    std::optional<Entry> entry = latest;
    if (latest->depth != depth && !(latest->depth < depth ? latest->proven : takes_deeper_)) {
      entry = takes_deeper_ ? std::nullopt : table_.find(key(state, depth), 0);
    }
    if (!entry || !Path<G>::is_irrelevant(game_, state)) return {.move = latest->move};
    const double value = real_value(entry->score);
    const Floor nothing{-game_.max_value, true};
    return {
        Range::of(game_.to_move(state), entry->is_lower() ? Floor{value, entry->proven} : nothing,
                  entry->is_upper() ? Floor{-value, entry->proven} : nothing),
        entry->move};
  }

  /// Keeps the floor that reached its goal, or the exact value.
  void store(const StateOf<G>& state, int depth, const Range& range, const Goals& goals, int move) {
    const int mover = game_.to_move(state);
    const Floor own = range[mover], other = range[1 - mover];
    Entry entry{real_score(own.value), Bound::kLower, depth, move, own.proven};
    if (range.is_exact()) {
      entry.bound = Bound::kExact;
      entry.proven = range.is_solved();
    } else if (own.value < goals[mover]) {
      entry = {real_score(-other.value), Bound::kUpper, depth, move, other.proven};
    }
    if (!Path<G>::is_irrelevant(game_, state)) entry.bound = Bound::kNone;
    table_.store(key(state, 0), 0, entry);
    // Dice bring one state about at many depths, whose values must not displace one another.
    if (!takes_deeper_) table_.store(key(state, depth), 0, entry);
  }

 private:
  /// No other search of the same table uses these keys.
  std::uint64_t key(const StateOf<G>& state, int depth) const {
    return game_.key(state) ^ random_at(0, depth);
  }

  TableOf<G>& table_;
  const G& game_;
  const bool takes_deeper_;
};

}  // namespace bestmove::dice
