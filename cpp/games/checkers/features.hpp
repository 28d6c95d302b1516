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
  static constexpr std::size_t hidden = 128;
  static constexpr int views = 1;
  static constexpr std::size_t buckets = 8;
  static constexpr Score scale = 60;

  static std::size_t bucket(const Board& board) {
    const int pieces = std::popcount(board.pieces[kBlack] | board.pieces[kWhite]);
    return std::min<std::size_t>((pieces - 1) / 3, buckets - 1);
  }

  void follow(const Board& board, int side, auto lose, auto gain) {
    const Board before = std::exchange(seen_, board);
    const Squares changed = (before.pieces[kBlack] ^ board.pieces[kBlack]) |
                            (before.pieces[kWhite] ^ board.pieces[kWhite]) |
                            (before.kings ^ board.kings);
    for_each_feature(before, side, changed, lose);
    for_each_feature(board, side, changed, gain);
  }

 private:
  static void for_each_feature(const Board& board, int side, Squares among, auto visit) {
    for (Squares rest = among & ~board.empty(); rest; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const auto kind = 2 * (board.pieces[1 - side] >> bit & 1) + (board.kings >> bit & 1);
      visit(kind * kBitCount + (side == kBlack ? bit : kBitCount - 1 - bit));
    }
  }

  Board seen_;
};

}  // namespace bestmove::checkers
