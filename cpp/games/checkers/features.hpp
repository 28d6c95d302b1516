// What the network sees of checkers: each piece's kind and square, from a side's own back row.
#pragma once

#include <algorithm>
#include <utility>

#include "games/checkers/board.hpp"
#include "knowledge/features.hpp"

namespace bestmove::checkers {

class PieceSquares {
 public:
  using State = Board;
  static constexpr std::size_t inputs = 4 * kBitCount;
  static constexpr std::size_t most = kSquareCount;
  static constexpr std::size_t hidden = 128;
  static constexpr int views = 1;
  static constexpr std::size_t buckets = 8;
  static constexpr Score scale = 60;

  static std::size_t bucket(const Board& board) {
    const int pieces = std::popcount(board.pieces[kBlack] | board.pieces[kWhite]);
    return std::min<std::size_t>((pieces - 1) / 3, buckets - 1);
  }

  void follow(const Board& board, int side, FeatureList<most>& lost, FeatureList<most>& gained) {
    const Board before = std::exchange(seen_, board);
    const Squares changed = (before.pieces[kBlack] ^ board.pieces[kBlack]) |
                            (before.pieces[kWhite] ^ board.pieces[kWhite]) |
                            (before.kings ^ board.kings);
    for (Squares rest = changed; rest; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      lost.add_if(~before.empty() & only(bit), feature(before, side, bit));
      gained.add_if(~board.empty() & only(bit), feature(board, side, bit));
    }
  }

 private:
  static int feature(const Board& board, int side, int bit) {
    const auto kind = 2 * (board.pieces[1 - side] >> bit & 1) + (board.kings >> bit & 1);
    return static_cast<int>(kind) * kBitCount + (side == kBlack ? bit : kBitCount - 1 - bit);
  }

  Board seen_;
};

}  // namespace bestmove::checkers
