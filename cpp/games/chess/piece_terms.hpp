// The terms that depend on the whole board.
#pragma once

#include "games/chess/pawn_terms.hpp"

namespace bestmove::chess {

inline bool has_opposite_bishops(const Board& board) {
  const Bitboard bishops = board.by_piece[kBishop];
  return count(bishops) == 2 && count(bishops & kDarkSquares) == 1 &&
         count(board.all(kWhite, kBishop)) == 1;
}

class PieceTerms {
 public:
  PieceTerms(const Board& board, TermList& terms) : board_(board), terms_(terms) {}

  void add_all() {
    add_pieces<kWhite>();
    add_pieces<kBlack>();
    // These need to know all that both sides attack.
    add_interplay<kWhite>();
    add_interplay<kBlack>();
  }

 private:
  /// The squares that one side attacks.
  struct Reach {
    Bitboard by[6] = {};
    Bitboard once = 0;
    Bitboard twice = 0;

    Reach(const Board& board, Color color) {
      const Bitboard stepped = advance(color, board.all(color, kPawn));
      add(kPawn, west(stepped));
      add(kPawn, east(stepped));
      add(kKing, king_attacks(board.king(color)));
    }

    void add(Piece piece, Bitboard squares) {
      by[piece] |= squares;
      twice |= once & squares;
      once |= squares;
    }

    /// The cheapest piece that attacks a square. There must be one.
    int cheapest(Square square) const {
      unsigned attackers = 0;
      for (int piece = kPawn; piece <= kKing; ++piece) attackers |= has(by[piece], square) << piece;
      return std::countr_zero(attackers);
    }
  };

  /// Three by three squares at the king, moved in from the edge.
  Bitboard king_zone(Color color) const {
    const Square king = board_.king(color);
    const Square centre =
        square_at(std::clamp(file_of(king), 1, 6), std::clamp(rank_of(king), 1, 6));
    return king_attacks(centre) | bit(centre);
  }

  template <Color us>
  void add_pieces() {
    const Bitboard pawns = board_.all(us, kPawn);
    const Bitboard stuck = pawns & (advance(~us, occupied_) | whole_rank(us, 1));
    const Bitboard room = ~(stuck | board_.all(us, kKing) | reach_[~us].by[kPawn]);
    const Bitboard shields = board_.king_shields(us), zone = king_zone(~us);
    add_each<us, kKnight>(room, shields, zone);
    add_each<us, kBishop>(room, shields, zone);
    add_each<us, kRook>(room, shields, zone);
    add_each<us, kQueen>(room, shields, zone);
    for (Square shield : Squares{shields}) {
      terms_.add(~us, term::kPin(board_.on[shield], has(board_.by_color[~us], shield)));
    }
    const int bishops = several(board_.all(us, kBishop)) + 2 * has_opposite_bishops(board_);
    const bool same_wing = (file_of(board_.king(us)) < 4) == (file_of(board_.king(~us)) < 4);
    terms_.add(us, term::kArmy(bishops, count(board_.castling_rooks(us)), same_wing));
  }

  template <Color us, Piece piece>
  void add_each(Bitboard room, Bitboard shields, Bitboard enemy_zone) {
    // Bishops and rooks see through queens, and rooks through one another.
    const Bitboard transparent =
        piece == kQueen ? 0
                        : board_.by_piece[kQueen] | (piece == kRook ? board_.all(us, kRook) : 0);
    for (Square square : Squares{board_.all(us, piece)}) {
      Bitboard reached = attacks<piece>(square, occupied_ ^ transparent);
      if (has(shields, square)) reached &= line_through(board_.king(us), square);
      reach_[us].add(piece, reached);

      terms_.add(us, term::kMobility(piece - 1, count(reached & room)));
      terms_.add(us, term::kAim(piece - 1, count(reached & enemy_zone),
                                king_steps(square, board_.king(~us)) - 1));
      if constexpr (piece == kKnight || piece == kBishop) add_post<us>(piece, square);
      if constexpr (piece == kBishop) add_bishop<us>(square);
      if constexpr (piece == kRook) add_rook<us>(square);
    }
  }

  template <Color us>
  void add_post(Piece piece, Square square) {
    constexpr Bitboard kRanks = whole_rank(us, 3) | whole_rank(us, 4) | whole_rank(us, 5);
    const Bitboard outposts = kRanks & ~ahead(~us, beside(board_.all(~us, kPawn)));
    terms_.add(us, term::kPost(piece - 1, has(outposts, square), has(reach_[us].by[kPawn], square),
                               has(advance(~us, board_.by_piece[kPawn]), square)));
  }

  template <Color us>
  void add_bishop(Square square) {
    const Bitboard shade = has(kDarkSquares, square) ? kDarkSquares : ~kDarkSquares;
    const Bitboard pawns = board_.all(us, kPawn) & shade;
    terms_.add(us, term::kBishopPawns(count(pawns), count(pawns & advance(~us, occupied_))));
  }

  template <Color us>
  void add_rook(Square square) {
    const Bitboard file = whole_file(file_of(square));
    terms_.add(us, term::kRookFile(
                       (file & board_.all(us, kPawn)) != 0, (file & board_.all(~us, kPawn)) != 0,
                       several(file & board_.by_color[us] & board_.straight_sliders())));
  }

  template <Color us>
  void add_interplay() {
    add_threats<us>();
    add_next_threats<us>();
    add_king_attack<us>();
    for (Square pawn : Squares{passed_pawns(board_, us)}) add_passed<us>(pawn);
    const Bitboard far_half = ahead(us, whole_rank(us, 3));
    terms_.add(us, term::kSpace(count(far_half & reach_[us].once & ~held_by(~us)) / 2));
  }

  /// The squares that `color` holds by a pawn, or by two pieces against one.
  Bitboard held_by(Color color) const {
    return reach_[color].by[kPawn] | (reach_[color].twice & ~reach_[~color].twice);
  }

  template <Color us>
  void add_threats() {
    const Reach &ours = reach_[us], &theirs = reach_[~us];
    const Bitboard enough = held_by(~us) | (theirs.once & ~ours.twice);
    for (Square target : Squares{board_.by_color[~us] & ~board_.by_piece[kKing] & ours.once}) {
      terms_.add(us, term::kThreat(board_.on[target], ours.cheapest(target),
                                   has(theirs.once, target) + has(enough, target)));
    }
  }

  template <Color us>
  void add_next_threats() {
    const Reach &ours = reach_[us], &theirs = reach_[~us];
    Bitboard pushes = advance(us, board_.all(us, kPawn)) & ~occupied_;
    pushes |= advance(us, pushes & whole_rank(us, 2)) & ~occupied_;
    pushes &= ~theirs.by[kPawn] & (ours.once | ~theirs.once);
    Bitboard at_queen = 0;
    for (Square queen : Squares{board_.all(~us, kQueen)}) {
      const Bitboard by_slider = (bishop_attacks(queen, occupied_) & ours.by[kBishop]) |
                                 (rook_attacks(queen, occupied_) & ours.by[kRook]);
      at_queen |= (knight_attacks(queen) & ours.by[kKnight]) | (by_slider & ours.twice);
    }
    terms_.add(us, term::kNextThreats(count(pawn_attacks(us, pushes) & board_.officers(~us)),
                                      count(at_queen & ~board_.by_color[us] & ~held_by(~us))));
  }

  template <Color us>
  void add_king_attack() {
    const Reach &ours = reach_[us], &theirs = reach_[~us];
    const Square king = board_.king(~us);
    const Bitboard weak =
        ours.once & ~theirs.twice & (~theirs.once | theirs.by[kKing] | theirs.by[kQueen]);
    const Bitboard safe = ~theirs.once | (weak & ours.twice);
    const auto add_checks = [&](Piece piece, Bitboard squares) {
      const Bitboard checks = squares & ours.by[piece] & ~board_.by_color[us];
      terms_.add_if(checks != 0, us,
                    term::kChecks(piece - 1, count(checks & safe), (checks & ~safe) != 0));
    };
    const Bitboard diagonal = bishop_attacks(king, occupied_);
    const Bitboard straight = rook_attacks(king, occupied_);
    add_checks(kKnight, knight_attacks(king));
    add_checks(kBishop, diagonal);
    add_checks(kRook, straight);
    add_checks(kQueen, diagonal | straight);

    const Bitboard zone = king_zone(~us);
    const Bitboard near = beside(zone) | advance(~us, zone | beside(zone)) | zone;
    terms_.add(us, term::kSiege(board_.all(us, kQueen) != 0, count(zone & weak),
                                (count(near & ours.once) + count(near & ours.twice)) / 2));
  }

  template <Color us>
  void add_passed(Square pawn) {
    const bool escorted = has(reach_[us].once, pawn + forward(us));
    terms_.add(us, term::kPasserWay(relative_rank(us, pawn) - 1, way_of<us>(pawn), escorted));
  }

  template <Color us>
  term::Way way_of(Square pawn) const {
    const Bitboard path = ahead(us, bit(pawn)), stop = advance(us, bit(pawn));
    if (stop & occupied_) return term::kBlocked;
    if (!board_.officers(~us) && !(path & occupied_)) {
      const Square goal = relative(us, square_at(file_of(pawn), 7));
      const int king_needs = king_steps(board_.king(~us), goal) - (board_.mover != us);
      if (std::min(7 - relative_rank(us, pawn), 5) < king_needs) return term::kUnstoppable;
    }
    const Bitboard behind = rook_attacks(pawn, occupied_) & ahead(~us, bit(pawn));
    const bool chased = behind & board_.straight_sliders() & board_.by_color[~us];
    const Bitboard barred = board_.by_color[~us] | (chased ? path : reach_[~us].once);
    return stop & barred ? term::kWatched : path & barred ? term::kFreeStep : term::kFreePath;
  }

  const Board& board_;
  TermList& terms_;
  const Bitboard occupied_ = board_.occupied();
  Reach reach_[2] = {{board_, kWhite}, {board_, kBlack}};
};

}  // namespace bestmove::chess
