// Makes a SelfPlay of a game.
#pragma once

#include "selfplay/playout.hpp"
#include "selfplay/samples.hpp"

namespace bestmove {

template <Learns G>
class SelfPlayOf final : public SelfPlay {
 public:
  explicit SelfPlayOf(const G& game) : game_(game), blank_(game) {
    recipe = G::recipe;
    if constexpr (HasNetwork<G>) {
      game_.selectivity.mate_search = false;  // it would take a quarter of searches this small
      blank_.network.use(nullptr);
      shape = NetworkShape::of<typename G::Features>();
      if constexpr (HasLocations<typename G::Features>)
        geometry = G::Features::geometry(game.start());
    }
  }

  GameRecord play(std::uint64_t seed, std::uint64_t nodes) const override {
    Random random(mix(seed));
    std::optional<int> start;
    if constexpr (HasNumberedStarts<G>) start = game_.random_start(random);
    GameRecord record =
        Playout<G>::open(at_start(game_, start), recipe, random).finish(nodes, random);
    record.start = start;
    return record;
  }

  void add_samples(const GameRecord& record, Samples& samples) const override {
    Labeller<G>(at_start(blank_, record.start), recipe, samples).add(record);
  }

 private:
  static G at_start(G game, std::optional<int> number) {
    if (!number) return game;
    if constexpr (HasNumberedStarts<G>) {
      game.start_number = *number;
      if (0 <= *number && *number < G::starts) return game;
    }
    throw bad_record("This game has no start " + std::to_string(*number) + ".");
  }

  G game_;
  G blank_;
};

}  // namespace bestmove
