// A chess position, and what a move does to it.
#pragma once

#include <array>
#include <cstdint>

#include "common/hash.hpp"
#include "games/chess/attacks.hpp"
#include "games/chess/castling.hpp"

namespace bestmove::chess {

enum Piece : std::uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kKing, kNoPiece };

/// Castling is the king's move to its rook's square.
class Move {
 public:
  /// A promotion's kind is its new Piece.
  enum Kind { kPlain = 0, kCastling = kQueen + 1, kEnPassant, kKinds };
  static constexpr int kCodes = kKinds << 12;

  Move() = default;
  constexpr Move(Square from, Square to, int kind = kPlain)
      : code_(static_cast<std::uint16_t>(kind << 12 | from << 6 | to)) {}
  static constexpr Move from_code(int code) { return {code >> 6 & 63, code & 63, code >> 12}; }

  constexpr int code() const { return code_; }
  constexpr Square from() const { return code_ >> 6 & 63; }
  constexpr Square to() const { return code_ & 63; }
  constexpr int kind() const { return code_ >> 12; }
  constexpr bool promotes() const { return kind() != kPlain && kind() < kCastling; }
  constexpr Piece promotion() const { return static_cast<Piece>(kind()); }
  constexpr Castling castling() const { return {from(), to()}; }
  constexpr bool operator==(const Move&) const = default;

 private:
  std::uint16_t code_;
};

/// Stands for "no en passant capture": a1 is never the square of one.
inline constexpr Square kNoEnPassant = 0;

namespace detail {

/// The rights that outlast a move from or to each square, unless the king makes it.
inline constexpr auto kRightsKept = [] {
  std::array<CastlingRights, 64> kept{};
  for (Square square = 0; square < 64; ++square) kept[square] = ~rights_on(bit(square));
  return kept;
}();

inline constexpr auto kPieceKeys = [] {
  std::array<std::uint64_t, 2 * 6 * 64> keys{};
  for (std::size_t index = 0; index < keys.size(); ++index) keys[index] = random_at(64, index);
  return keys;
}();

inline constexpr std::uint64_t kRightsKey = random_at(64, kPieceKeys.size()) | 1;

}  // namespace detail

/// Each side has one king, no pawn is on a back rank, and the side that moved is not in check.
struct Board {
  std::array<Bitboard, 6> by_piece{};
  std::array<Bitboard, 2> by_color{};
  std::array<Piece, 64> on;
  std::uint64_t placement_key = 0;
  Bitboard checkers = 0;
  CastlingRights castling = 0;
  Color mover = kWhite;
  std::uint8_t en_passant = kNoEnPassant;  // set only if the capture is legal
  int reversible_plies = 0;
  int move_number = 1;

  Board() { on.fill(kNoPiece); }

  Bitboard occupied() const { return by_color[kWhite] | by_color[kBlack]; }
  Bitboard all(Color color, Piece piece) const { return by_color[color] & by_piece[piece]; }
  Bitboard diagonal_sliders() const { return by_piece[kBishop] | by_piece[kQueen]; }
  Bitboard straight_sliders() const { return by_piece[kRook] | by_piece[kQueen]; }
  /// Knights, bishops, rooks and queens.
  Bitboard officers(Color color) const {
    return by_color[color] & ~(by_piece[kPawn] | by_piece[kKing]);
  }
  Square king(Color color) const { return first(all(color, kKing)); }
  Color color_on(Square square) const { return has(by_color[kWhite], square) ? kWhite : kBlack; }

  /// The rooks that still have the right.
  Bitboard castling_rooks(Color color) const {
    return (Bitboard{castling} >> 8 * color & 0xff) << 56 * color;
  }

  /// kNoPiece unless the move captures.
  Piece victim(Move move) const {
    if (move.kind() < Move::kCastling) [[likely]]
      return on[move.to()];
    return move.kind() == Move::kEnPassant ? kPawn : kNoPiece;
  }

  std::uint64_t key() const {
    const std::uint64_t rights = en_passant << 17 | castling << 1 | mover;
    return placement_key ^ rights * detail::kRightsKey;
  }

  /// The pieces of `color` that would attack `target` if only `blockers` stood in the way.
  Bitboard attackers(Color color, Square target, Bitboard blockers) const {
    return checkers_at(color, target, blockers) | (king_attacks(target) & all(color, kKing));
  }

  /// The same without the king, which gives no check.
  Bitboard checkers_at(Color color, Square target, Bitboard blockers) const {
    return by_color[color] & ((pawn_attacks_from(~color, target) & by_piece[kPawn]) |
                              (knight_attacks(target) & by_piece[kKnight]) |
                              (bishop_attacks(target, blockers) & diagonal_sliders()) |
                              (rook_attacks(target, blockers) & straight_sliders()));
  }

  /// The squares that `color` would attack if only `blockers` stood in the way.
  [[gnu::always_inline]] Bitboard attacked_by(Color color, Bitboard blockers) const {
    Bitboard squares = pawn_attacks(color, all(color, kPawn)) | king_attacks(king(color));
    for (Square from : Squares{all(color, kKnight)}) squares |= knight_attacks(from);
    for (Square from : Squares{by_color[color] & diagonal_sliders()})
      squares |= bishop_attacks(from, blockers);
    for (Square from : Squares{by_color[color] & straight_sliders()})
      squares |= rook_attacks(from, blockers);
    return squares;
  }

  /// The pieces, of either side, that stand alone between `color`'s king and an enemy slider.
  Bitboard king_shields(Color color) const {
    const Square target = king(color);
    const Bitboard aimed = (kAttacks.open_board[kDiagonal][target] & diagonal_sliders()) |
                           (kAttacks.open_board[kStraight][target] & straight_sliders());
    Bitboard shields = 0;
    for (Square slider : Squares{aimed & by_color[~color]}) {
      const Bitboard blockers = between(target, slider) & occupied();
      if (!several(blockers)) shields |= blockers;
    }
    return shields;
  }

  /// The mover's pawns that may legally capture en passant on `target`.
  Bitboard en_passant_capturers(Square target) const {
    const Bitboard passed = bit(target - forward(mover));
    Bitboard capturers = 0;
    for (Square from : Squares{pawn_attacks_from(~mover, target) & all(mover, kPawn)}) {
      const Bitboard after = occupied() ^ bit(from) ^ bit(target) ^ passed;
      if (!(attackers(~mover, king(mover), after) & ~passed)) capturers |= bit(from);
    }
    return capturers;
  }

  /// No sequence of moves can mate: at most one knight, or only bishops on one colour of square.
  bool insufficient_material() const {
    if (by_piece[kPawn] | straight_sliders()) return false;
    const Bitboard bishops = by_piece[kBishop];
    if (by_piece[kKnight]) return !several(by_piece[kKnight] | bishops);
    return !(bishops & kDarkSquares) || !(bishops & ~kDarkSquares);
  }

  void put(Color color, Piece piece, Square square) {
    toggle(color, piece, square);
    on[square] = piece;
  }

  /// Completes a position whose pieces are in place. `skipped` is the square that a pawn has just
  /// passed over, or kNoEnPassant.
  void give_turn(Color color, Square skipped) {
    mover = color;
    checkers = checkers_at(~mover, king(mover), occupied());
    const bool capturable = skipped != kNoEnPassant && en_passant_capturers(skipped);
    en_passant = static_cast<std::uint8_t>(capturable ? skipped : kNoEnPassant);
  }

  /// `move` must be legal.
  [[gnu::flatten]] Board after(Move move) const {
    const Square from = move.from(), to = move.to();
    const Piece piece = on[from];
    Board next = *this;
    next.move_number += mover;
    next.castling &= detail::kRightsKept[from] & detail::kRightsKept[to];
    if (piece == kKing) next.castling &= ~rights_on(whole_rank(mover, 0));

    next.remove(mover, piece, from);
    if (move.kind() == Move::kCastling) [[unlikely]] {
      ++next.reversible_plies;
      next.remove(mover, kRook, to);
      next.put(mover, kKing, move.castling().king_to());
      next.put(mover, kRook, move.castling().rook_to());
    } else {
      next.reversible_plies = piece == kPawn || on[to] != kNoPiece ? 0 : reversible_plies + 1;
      if (on[to] != kNoPiece) next.toggle(~mover, on[to], to);
      next.put(mover, move.promotes() ? move.promotion() : piece, to);
      if (move.kind() == Move::kEnPassant) next.remove(~mover, kPawn, to - forward(mover));
    }
    const bool double_step = piece == kPawn && (from ^ to) == 16;
    next.give_turn(~mover, double_step ? (from + to) / 2 : kNoEnPassant);
    return next;
  }

  /// The mover must not be in check.
  Board after_null_move() const {
    Board next = *this;
    next.mover = ~mover;
    next.en_passant = kNoEnPassant;
    next.reversible_plies = 0;
    return next;
  }

 private:
  void toggle(Color color, Piece piece, Square square) {
    by_piece[piece] ^= bit(square);
    by_color[color] ^= bit(square);
    placement_key ^= detail::kPieceKeys[(color * 6 + piece) * 64 + square];
  }

  void remove(Color color, Piece piece, Square square) {
    toggle(color, piece, square);
    on[square] = kNoPiece;
  }
};

template <Piece piece>
Bitboard attacks(Square from, Bitboard occupied) {
  static_assert(kKnight <= piece && piece <= kQueen);
  if constexpr (piece == kKnight) return knight_attacks(from);
  return (piece == kRook ? 0 : bishop_attacks(from, occupied)) |
         (piece == kBishop ? 0 : rook_attacks(from, occupied));
}

}  // namespace bestmove::chess
