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
std::string file_name(Material material) {
  return std::string(G::Endgames::name) + '-' + G::Endgames::describe(material) + ".table";
}

/// A state's score from its best move, by what `score_of_child` says of those with no outcome.
template <Game G>
std::optional<Score> best_move_score(const G& game, const StateOf<G>& state,
                                     const auto& score_of_child) {
  if (const auto end = final_score(game, state, 0)) return end;
  MovesOf<G> moves;
  game.moves(state, moves);
  Score best = -kInfinity;
  for (const auto& move : moves) {
    const StateOf<G> child = game.play(state, move);
    std::optional<Score> score = game.outcome(child);
    if (!score) score = score_of_child(child);
    if (!score) return std::nullopt;
    best = std::max(best, before_move(*score));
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
  const PackedTable* find(Material material) const {
    const auto found = tables_.find(std::max(material, reversed(material)));
    return found != tables_.end() && found->second.exists() ? &*found->second : nullptr;
  }

 private:
  Shelf() {
    for (int pieces = 2; pieces <= G::Endgames::most_pieces; ++pieces) {
      for (const Material material : G::Endgames::materials(pieces)) {
        const Material key = std::max(material, reversed(material));
        if (tables_.emplace(key, file_name<G>(material)).first->second.exists()) {
          most_pieces_ = pieces;
        }
      }
    }
  }

  std::map<Material, OnFirstUse<PackedTable>> tables_;
  int most_pieces_ = 0;
};

/// One thread's way into the tables. It keeps the blocks that it has unpacked lately.
template <HasEndgames G>
class Tables {
 public:
  explicit Tables(const G& game) : game_(game) {}

  /// The score of a state with no outcome, if no draw could be claimed.
  std::optional<Score> score(const StateOf<G>& state) {
    const auto place = G::Endgames::place(state);
    const PackedTable* table = place ? Shelf<G>::get().find(place->material) : nullptr;
    if (!table) return std::nullopt;
    if (table->material() == place->material) return score_of(code_at(*table, place->index));
    return best_move_score(game_, state, [&](const StateOf<G>& child) { return score(child); });
  }

 private:
  static constexpr std::size_t kKeptBlocks = 256;

  struct Kept {
    std::uint64_t name = 0;
    Block codes;
  };

  Code code_at(const PackedTable& table, std::uint32_t index) {
    const std::uint64_t name = std::uint64_t{table.material()} << 32 | index / kBlockSize;
    if (!kept_) kept_ = std::make_unique_for_overwrite<Kept[]>(kKeptBlocks);
    Kept& kept = kept_[mix(name) % kKeptBlocks];
    if (std::exchange(kept.name, name) != name) table.unpack(index / kBlockSize, kept.codes);
    return kept.codes[index % kBlockSize];
  }

  const G& game_;
  std::unique_ptr<Kept[]> kept_;
};

}  // namespace bestmove::endgame
