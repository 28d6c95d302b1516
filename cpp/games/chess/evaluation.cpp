#include "games/chess/evaluation.hpp"

#include <array>
#include <memory>

#include "games/chess/exchange.hpp"
#include "games/chess/piece_terms.hpp"

namespace bestmove::chess {
namespace {

/// Keeps boards full of queens well away from the scores that mean mate.
constexpr int kLargestEstimate = 30'000;

/// Recent results, under full keys, so that no estimate depends on what came before.
struct Cache {
  struct Pawns {
    std::uint64_t key = 0;
    PawnTerms<Tapered> terms;
  };

  std::array<Pawns, 1 << 12> pawns;
  /// A key's low 16 bits are its index, and the estimate takes their place.
  std::array<std::uint64_t, 1 << 16> estimates{};
};

const PawnTerms<Tapered>& pawn_terms(const Board& board, Cache& cache) {
  const std::uint64_t kings = board.king(kWhite) * 64 + board.king(kBlack);
  const std::uint64_t key = pawn_key(board) + kings * kGoldenRatio;
  Cache::Pawns& entry = cache.pawns[(key >> 32) % cache.pawns.size()];
  if (entry.key != key) entry = {key, PawnTerms<Tapered>(board)};
  return entry.terms;
}

Tapered worth(const Account<Tapered>& account) {
  const auto squared = [](int pressure) {
    pressure = std::clamp(pressure, 0, 2 * kPressureScale);
    return pressure * pressure / kPressureScale;
  };
  Tapered total = account.merit;
  total.add({squared(account.pressure.middle()), squared(account.pressure.end())});
  return total;
}

int officers_value(const Board& board, Color color) {
  int value = 0;
  for (Piece piece : {kKnight, kBishop, kRook, kQueen}) {
    value += kPlainValue[piece] * count(board.all(color, piece));
  }
  return value;
}

/// Rook pawns cannot drive a king from their corner without a bishop of the corner's colour.
bool holds_the_corner(const Board& board, Color leader) {
  const Bitboard pawns = board.all(leader, kPawn), officers = board.officers(leader);
  if (((pawns & ~kFileA) && (pawns & ~kFileH)) || (officers & ~board.by_piece[kBishop])) {
    return false;
  }
  const Square corner = relative(leader, square_at(file_of(first(pawns)), 7));
  const Bitboard shade = has(kDarkSquares, corner) ? kDarkSquares : ~kDarkSquares;
  return !(officers & shade) && king_steps(board.king(~leader), corner) <= 1;
}

/// However many they are, they never attack half of the squares.
bool has_bishops_of_one_colour(const Board& board, Color color) {
  const Bitboard officers = board.officers(color);
  return officers == board.all(color, kBishop) &&
         !((officers & kDarkSquares) && (officers & ~kDarkSquares));
}

bool has_opposite_bishops(const Board& board) {
  const Bitboard bishops = board.by_piece[kBishop];
  return count(bishops) == 2 && count(bishops & kDarkSquares) == 1 &&
         count(board.all(kWhite, kBishop)) == 1;
}

/// Out of 64: how much of its endgame advantage `leader` can expect to keep.
int winnability(const Board& board, Color leader) {
  const int pawns = count(board.all(leader, kPawn));
  const int ours = officers_value(board, leader), theirs = officers_value(board, ~leader);
  if (pawns == 0) {
    const bool two_knights = ours == 2 * kPlainValue[kKnight] && !board.all(leader, kBishop);
    if (ours < kPlainValue[kRook] || two_knights) return 1;
    if (has_bishops_of_one_colour(board, leader)) return 0;
    return ours - theirs <= kPlainValue[kBishop] ? 10 : 64;
  }
  if (holds_the_corner(board, leader)) return 0;
  if (ours - theirs > kPlainValue[kBishop] || ours + theirs == 0) return 64;
  if (has_opposite_bishops(board)) {
    return std::min(64, (ours + theirs == 2 * kPlainValue[kBishop] ? 14 : 32) + 4 * pawns);
  }
  constexpr Bitboard kQueenWing = 0x0f0f'0f0f'0f0f'0f0f;
  const bool both_wings =
      (board.by_piece[kPawn] & kQueenWing) && (board.by_piece[kPawn] & ~kQueenWing);
  return std::min(64, (both_wings ? 44 : 34) + 5 * pawns);
}

/// Against a bare king, progress is driving it to a corner where it can be mated.
int mating_progress(const Board& board, Color leader) {
  if (several(board.by_color[~leader]) || winnability(board, leader) < 64) return 0;
  if (!board.officers(leader)) return 0;
  const Square king = board.king(~leader);
  const int cornered = 6 - from_edge(file_of(king)) - from_edge(rank_of(king));
  int progress = 20 * cornered + 20 * (7 - king_steps(king, board.king(leader)));
  if (!board.straight_sliders() && count(board.by_piece[kBishop]) == 1) {
    // A lone bishop mates only in the corners of its own colour, far from the other diagonal.
    const int file = board.by_piece[kBishop] & kDarkSquares ? file_of(king) : 7 - file_of(king);
    progress += 60 * std::abs(7 - file - rank_of(king));
  }
  return progress;
}

[[gnu::flatten]] int compute(const Board& board, Cache& cache) {
  const PieceTerms<Tapered> terms(board, pawn_terms(board, cache));
  Tapered lead = worth(terms.accounts[board.mover]);
  lead.add(worth(terms.accounts[~board.mover]), -1);

  const Color leader = lead.end() >= 0 ? board.mover : ~board.mover;
  const Blend shares = blend(board, leader);
  const int estimate = (lead.middle() * shares.middle + lead.end() * shares.end) / Blend::kWhole;
  const int progress = mating_progress(board, leader);
  return std::clamp(estimate + (leader == board.mover ? progress : -progress), -kLargestEstimate,
                    kLargestEstimate);
}

}  // namespace

Blend blend(const Board& board, Color leader) {
  const int phase =
      std::min(24, count(board.by_piece[kKnight] | board.by_piece[kBishop]) +
                       2 * count(board.by_piece[kRook]) + 4 * count(board.by_piece[kQueen]));
  const int kept = winnability(board, leader);
  // A known draw is one in every phase.
  return {.middle = phase * (kept < 16 ? kept : 64), .end = (24 - phase) * kept};
}

int evaluate(const Board& board) {
  thread_local const auto cache = std::make_unique<Cache>();
  const std::uint64_t key = board.key();
  std::uint64_t& entry = cache->estimates[key & 0xffff];
  if ((entry ^ key) >> 16) entry = key >> 16 << 16 | (compute(board, *cache) & 0xffff);
  return static_cast<std::int16_t>(entry);
}

}  // namespace bestmove::chess
