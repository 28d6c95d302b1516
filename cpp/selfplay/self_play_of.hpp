// Makes a SelfPlay of a game.
#pragma once

#include "selfplay/playout.hpp"
#include "selfplay/samples.hpp"

namespace bestmove {

template <HasNetwork G>
class SelfPlayOf final : public SelfPlay {
 public:
  explicit SelfPlayOf(const G& game) : game_(game), blank_(game) {
    game_.selectivity.mate_search = false;  // it would take a quarter of searches this small
    blank_.network.use(nullptr);
    shape = NetworkShape::of<typename G::Features>();
    if constexpr (HasTiles<typename G::Features>) tiling = G::Features::tiling(game.start());
    recipe = G::recipe;
  }

  GameRecord play(std::uint64_t seed, std::uint64_t nodes) const override {
    Random random(mix(seed));
    return Playout<G>::open(game_, random).finish(nodes, random);
  }

  void add_samples(const GameRecord& record, Samples& samples) const override {
    Labeller<G>(blank_, samples).add(record);
  }

 private:
  G game_;
  G blank_;
};

}  // namespace bestmove
