// What the trainer asks of a game that has a network.
#pragma once

#include <cstdint>
#include <vector>

#include "knowledge/model.hpp"
#include "selfplay/record.hpp"

namespace bestmove {

/// Labelled positions, as bestmove.learning.replay reads them.
struct Samples {
  struct Sample {
    float label;  // the mover's chance to win
    float given;  // the logit of the game's estimate without the network
    std::uint16_t bucket;
    std::uint16_t features;  // how many of them are its own
  };

  std::vector<Sample> table;
  std::vector<std::uint32_t> features;
};

/// Several threads may use one of these at once.
class SelfPlay {
 public:
  virtual ~SelfPlay() = default;

  /// One game, at about `nodes` a move.
  virtual GameRecord play(std::uint64_t seed, std::uint64_t nodes) const = 0;
  /// Adds the record's quiet positions. Throws bad_record() if it is of another game.
  virtual void add_samples(const GameRecord& record, Samples& samples) const = 0;

  NetworkShape shape{};  // of a built-in game's network
  Geometry geometry;
  Recipe recipe{};
};

}  // namespace bestmove
