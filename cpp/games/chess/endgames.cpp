#include "games/chess/endgames.hpp"

#include <algorithm>

#include "common/fixed_list.hpp"

namespace bestmove::chess {
namespace {

struct Man {
  Color color;
  Piece piece;
};
using Men = FixedList<Man, Endgames::most_pieces - 2>;

/// A material holds two bits for each kind of man: how many there are.
constexpr Material one(Man man) { return 1u << (2 * man.piece + (man.color == kWhite ? 16 : 0)); }
constexpr bool has_pawns(Material material) { return material & material_of(3, 3); }

/// The men but the kings, in the order of their digits. Pawns and short movers come first: one step
/// of theirs changes a score the most.
Men men_of(Material material) {
  Men men;
  for (const Piece piece : {kPawn, kKnight, kBishop, kRook, kQueen}) {
    for (const Color color : {kWhite, kBlack}) {
      const Man man{color, piece};
      for (auto left = material / one(man) % 4; left > 0; --left) men.push_back(man);
    }
  }
  return men;
}

struct Symmetry {
  int flips = 0;
  bool transposes = false;

  constexpr Square operator()(Square square) const {
    square ^= flips;
    return transposes ? square_at(rank_of(square), file_of(square)) : square;
  }
};

constexpr Symmetry symmetry_for(Square white_king, Square black_king, bool pawns) {
  Symmetry turn{.flips = file_of(white_king) > 3 ? 7 : 0};
  if (pawns) return turn;
  if (rank_of(white_king) > 3) turn.flips |= 56;
  const auto height = [&](Square king) { return rank_of(turn(king)) - file_of(turn(king)); };
  turn.transposes = (height(white_king) != 0 ? height(white_king) : height(black_king)) > 0;
  return turn;
}

/// The legal placings of the kings that are their own image, numbered.
struct KingPairs {
  explicit KingPairs(bool pawns) {
    for (Square white = 0; white < 64; ++white) {
      for (Square black = 0; black < 64; ++black) {
        const Symmetry turn = symmetry_for(white, black, pawns);
        if (turn.flips || turn.transposes || king_steps(white, black) < 2) continue;
        number[white][black] = static_cast<std::uint16_t>(squares.size());
        squares.push_back({white, black});
      }
    }
  }

  std::uint16_t number[64][64]{};
  FixedList<std::array<Square, 2>, 32 * 64> squares;
};

const KingPairs& king_pairs(Material material) {
  static const std::array pairs{KingPairs(false), KingPairs(true)};
  return pairs[has_pawns(material)];
}

}  // namespace

std::optional<Place> Endgames::place(const Board& board) {
  if (board.castling || pieces(board) > most_pieces) return std::nullopt;
  const Color us = board.mover;
  const Square ours = relative(us, board.king(us)), theirs = relative(us, board.king(~us));
  const Symmetry turn = symmetry_for(ours, theirs, board.by_piece[kPawn] != 0);

  Material material = 0;
  FixedList<std::pair<int, Square>, most_pieces - 2> digits;
  for (const Square square : Squares{board.occupied() & ~board.by_piece[kKing]}) {
    const Man man{board.color_on(square) == us ? kWhite : kBlack, board.on[square]};
    const bool passed =
        board.en_passant != kNoEnPassant && square == board.en_passant - forward(us);
    material += one(man);
    digits.push_back({2 * man.piece + man.color,
                      turn(passed ? square_at(file_of(square), 7) : relative(us, square))});
  }
  if (digits.size() == 2 && digits[1] < digits[0]) std::swap(digits[0], digits[1]);
  std::uint32_t index = king_pairs(material).number[turn(ours)][turn(theirs)];
  for (const auto& [_, square] : digits) index = index * 64 + square;
  return Place{material, index};
}

std::optional<Board> Endgames::state_at(Material material, std::uint32_t index) {
  const Men men = men_of(material);
  int shift = 6 * static_cast<int>(men.size());
  Board board;
  for (const Color color : {kWhite, kBlack}) {
    board.put(color, kKing, king_pairs(material).squares[index >> shift][color]);
  }
  Square skipped = kNoEnPassant;
  for (const auto [color, piece] : men) {
    Square square = index >> (shift -= 6) & 63;
    if (piece == kPawn && color == kBlack && rank_of(square) == 7) {
      skipped = square - 16;
      square -= 24;
    }
    if (has(board.occupied(), square)) return std::nullopt;
    if (piece == kPawn && from_edge(rank_of(square)) == 0) return std::nullopt;
    board.put(color, piece, square);
  }
  if (board.attackers(kWhite, board.king(kBlack), board.occupied())) return std::nullopt;
  if (skipped != kNoEnPassant && has(board.occupied(), skipped)) return std::nullopt;
  board.give_turn(kWhite, skipped);
  // Twins in the wrong order, and a passed pawn that cannot be taken, belong at another index.
  return place(board)->index == index ? std::optional(board) : std::nullopt;
}

std::vector<Material> Endgames::materials(int men) {
  std::vector<Material> all;
  for (int strong = kQueen; strong >= kPawn; --strong) {
    const Material first = one({kWhite, static_cast<Piece>(strong)});
    if (men == 3) all.push_back(first);
    for (int weak = strong; men == 4 && weak >= kPawn; --weak) {
      for (const Color color : {kWhite, kBlack}) {
        all.push_back(first + one({color, static_cast<Piece>(weak)}));
      }
    }
  }
  // A promotion leads to a material with fewer pawns.
  std::ranges::stable_sort(all, {}, [](Material both) { return both % 4 + reversed(both) % 4; });
  return all;
}

std::string Endgames::describe(Material material) {
  std::array<std::string, 2> sides;
  for (const auto [color, piece] : men_of(material)) sides[color].insert(0, 1, "PNBRQ"[piece]);
  return "K" + sides[kWhite] + "vK" + sides[kBlack];
}

std::uint32_t Endgames::size(Material material) {
  return static_cast<std::uint32_t>(king_pairs(material).squares.size()
                                    << 6 * men_of(material).size());
}

}  // namespace bestmove::chess
