// What the network sees of checkers, from a side's own back row: each piece's kind and square, the
// pieces that are cramped or threatened, each side's safe steps, and who has the opposition.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "games/checkers/board.hpp"
#include "knowledge/features.hpp"

namespace bestmove::checkers {

/// A step is safe unless the piece can then be taken, and a piece with no safe step is cramped.
struct Mobility {
  Mobility(const Board& board, int side) : cramped(board.pieces[side]) {
    // The squares over which the other side could jump, if a piece stood there.
    Squares exposed = 0;
    std::array<Squares, 4> in_front;
    for (int direction = 0; direction < 4; ++direction) {
      in_front[direction] = stepped(board.facing(1 - side, direction), direction);
      exposed |= in_front[direction] & stepped(board.empty(), opposite(direction));
    }
    threatened = board.pieces[side] & exposed;
    for (int direction = 0; direction < 4; ++direction) {
      // A jump from straight ahead would land on the square that the step leaves.
      const Squares safe = board.empty() & ~exposed & ~in_front[opposite(direction)];
      const Squares free = board.facing(side, direction) & stepped(safe, opposite(direction));
      cramped &= ~free;
      safe_steps += std::popcount(free);
    }
  }

  Squares cramped;
  Squares threatened;
  int safe_steps = 0;
};

/// The features are the bits of eight planes of 32. All but the last have a bit for each square.
class Planes {
 public:
  using State = Board;
  static constexpr std::size_t inputs = 8 * kSquareCount;
  static constexpr std::size_t hidden = 256;
  static constexpr int views = 1;
  static constexpr std::size_t buckets = 8;
  static constexpr Score scale = 60;

  static std::size_t bucket(const Board& board) {
    const int pieces = std::popcount(board.pieces[kBlack] | board.pieces[kWhite]);
    return std::min<std::size_t>((pieces - 1) / 3, buckets - 1);
  }

  void follow(const Board& board, int side, auto lose, auto gain) {
    const Pairs now = pairs_of(board, side);
    for (std::size_t i = 0; i < now.size(); ++i) {
      const auto for_each = [&](std::uint64_t bits, auto visit) {
        for (; bits; bits &= bits - 1) visit(64 * i + (std::countr_zero(bits) ^ turn(side)));
      };
      const std::uint64_t before = std::exchange(seen_[i], now[i]);
      for_each(before & ~now[i], lose);
      for_each(now[i] & ~before, gain);
    }
  }

 private:
  /// Two planes to a word.
  using Pairs = std::array<std::uint64_t, 4>;

  static constexpr int kMostSteps = 10;

  /// By exclusive or, it turns a bit of a plane to the side's own view.
  static int turn(int side) { return side == kWhite ? kSquareCount - 1 : 0; }

  /// The squares, without the unused bits between them.
  static std::uint64_t plane(Squares set) {
    return (set & 0xff) | (set >> 1 & 0xff00) | (set >> 2 & 0xff'0000) | (set >> 3 & 0xff00'0000);
  }

  /// One of ten numbers: the lead in pieces, up to two, and the parity that decides the opposition.
  static int standing(const Board& board, int side) {
    constexpr Squares kOddRows = span(1, 4) | span(9, 12) | span(17, 20) | span(25, 28);
    const Squares own = board.pieces[side], other = board.pieces[1 - side];
    const int lead = std::clamp(std::popcount(own) - std::popcount(other), -2, 2);
    const Squares system = side == kBlack ? kOddRows : ~kOddRows;
    return 2 * (lead + 2) + std::popcount((own | other) & system) % 2;
  }

  static Pairs pairs_of(const Board& board, int side) {
    const Mobility own(board, side), other(board, 1 - side);
    const auto bit = [&](int number) { return std::uint64_t{1} << (number ^ turn(side)); };
    const std::uint64_t counts = bit(std::min(own.safe_steps, kMostSteps)) |
                                 bit(kMostSteps + 1 + std::min(other.safe_steps, kMostSteps)) |
                                 bit(2 * (kMostSteps + 1) + standing(board, side));
    return {plane(board.men_of(side)) | plane(board.kings_of(side)) << 32,
            plane(board.men_of(1 - side)) | plane(board.kings_of(1 - side)) << 32,
            plane(own.cramped) | plane(other.cramped) << 32, plane(own.threatened) | counts << 32};
  }

  Pairs seen_{};
};

}  // namespace bestmove::checkers
