// Probing a game's endgame tables.
//
// Of a material and its reverse, only the one that packs smaller is stored. A position of the other
// is worth its best move.
#pragma once

#include <algorithm>
#include <map>
#include <utility>

#include "common/hash.hpp"
#include "game/endgames.hpp"
#include "game/rules.hpp"
#include "knowledge/endgame/packed_table.hpp"

namespace bestmove::endgame {

/// For a material as `materials` lists it.
template <HasEndgames G>
std::string file_name(Material material, Metric metric) {
  return std::string(G::Endgames::name) + '-' + G::Endgames::describe(material) +
         (metric == kToEnd ? ".table" : ".dtz");
}

/// The score of the move that leads to `child`, by what `score_of_child` says if it has no outcome.
template <HasEndgames G>
std::optional<Score> score_of_move(const G& game, Metric metric, const StateOf<G>& child,
                                   const auto& score_of_child) {
  std::optional<Score> score = game.outcome(child);
  if (!score) score = score_of_child(child);
  return score ? std::optional(before_move(game, metric, child, *score)) : std::nullopt;
}

/// A state's score from its best move.
template <HasEndgames G>
std::optional<Score> best_move_score(const G& game, Metric metric, const StateOf<G>& state,
                                     const auto& score_of_child) {
  if (const auto end = final_score(game, state, 0)) return end;
  MovesOf<G> moves;
  game.moves(state, moves);
  Score best = -kInfinity;
  for (const auto& move : moves) {
    const auto score = score_of_move(game, metric, game.play(state, move), score_of_child);
    if (!score) return std::nullopt;
    best = std::max(best, *score);
  }
  return best;
}

/// The tables that the data folders held when the game was first searched.
template <HasEndgames G>
class Shelf {
 public:
  /// Never destroyed, since a search may outlive main().
  static const Shelf& get() {
    static const Shelf* const shelf = new Shelf;
    return *shelf;
  }

  int most_pieces() const { return most_pieces_; }

  /// The table of a material or of its reverse, or null.
  const PackedTable* find(Material material, Metric metric) const {
    const auto& tables = tables_[metric];
    const auto found = tables.find(std::max(material, reversed(material)));
    return found != tables.end() && found->second.exists() ? &*found->second : nullptr;
  }

 private:
  Shelf() {
    for (int pieces = 2; pieces <= G::Endgames::most_pieces; ++pieces) {
      for (const Material material : G::Endgames::materials(pieces)) {
        const Material key = std::max(material, reversed(material));
        for (const Metric metric : {kToEnd, kToReset}) {
          tables_[metric].emplace(key, file_name<G>(material, metric));
        }
        if (tables_[kToEnd].at(key).exists()) most_pieces_ = pieces;
      }
    }
  }

  std::array<std::map<Material, OnFirstUse<PackedTable>>, 2> tables_;  // by metric
  int most_pieces_ = 0;
};

/// One thread's way into the tables. It keeps the blocks that it has unpacked lately.
template <HasEndgames G>
class Tables {
 public:
  explicit Tables(const G& game) : game_(game) {}

  /// For a search that stays in one ending, and comes back to all parts of its tables.
  void keep_more_blocks() {
    kept_blocks_ = kManyBlocks;
    blocks_.reset();
  }

  /// The score of a state with no outcome, whatever its move counter and its history.
  std::optional<Score> score(Metric metric, const StateOf<G>& state) {
    const auto place = G::Endgames::place(state);
    const PackedTable* table = place ? Shelf<G>::get().find(place->material, metric) : nullptr;
    if (!table) return std::nullopt;
    if (table->material() == place->material) {
      return score_of(metric, code_at(*table, metric, place->index));
    }
    return best_move_score(game_, metric, state, score_by(metric));
  }

  std::optional<Score> score_of_move(Metric metric, const StateOf<G>& state, MoveOf<G> move) {
    return endgame::score_of_move(game_, metric, game_.play(state, move), score_by(metric));
  }

  /// A win or loss with a distance within which the game ends, from its distance to a reset.
  Score slowest_end(const StateOf<G>& state, Score to_reset) const {
    const auto [from_zero, after_reset] =
        Shelf<G>::get().find(G::Endgames::place(state)->material, kToReset)->longest();
    const int plies = distance(to_reset) + after_reset;
    const bool at_zero = game_.reversible_plies(state) == 0;
    return with_distance(to_reset, at_zero ? std::min(plies, from_zero) : plies);
  }

 private:
  // Primes, so that blocks a fixed way apart get different slots.
  static constexpr std::size_t kFewBlocks = 251, kManyBlocks = 4093;

  auto score_by(Metric metric) {
    return [this, metric](const StateOf<G>& child) { return score(metric, child); };
  }

  Code code_at(const PackedTable& table, Metric metric, std::uint32_t index) {
    if (!blocks_) {
      names_.assign(kept_blocks_, 0);
      blocks_ = std::make_unique_for_overwrite<Block[]>(kept_blocks_);
    }
    const std::uint32_t block = index / kBlockSize;
    const std::uint64_t first = (std::uint64_t{table.material()} << 1 | metric) << 31;
    const std::size_t slot = (mix(first) + block) % kept_blocks_;
    if (std::exchange(names_[slot], first + block) != first + block) {
      table.unpack(block, blocks_[slot]);
    }
    return blocks_[slot][index % kBlockSize];
  }

  const G& game_;
  std::size_t kept_blocks_ = kFewBlocks;
  std::vector<std::uint64_t> names_;
  std::unique_ptr<Block[]> blocks_;
};

}  // namespace bestmove::endgame
