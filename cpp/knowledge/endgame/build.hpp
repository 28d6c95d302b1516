// Builds a game's endgame tables, a file at a time, so that the work can be resumed.
#pragma once

#include "knowledge/endgame/job.hpp"
#include "knowledge/endgame/retrograde.hpp"
#include "knowledge/endgame/tables.hpp"

namespace bestmove::endgame {

template <HasEndgames G>
class Builder {
 public:
  Builder(const G& game, const Job& job) : game_(game), job_(job) {}

  void run() && {
    std::vector<Material> all;
    for (int pieces = 2; pieces <= job_.pieces; ++pieces) {
      std::ranges::copy(Index::materials(pieces), std::back_inserter(all));
    }
    const auto path_of = [&](Material material) { return job_.folder / file_name<G>(material); };
    const auto is_built = [&](Material each) { return std::filesystem::exists(path_of(each)); };
    const bool all_built = std::ranges::all_of(all, is_built);
    double total = 0, done = 0;
    for (const Material material : all) total += Index::size(material);
    for (const Material material : all) {
      const Pulse pulse = [&](double share) {
        job_.report(Index::describe(material), (done + share * Index::size(material)) / total);
      };
      if (is_built(material)) {
        const PackedTable table{DataFile(path_of(material))};
        if (!all_built) restore(table, pulse);
      } else {
        Retrograde<G>(game_, material, solved_, pulse).run();
        const Bytes one = packed(material), other = packed(reversed(material));
        write_data_file(path_of(material), other.size() < one.size() ? other : one);
      }
      pulse(1);
      done += Index::size(material);
    }
  }

 private:
  using Index = typename G::Endgames;

  Bytes packed(Material material) const { return pack(material, solved_.at(material)); }

  /// Unpacks a table, and works out its reverse.
  void restore(const PackedTable& table, const Pulse& pulse) {
    Codes& codes = solved_[table.material()];
    for (Block block; codes.size() < Index::size(table.material());) {
      table.unpack(static_cast<std::uint32_t>(codes.size() / kBlockSize), block);
      codes.insert(codes.end(), block.begin(), block.end());
    }
    const Material other = reversed(table.material());
    if (other == table.material()) return;
    const auto stored_score = [&](const StateOf<G>& state) {
      const auto [material, index] = *Index::place(state);
      return score_of(solved_.at(material)[index]);
    };
    Codes& others = solved_[other] = Codes(Index::size(other), kUnused);
    for (std::uint32_t index = 0; index < others.size(); ++index) {
      if (index % (1 << 16) == 0) pulse(static_cast<double>(index) / others.size());
      const auto state = Index::state_at(other, index);
      if (state) others[index] = code_of(*best_move_score(game_, *state, stored_score));
    }
  }

  const G& game_;
  const Job& job_;
  Solved solved_;
};

template <HasEndgames G>
constexpr Generator generator_for() {
  return {G::Endgames::most_pieces, [](const Job& job) { Builder<G>(G{}, job).run(); }};
}

}  // namespace bestmove::endgame
