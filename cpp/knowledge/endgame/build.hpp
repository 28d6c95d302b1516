// Builds a game's endgame tables, a file at a time, so that the work can be resumed.
#pragma once

#include <unordered_map>

#include "knowledge/endgame/job.hpp"
#include "knowledge/endgame/retrograde.hpp"
#include "knowledge/endgame/tables.hpp"

namespace bestmove::endgame {

template <HasEndgames G>
class Builder {
 public:
  Builder(const G& game, const Job& job) : game_(game), job_(job) {}

  void run() && {
    std::vector<std::pair<Material, Metric>> all;
    double total = 0, done = 0;
    bool all_built = true;
    for (int pieces = 2; pieces <= job_.pieces; ++pieces) {
      for (const Material material : Index::materials(pieces)) {
        for (const Metric metric : {kToEnd, kToReset}) {
          all.emplace_back(material, metric);
          total += Index::size(material);
          all_built &= std::filesystem::exists(path_of(material, metric));
        }
      }
    }
    for (const auto& table : all) {
      const auto [material, metric] = table;
      const double size = Index::size(material);
      const Pulse pulse = [&](double share) {
        job_.report(Index::describe(table.first), (done + share * size) / total);
      };
      if (std::filesystem::exists(path_of(material, metric))) {
        const PackedTable packed{DataFile(path_of(material, metric))};
        if (!all_built) restore(packed, metric, pulse);
      } else {
        build(material, metric, pulse);
      }
      pulse(1);
      done += size;
    }
  }

 private:
  using Index = typename G::Endgames;

  /// A longer win, seen from far up a search, would not fit a decisive score.
  static constexpr int kLongestWin = distance(kSlowestWin) - kMaxPly - G::draw_plies;

  std::filesystem::path path_of(Material material, Metric metric) const {
    return job_.folder / file_name<G>(material, metric);
  }

  void build(Material material, Metric metric, const Pulse& pulse) {
    std::optional<Longest> longest;
    if (metric == kToEnd) {
      Retrograde<G>(game_, material, kToEnd, solved_[kToEnd], pulse).run();
    } else {
      longest = solve_to_reset(material, pulse);
    }
    const auto packed = [&](Material side) { return pack(side, solved_[metric][side], longest); };
    const Bytes one = packed(material), other = packed(reversed(material));
    write_data_file(path_of(material, metric), other.size() < one.size() ? other : one);
  }

  /// A reset may lead to the same material. So this starts from the results that hold without the
  /// counter, and solves again for as long as the counter turns more of them into draws.
  Longest solve_to_reset(Material material, const Pulse& pulse) {
    Solved& solved = solved_[kToReset];
    const auto draws = [&] {
      return std::ranges::count(solved[material], kDrawn) +
             std::ranges::count(solved[reversed(material)], kDrawn);
    };
    for (const Material side : {material, reversed(material)}) solved[side] = solved_[kToEnd][side];
    std::set<Material> next;
    for (std::ptrdiff_t before = -1; before != draws();) {
      before = draws();
      next = Retrograde<G>(game_, material, kToReset, solved, pulse).run();
    }
    Longest longest{.from_zero = std::max(longest_win(material), longest_win(reversed(material)))};
    lengths_.clear();
    if (longest.from_zero > kLongestWin) throw std::length_error(kTooLong);
    longest_[material] = longest_[reversed(material)] = longest.from_zero;
    for (const Material each : next) {
      longest.after_reset = std::max(longest.after_reset, longest_.at(each));
    }
    return longest;
  }

  int longest_win(Material material) {
    const Codes &to_end = solved_[kToEnd][material], &to_reset = solved_[kToReset][material];
    int longest = 0;
    for (std::uint32_t index = 0; index < to_end.size(); ++index) {
      if (to_reset[index] == kDrawn || to_reset[index] == kUnused) continue;
      int plies = distance(score_of(kToEnd, to_end[index]));
      if (plies > G::draw_plies) plies = length_of_win(*Index::state_at(material, index));
      longest = std::max(longest, plies);
    }
    return longest;
  }

  /// How long the loser can last if the winner makes for each reset by a shortest way, until the
  /// fastest win fits the counter.
  int length_of_win(const StateOf<G>& state) {
    if (final_score(game_, state, 0)) return 0;
    const int fastest = distance(stored(kToEnd, state));
    if (game_.reversible_plies(state) == 0 && fastest <= G::draw_plies) return fastest;
    if (const auto known = lengths_.find(game_.key(state)); known != lengths_.end()) {
      return known->second;
    }
    const Score score = stored(kToReset, state);
    const auto to_reset = [&](const StateOf<G>& child) { return stored(kToReset, child); };
    MovesOf<G> moves;
    game_.moves(state, moves);
    int rest = is_win(score) ? kLongestWin : 0;
    for (const auto& move : moves) {
      const StateOf<G> child = game_.play(state, move);
      if (is_loss(score)) {
        rest = std::max(rest, length_of_win(child));
      } else if (score_of_move(game_, kToReset, child, to_reset) == score) {
        rest = std::min(rest, length_of_win(child));
      }
    }
    return lengths_[game_.key(state)] = rest + 1;
  }

  Score stored(Metric metric, const StateOf<G>& state) const {
    const auto [material, index] = *Index::place(state);
    return score_of(metric, solved_[metric].at(material)[index]);
  }

  /// Unpacks a table, and works out its reverse.
  void restore(const PackedTable& table, Metric metric, const Pulse& pulse) {
    const Material material = table.material(), other = reversed(material);
    if (metric == kToReset) longest_[material] = longest_[other] = table.longest().from_zero;
    Codes& codes = solved_[metric][material];
    for (Block block; codes.size() < Index::size(material);) {
      table.unpack(static_cast<std::uint32_t>(codes.size() / kBlockSize), block);
      codes.insert(codes.end(), block.begin(), block.end());
    }
    codes.resize(Index::size(material));
    for (std::uint32_t index = 0; index < codes.size(); ++index) {
      if (!Index::state_at(material, index)) codes[index] = kUnused;
    }
    if (other == material) return;
    const auto score = [&](const StateOf<G>& state) { return stored(metric, state); };
    Codes& others = solved_[metric][other] = Codes(Index::size(other), kUnused);
    for (std::uint32_t index = 0; index < others.size(); ++index) {
      if (index % (1 << 16) == 0) pulse(static_cast<double>(index) / others.size());
      const auto state = Index::state_at(other, index);
      if (state) others[index] = code_of(metric, *best_move_score(game_, metric, *state, score));
    }
  }

  const G& game_;
  const Job& job_;
  std::array<Solved, 2> solved_;                    // by metric
  std::map<Material, int> longest_;                 // from a counter of 0
  std::unordered_map<std::uint64_t, int> lengths_;  // what length_of_win has found, by key
};

template <HasEndgames G>
constexpr Generator generator_for() {
  static_assert(2 * G::draw_plies + 1 < kUnused, "A distance to a reset must fit a code.");
  return {G::Endgames::most_pieces, [](const Job& job) { Builder<G>(G{}, job).run(); }};
}

}  // namespace bestmove::endgame
