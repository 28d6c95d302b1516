// Legal move generation. Moves are found a set of targets at a time, and handed to a sink that
// either lists or merely counts them.
#pragma once

#include "common/fixed_list.hpp"
#include "games/chess/board.hpp"

namespace bestmove::chess {

/// Enough for any placement of pieces, reachable or not. With m movers other than knights and k
/// knights, each of the other 64 - m - k squares is reached along at most 8 rays, and the knights
/// have 8k moves: 8(64 - m) in all. Up to 8 of those movers, the king aside, are pawns whose
/// promotions add 9 moves each.
inline constexpr std::size_t kMaxMoves = 8 * (64 - 9) + 8 * 9;
using MoveList = FixedList<Move, kMaxMoves>;

/// Noisy moves are captures and promotions, except that every underpromotion is quiet.
enum class Wanted { kAll, kNoisy, kQuiet };

namespace detail {

struct Lister {
  MoveList& list;

  void add_one(Move move) { list.push_back(move); }
  void add(Square from, Bitboard targets) {
    for (Square to : Squares{targets}) list.push_back({from, to});
  }
  void add_pawns(int step, Bitboard targets, int kind = Move::kPlain) {
    for (Square to : Squares{targets}) list.push_back({to - step, to, kind});
  }
};

struct Counter {
  int total = 0;

  void add_one(Move) { ++total; }
  void add(Square, Bitboard targets) { total += count(targets); }
  void add_pawns(int, Bitboard targets, int = Move::kPlain) { total += count(targets); }
};

template <Color us, Wanted wanted, class Sink>
class Generator {
 public:
  Generator(const Board& board, Sink& sink) : board_(board), sink_(sink) {}

  /// Finds the moves of the pieces on `origins`.
  void run(Bitboard origins) {
    origins &= board_.by_color[us];
    Bitboard castlers = 0;
    if (!several(board_.checkers)) {
      const Bitboard answers =
          board_.checkers ? board_.checkers | between(king_, first(board_.checkers)) : kEverywhere;
      const Bitboard shields = board_.king_shields(us), pinned = shields & origins;
      // A rook that shields its king would uncover the square on which the king lands.
      if (wanted != Wanted::kNoisy) castlers = board_.castling_rooks(us) & ~shields;
      add_pieces(origins & ~pinned, answers);
      for (Square from : Squares{pinned}) {
        add_pieces(bit(from), answers & line_through(king_, from));
      }
      if (wanted != Wanted::kQuiet && board_.en_passant != kNoEnPassant) add_en_passant(origins);
    }
    if (has(origins, king_)) add_king(castlers);
  }

 private:
  static constexpr Color them = ~us;
  static constexpr Bitboard kLastRank = whole_rank(us, 7);

  Bitboard wanted_targets() const {
    return (wanted == Wanted::kQuiet ? 0 : board_.by_color[them]) |
           (wanted == Wanted::kNoisy ? 0 : ~occupied_);
  }

  void add_pieces(Bitboard origins, Bitboard allowed) {
    add_pawns(origins & board_.by_piece[kPawn], allowed);
    const Bitboard targets = allowed & wanted_targets();
    for (Square from : Squares{origins & board_.by_piece[kKnight]}) {
      sink_.add(from, knight_attacks(from) & targets);
    }
    for (Square from : Squares{origins & board_.diagonal_sliders()}) {
      sink_.add(from, bishop_attacks(from, occupied_) & targets);
    }
    for (Square from : Squares{origins & board_.straight_sliders()}) {
      sink_.add(from, rook_attacks(from, occupied_) & targets);
    }
  }

  void add_pawns(Bitboard pawns, Bitboard allowed) {
    constexpr int kUp = forward(us);
    const Bitboard stepped = advance(us, pawns);
    const Bitboard pushed = stepped & ~occupied_;
    const Bitboard victims = board_.by_color[them] & allowed;
    const Bitboard westward = west(stepped) & victims, eastward = east(stepped) & victims;
    if (stepped & kLastRank) {
      add_promotions(kUp - 1, westward & kLastRank);
      add_promotions(kUp + 1, eastward & kLastRank);
      add_promotions(kUp, pushed & allowed & kLastRank);
    }
    if constexpr (wanted != Wanted::kQuiet) {
      sink_.add_pawns(kUp - 1, westward & ~kLastRank);
      sink_.add_pawns(kUp + 1, eastward & ~kLastRank);
    }
    if constexpr (wanted != Wanted::kNoisy) {
      sink_.add_pawns(kUp, pushed & allowed & ~kLastRank);
      sink_.add_pawns(2 * kUp, advance(us, pushed & whole_rank(us, 2)) & ~occupied_ & allowed);
    }
  }

  void add_promotions(int step, Bitboard targets) {
    if constexpr (wanted != Wanted::kQuiet) sink_.add_pawns(step, targets, kQueen);
    if constexpr (wanted != Wanted::kNoisy) {
      for (Piece piece : {kKnight, kRook, kBishop}) sink_.add_pawns(step, targets, piece);
    }
  }

  void add_en_passant(Bitboard origins) {
    for (Square from : Squares{board_.en_passant_capturers(board_.en_passant) & origins}) {
      sink_.add_one({from, board_.en_passant, Move::kEnPassant});
    }
  }

  /// Records of self-play rely on the order: steps, then castling kingside, then queenside.
  void add_king(Bitboard rooks) {
    const Bitboard around = king_attacks(king_), steps = around & wanted_targets();
    // A king that can castle can also step towards its rook, or stands beside it.
    if (!steps && !(around & rooks)) return;
    // Sliders see through our king, which cannot hide behind itself.
    const Bitboard unsafe = board_.attacked_by(them, occupied_ ^ bit(king_));
    sink_.add(king_, steps & ~unsafe);
    if (rooks) add_castling(last(rooks), unsafe);
    if (several(rooks)) add_castling(first(rooks), unsafe);
  }

  void add_castling(Square rook, Bitboard unsafe) {
    const auto& [empty, safe] = kCastlingPaths[king_][rook - relative(us, 0)];
    if (!(empty & occupied_) && !(safe & unsafe)) sink_.add_one({king_, rook, Move::kCastling});
  }

  const Board& board_;
  Sink& sink_;
  const Bitboard occupied_ = board_.occupied();
  const Square king_ = board_.king(us);
};

template <Wanted wanted, class Sink>
void generate(const Board& board, Bitboard origins, Sink& sink) {
  if (board.mover == kWhite) {
    Generator<kWhite, wanted, Sink>(board, sink).run(origins);
  } else {
    Generator<kBlack, wanted, Sink>(board, sink).run(origins);
  }
}

}  // namespace detail

/// Appends the legal moves of the pieces on `origins`.
template <Wanted wanted = Wanted::kAll>
[[gnu::flatten]] void generate_moves(const Board& board, MoveList& list,
                                     Bitboard origins = kEverywhere) {
  detail::Lister lister{list};
  detail::generate<wanted>(board, origins, lister);
}

[[gnu::flatten]] inline int count_legal_moves(const Board& board) {
  detail::Counter counter;
  detail::generate<Wanted::kAll>(board, kEverywhere, counter);
  return counter.total;
}

inline bool is_noisy_move(const Board& board, Move move) {
  return move.promotes() ? move.promotion() == kQueen : board.victim(move) != kNoPiece;
}

/// `move` may be any bit pattern.
inline bool is_legal(const Board& board, Move move) {
  MoveList list;
  generate_moves(board, list, bit(move.from()));
  return std::find(list.begin(), list.end(), move) != list.end();
}

}  // namespace bestmove::chess
