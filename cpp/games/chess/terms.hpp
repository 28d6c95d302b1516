// The terms that describe one side of a chess position. Ranks count from that side's back rank.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "games/chess/board.hpp"

namespace bestmove::chess {
namespace term {

/// A term for each combination of some small numbers, such as a piece and its count of moves.
/// `Cases` says how many values each has. A larger value counts as the last.
template <int... Cases>
struct FeatureGroup {
  int first;

  constexpr int end() const { return first + (Cases * ...); }

  constexpr int operator()(decltype(Cases)... numbers) const {
    int index = 0;
    ((index = index * Cases + std::min(numbers, Cases - 1)), ...);
    return first + index;
  }
};

/// Rank less one; has a pawn abreast; is guarded; is opposed; is doubled; its Support.
inline constexpr FeatureGroup<6, 2, 2, 2, 2, 3> kPawnStructure{0};
/// A file at the king, from the edge; the rank of the nearest own pawn, or 0; that of the enemy's.
inline constexpr FeatureGroup<4, 5, 7> kShelter{kPawnStructure.end()};
/// How many pawns; whether there are some on both wings.
inline constexpr FeatureGroup<9, 2> kPawns{kShelter.end()};

/// For a passed pawn, each after its rank less one: the steps to its next square for its own king,
/// and for the enemy's.
inline constexpr FeatureGroup<6, 6> kPasserFriend{kPawns.end()};
inline constexpr FeatureGroup<6, 6> kPasserFoe{kPasserFriend.end()};
/// Its Way; whether the next square is defended.
inline constexpr FeatureGroup<6, 5, 2> kPasserWay{kPasserFoe.end()};

/// For an officer, each after its Piece less one: the squares that it can use.
inline constexpr FeatureGroup<4, 22> kMobility{kPasserWay.end()};
/// The squares that it attacks in the enemy king's zone; its steps from that king.
inline constexpr FeatureGroup<4, 4, 7> kAim{kMobility.end()};
/// The squares from which one can check: safe ones; whether there are others.
inline constexpr FeatureGroup<4, 3, 2> kChecks{kAim.end()};
/// A knight or a bishop: is out of reach of pawns; is guarded by one; stands behind one.
inline constexpr FeatureGroup<2, 2, 2, 2> kPost{kChecks.end()};
/// Own pawns on a bishop's colour; those of them that are blocked.
inline constexpr FeatureGroup<7, 4> kBishopPawns{kPost.end()};
/// Whether a rook's file has an own pawn; an enemy pawn; another own rook or queen.
inline constexpr FeatureGroup<2, 2, 2> kRookFile{kBishopPawns.end()};

/// An attacked enemy Piece; its cheapest attacker; its defenders: none, outnumbered, or enough.
inline constexpr FeatureGroup<5, 6, 3> kThreat{kRookFile.end()};
/// Safe moves that would attack: pawn pushes against officers; officers' moves against the queen.
inline constexpr FeatureGroup<3, 3> kNextThreats{kThreat.end()};
/// The Piece that shields the enemy king from a slider; whether it is ours.
inline constexpr FeatureGroup<5, 2> kPin{kNextThreats.end()};
/// Whether we have a queen; weak squares in the enemy king's zone; attacks near it, halved.
inline constexpr FeatureGroup<2, 5, 10> kSiege{kPin.end()};
/// Squares that we attack and the enemy does not hold, in its half of the board, halved.
inline constexpr FeatureGroup<12> kSpace{kSiege.end()};
/// Bishops: other, a pair, or one against one of the other colour; castling rights; whether the
/// kings are on the same wing.
inline constexpr FeatureGroup<3, 3, 2> kArmy{kSpace.end()};

inline constexpr int kCount = kArmy.end();

enum Support { kConnected, kBackward, kIsolated };
enum Way { kBlocked, kWatched, kFreeStep, kFreePath, kUnstoppable };

}  // namespace term

class TermList {
 public:
  explicit TermList(Color mover) : mover_(mover) {}

  void add(Color side, int term) { add_if(true, side, term); }
  /// Has no branch, for conditions that are hard to predict.
  void add_if(bool wanted, Color side, int term) {
    features_[size_] = static_cast<std::uint16_t>(2 * term + (side ^ mover_));
    size_ += wanted;
  }

  std::span<const std::uint16_t> features() const { return {features_.data(), size_}; }

 private:
  /// No man has more than eight terms, and a side has at most sixteen others.
  static constexpr std::size_t kMost = 8 * 64 + 2 * 16;

  const int mover_;
  std::array<std::uint16_t, kMost + 1> features_;
  std::size_t size_ = 0;
};

}  // namespace bestmove::chess
