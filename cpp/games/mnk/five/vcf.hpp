// A quick search for a victory by continuous fours (VCF): the mover threatens five with every move,
// until one block is not enough. It keeps no patterns and makes no estimates.
#pragma once

#include <optional>

#include "common/fixed_list.hpp"
#include "games/mnk/five/board.hpp"

namespace bestmove::mnk::five {

class Vcf {
 public:
  /// The first move of a victory, if one is soon found. No side may have a five to play.
  static std::optional<Cell> find(const Board& board) {
    Fours fours;
    bool hopeful = false;
    board.for_each_offer(by_side(board.mover(), kFour), [&](int cell) {
      if (!fours.full()) fours.push_back(static_cast<Cell>(cell));
      hopeful |= has_two_lines(star_of(board.stars(cell), board.mover()));
    });
    if (!hopeful) return std::nullopt;
    return Vcf(board).winner_among(fours);
  }

 private:
  using Fours = FixedList<Cell, 31>;
  static constexpr int kMostTries = 100;

  explicit Vcf(const Board& board)
      : lanes_(board.lanes()), attacker_(board.mover()), defender_(1 - attacker_) {}

  /// Whether a stone makes a two or better in two directions. Other fours seldom help.
  static bool has_two_lines(Star star) {
    static_assert(kClosedTwo == 2);
    const unsigned lines = (star >> 1 | star >> 2 | star >> 3) & 0x1111;
    return lines & (lines - 1);
  }

  /// Fours that do not touch can be played in any order, so only one order is tried: those that
  /// have failed are not offered to the later ones.
  std::optional<Cell> winner_among(Fours fours) {
    while (!fours.empty()) {
      const Cell cell = fours.back();
      fours.pop_back();
      if (wins(cell, fours, false)) return cell;
    }
    return std::nullopt;
  }

  /// `blocks` says that the defender threatens five on this cell.
  bool wins(int cell, const Fours& later, bool blocks) {
    const Lanes::Spots spots = lanes_.spots(cell);
    if (lanes_.content(spots)) return false;
    const Star star = lanes_.star(spots, attacker_);
    const Threats threats = threats_of(combination_of(star));
    if (threats & kForks) return true;
    if (!(threats & kFour) || !(blocks || has_two_lines(star)) || --tries_left_ < 0) return false;

    lanes_.flip(spots, attacker_);
    Fours next = later;
    for (int direction = 0; direction < kDirections; ++direction) {
      if (pattern_in(star, direction) < kClosedThree) continue;
      const Reach reach = lanes_.reach(spots[direction]);
      for (unsigned rest = reach.gaps<2>(attacker_); rest && !next.full(); rest &= rest - 1) {
        const Cell four = cell + Reach::offset_of(rest) * lanes_.shape().step(direction);
        if (std::ranges::find(next, four) == next.end()) next.push_back(four);
      }
    }
    const bool won = block_loses(fifth(cell, spots, star, attacker_), next);
    lanes_.flip(spots, attacker_);
    return won;
  }

  bool block_loses(int cell, const Fours& fours) {
    const Lanes::Spots spots = lanes_.spots(cell);
    const Star star = lanes_.star(spots, defender_);
    const Threats threats = threats_of(combination_of(star));
    if (threats & kForks) return false;
    lanes_.flip(spots, defender_);
    const bool loses = threats & kFour ? wins(fifth(cell, spots, star, defender_), fours, true)
                                       : winner_among(fours).has_value();
    lanes_.flip(spots, defender_);
    return loses;
  }

  /// The cell that completes the closed four which a stone on `cell` has made.
  int fifth(int cell, const Lanes::Spots& spots, Star star, int side) const {
    const int direction = std::countr_zero(star & 0x8888u) / 4;
    static_assert(kClosedFour == 8);
    const unsigned gap = lanes_.reach(spots[direction]).gaps<1>(side);
    return cell + Reach::offset_of(gap) * lanes_.shape().step(direction);
  }

  Lanes lanes_;
  const int attacker_;
  const int defender_;
  int tries_left_ = kMostTries;
};

}  // namespace bestmove::mnk::five
