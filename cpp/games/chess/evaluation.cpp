#include "games/chess/evaluation.hpp"

#include <array>
#include <memory>

#include "games/chess/exchange.hpp"

namespace bestmove::chess {
namespace {

/// Keeps boards full of queens well away from the scores that mean mate.
constexpr int kLargestEstimate = 30'000;
constexpr int kWhole = 64;
/// More than the network adds to a lead, so that taking a king's last man never seems a loss.
constexpr int kMatingBonus = 700;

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

/// Out of kWhole: how much of its advantage `leader` can expect to keep.
int winnability(const Board& board, Color leader) {
  if (board.all(leader, kPawn)) return holds_the_corner(board, leader) ? 0 : kWhole;
  const int ours = officers_value(board, leader), theirs = officers_value(board, ~leader);
  const bool two_knights = ours == 2 * kPlainValue[kKnight] && !board.all(leader, kBishop);
  if (ours < kPlainValue[kRook] || two_knights) return 1;
  if (has_bishops_of_one_colour(board, leader)) return 0;
  return ours - theirs <= kPlainValue[kBishop] ? 10 : kWhole;
}

/// Against a bare king, progress is driving it to a corner where it can be mated.
int mating_progress(const Board& board, Color leader) {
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

bool is_mating(const Board& board, Color leader) {
  return !several(board.by_color[~leader]) && board.officers(leader);
}

/// Such a win may take more skill than self-play has, so the network underrates it.
bool wins_without_pawns(const Board& board, int material) {
  return !board.by_piece[kPawn] && std::abs(material) > kPlainValue[kBishop];
}

[[gnu::flatten]] int compute(const Board& board, const Network<PieceSquares>& network) {
  const int material = material_lead(board);
  const bool mating = is_mating(board, kWhite) || is_mating(board, kBlack);
  int estimate = material + (mating ? 0 : network.evaluate(board, board.mover));
  if (wins_without_pawns(board, material)) {
    estimate = material > 0 ? std::max(estimate, material) : std::min(estimate, material);
  }
  const Color leader = estimate >= 0 ? board.mover : ~board.mover;
  const int kept = winnability(board, leader);
  const int progress = mating && kept == kWhole ? kMatingBonus + mating_progress(board, leader) : 0;
  const int lead = std::min(std::abs(estimate) * kept / kWhole + progress, kLargestEstimate);
  return leader == board.mover ? lead : -lead;
}

}  // namespace

int material_lead(const Board& board) {
  int lead = 0;
  for (Piece piece : {kPawn, kKnight, kBishop, kRook, kQueen}) {
    lead += kPlainValue[piece] *
            (count(board.all(board.mover, piece)) - count(board.all(~board.mover, piece)));
  }
  return lead;
}

bool is_known_ending(const Board& board) {
  const Color leader = material_lead(board) >= 0 ? board.mover : ~board.mover;
  return is_mating(board, leader) || winnability(board, leader) < kWhole;
}

int evaluate(const Board& board, const Network<PieceSquares>& network) {
  return network.cached(board.key(), [&] { return compute(board, network); });
}

}  // namespace bestmove::chess
