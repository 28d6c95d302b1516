// The evaluation is a sum of weights: one for what stands on each placement of each pattern, and a
// few for mobility. A weight has a value at each of four stages of the game, and the sum is
// interpolated between the nearest two. tuning/othello_model.py is the same model, for fitting.
#include "games/othello/evaluation.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <string_view>

#include "games/othello/patterns.hpp"

namespace bestmove::othello {
namespace {

#include "games/othello/weights.inc"

constexpr auto kLayout = lay_out(kPatterns);
constexpr int kStages = std::size(kStageEmpties);

// The tables that follow those of the patterns.
constexpr int kMobilities = 32;
constexpr int kQuadrantMobilities = 4;
constexpr int kQuadrantCases = 2 * 17 * kQuadrantMobilities * kQuadrantMobilities;
constexpr int kMoverTable = kLayout.entries;
constexpr int kOpponentTable = kMoverTable + kMobilities;
constexpr int kQuadrantTable = kOpponentTable + kMobilities;
constexpr int kEntries = kQuadrantTable + kQuadrantCases;

/// One value for each stage.
using Weight = std::int16_t __attribute__((vector_size(2 * kStages)));

/// Reads kWeights in order. A value is one character, in steps that widen away from zero.
class WeightReader {
 public:
  Weight next() {
    Weight weight{};
    for (int stage = 0; stage < kStages; ++stage, ++place_) {
      const int level = kWeights[place_ / kWidth][place_ % kWidth] - 'P';
      weight[stage] = static_cast<std::int16_t>(level * (std::abs(level) + 4));
    }
    return weight;
  }

 private:
  static constexpr std::size_t kWidth = sizeof kWeights[0] - 1;
  std::size_t place_ = 0;
};

class Model {
 public:
  Model() {
    read_weights();
    index_rows();
  }

  Weight weigh(Board board) const { return weigh_patterns(board) + weigh_mobility(board); }

 private:
  /// For each placement, its squares as a number in base 3: empty, the mover's, the opponent's.
  using Indices = std::array<std::uint16_t, kMaxPlacements>;

  /// Of a configuration and its mirror image, only the first is stored.
  void read_weights() {
    WeightReader reader;
    Weight* table = weights_;
    for (const std::string_view pattern : kPatterns) {
      const std::vector<int> mirrored = mirror_images(Squares(pattern));
      for (int index = 0; index < std::ssize(mirrored); ++index) {
        table[index] = mirrored[index] < index ? table[mirrored[index]] : reader.next();
      }
      table += mirrored.size();
    }
    std::generate(table, std::end(weights_), [&] { return reader.next(); });
  }

  void index_rows() {
    Indices of_square[kSquares]{};
    for (int i = 0; i < kLayout.size; ++i) {
      const Squares& squares = kLayout.placements[i].squares;
      for (int digit = 0; digit < squares.size; ++digit) {
        of_square[squares.at[digit]][i] = static_cast<std::uint16_t>(power_of_3(digit));
      }
    }
    for (int row = 0; row < 8; ++row) {
      for (Bitboard discs = 1; discs < 256; ++discs) {
        const Indices& rest = of_row_[row][without_first(discs)];
        const Indices& added = of_square[row * 8 + first(discs)];
        for (int i = 0; i < kMaxPlacements; ++i) of_row_[row][discs][i] = rest[i] + added[i];
      }
    }
  }

  Weight weigh_patterns(Board board) const {
    Indices indices{};
    for (int row = 0; row < 8; ++row) {
      const Indices& own = of_row_[row][board.mover >> 8 * row & 0xff];
      const Indices& other = of_row_[row][board.opponent >> 8 * row & 0xff];
      for (int i = 0; i < kMaxPlacements; ++i) indices[i] += own[i] + 2 * other[i];
    }
    Weight sum{};
#pragma GCC unroll 64
    for (int i = 0; i < kLayout.size; ++i) {
      sum += weights_[kLayout.placements[i].table + std::size_t{indices[i]}];
    }
    return sum;
  }

  Weight weigh_mobility(Board board) const {
    const Bitboard moves = board.moves();
    const Bitboard replies = board.after_pass().moves();
    const auto capped = [](Bitboard squares, int cases) {
      return std::min(count(squares), cases - 1);
    };
    Weight sum = weights_[kMoverTable + capped(moves, kMobilities)] +
                 weights_[kOpponentTable + capped(replies, kMobilities)];
    for (const Bitboard quadrant : kQuadrants) {
      int index = count(board.empty() & quadrant) * 2 + board.empties() % 2;
      index = index * kQuadrantMobilities + capped(moves & quadrant, kQuadrantMobilities);
      index = index * kQuadrantMobilities + capped(replies & quadrant, kQuadrantMobilities);
      sum += weights_[kQuadrantTable + index];
    }
    return sum;
  }

  /// What one side's discs in one row add to the indices.
  alignas(32) Indices of_row_[8][256]{};
  Weight weights_[kEntries];
};

int interpolate(Weight weight, int empties) {
  empties = std::clamp(empties, kStageEmpties[0], kStageEmpties[kStages - 1]);
  int stage = 1;
  while (empties > kStageEmpties[stage]) ++stage;
  const int past = empties - kStageEmpties[stage - 1];
  const int short_of = kStageEmpties[stage] - empties;
  return (weight[stage - 1] * short_of + weight[stage] * past) / (past + short_of);
}

}  // namespace

int expected_margin(Board board) {
  static const Model model;  // unpacked at first use, so that importing the library stays free
  constexpr int kLimit = kSquares * kDisc - 1;
  return std::clamp(interpolate(model.weigh(board), board.empties()), -kLimit, kLimit);
}

}  // namespace bestmove::othello
