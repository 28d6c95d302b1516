// The terms of the evaluation that depend on the whole board.
#pragma once

#include "games/chess/pawn_terms.hpp"

namespace bestmove::chess {

template <class Sum>
class PieceTerms {
 public:
  /// Both sides' accounts, the pawn terms included.
  Account<Sum> accounts[2];

  PieceTerms(const Board& board, const PawnTerms<Sum>& pawns)
      : accounts{pawns.accounts[kWhite], pawns.accounts[kBlack]},
        board_(board),
        passed_(pawns.passed) {
    accounts[board.mover].merit.add(kWeights.tempo);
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
    add_each<us, kKnight>(kWeights.knight_mobility, room, shields, zone);
    add_each<us, kBishop>(kWeights.bishop_mobility, room, shields, zone);
    add_each<us, kRook>(kWeights.rook_mobility, room, shields, zone);
    add_each<us, kQueen>(kWeights.queen_mobility, room, shields, zone);

    Sum& merit = accounts[us].merit;
    const Bitboard minors = board_.all(us, kKnight) | board_.all(us, kBishop);
    merit.add(kWeights.minor_behind_pawn, count(minors & advance(~us, board_.by_piece[kPawn])));
    merit.add(kWeights.bishop_pair, several(board_.all(us, kBishop)));
    merit.add(kWeights.rook_pair, several(board_.all(us, kRook)));
    merit.add(kWeights.castling_right, count(board_.castling >> 2 * us & 3));
    merit.add(kWeights.pinned, count(shields & board_.officers(us)));
    accounts[~us].merit.add(kWeights.discovery, count(shields & board_.officers(~us)));
  }

  template <Color us, Piece piece>
  void add_each(const Tapered* mobility, Bitboard room, Bitboard shields, Bitboard enemy_zone) {
    Account<Sum>& account = accounts[us];
    // Bishops and rooks see through queens, and rooks through one another.
    const Bitboard transparent =
        piece == kQueen ? 0
                        : board_.by_piece[kQueen] | (piece == kRook ? board_.all(us, kRook) : 0);
    for (Square square : Squares{board_.all(us, piece)}) {
      Bitboard reached = attacks<piece>(square, occupied_ ^ transparent);
      if (has(shields, square)) reached &= line_through(board_.king(us), square);
      reach_[us].add(piece, reached);

      account.merit.add(kWeights.material[piece]);
      account.merit.add(kWeights.with_pawns[piece], count(board_.all(us, kPawn)) - 5);
      account.merit.add(placement(us, piece, square));
      account.merit.add(mobility[count(reached & room)]);
      account.merit.add(kWeights.from_own_king[piece], king_steps(square, board_.king(us)) - 3);
      account.merit.add(kWeights.from_enemy_king[piece], king_steps(square, board_.king(~us)) - 5);
      account.pressure.add(kWeights.pressure_attacker[piece], (reached & enemy_zone) != 0);
      account.pressure.add(kWeights.pressure_square[piece], count(reached & enemy_zone));
      if constexpr (piece == kKnight || piece == kBishop) add_outpost<us>(piece, square);
      if constexpr (piece == kBishop) add_bishop<us>(square);
      if constexpr (piece == kRook) add_rook<us>(square);
    }
  }

  template <Color us>
  void add_outpost(Piece piece, Square square) {
    constexpr Bitboard kRanks = whole_rank(us, 3) | whole_rank(us, 4) | whole_rank(us, 5);
    if (has(kRanks & ~ahead(~us, beside(board_.all(~us, kPawn))), square)) {
      accounts[us].merit.add(kWeights.outpost[piece == kBishop][has(reach_[us].by[kPawn], square)]);
    }
  }

  template <Color us>
  void add_bishop(Square square) {
    constexpr Bitboard kCentre = 0x0000'0018'1800'0000;
    Sum& merit = accounts[us].merit;
    const Bitboard shade = has(kDarkSquares, square) ? kDarkSquares : ~kDarkSquares;
    const Bitboard in_the_way = board_.all(us, kPawn) & shade;
    merit.add(kWeights.bishop_own_pawn, count(in_the_way));
    merit.add(kWeights.bishop_blocked_pawn, count(in_the_way & advance(~us, occupied_)));
    merit.add(kWeights.bishop_long_diagonal,
              several(bishop_attacks(square, board_.by_piece[kPawn]) & kCentre));
  }

  template <Color us>
  void add_rook(Square square) {
    const Bitboard file = whole_file(file_of(square));
    const bool ours = file & board_.all(us, kPawn), theirs = file & board_.all(~us, kPawn);
    accounts[us].merit.add(kWeights.rook_file[ours][theirs]);
  }

  template <Color us>
  void add_interplay() {
    add_threats<us>();
    add_queen_threats<us>();
    add_king_attack<us>();
    add_space<us>();
    for (Square pawn : Squares{passed_ & board_.by_color[us]}) add_passed<us>(pawn);
  }

  /// The squares that `color` holds by a pawn, or by two pieces against one.
  Bitboard held_by(Color color) const {
    return reach_[color].by[kPawn] | (reach_[color].twice & ~reach_[~color].twice);
  }

  template <Color us>
  void add_threats() {
    Sum& merit = accounts[us].merit;
    const Reach &ours = reach_[us], &theirs = reach_[~us];
    const Bitboard officers = board_.officers(~us);
    const Bitboard weak = board_.by_color[~us] & ~held_by(~us) & ours.once;
    const auto add_targets = [&](const Tapered* by_victim, Bitboard targets) {
      for (Square target : Squares{targets}) merit.add(by_victim[board_.on[target]]);
    };
    add_targets(kWeights.threat_by_pawn, officers & ours.by[kPawn]);
    add_targets(kWeights.threat_by_knight, (officers | weak) & ours.by[kKnight]);
    add_targets(kWeights.threat_by_bishop, (officers | weak) & ours.by[kBishop]);
    add_targets(kWeights.threat_by_rook, (board_.all(~us, kQueen) | weak) & ours.by[kRook]);
    merit.add(kWeights.threat_by_king, count(weak & ours.by[kKing]));
    merit.add(kWeights.hanging[0], count(weak & ~theirs.once & ~officers));
    merit.add(kWeights.hanging[1], count(weak & ~theirs.once & officers));
    merit.add(kWeights.contested, count(ours.once & theirs.once & ~held_by(~us)));

    Bitboard pushes = advance(us, board_.all(us, kPawn)) & ~occupied_;
    pushes |= advance(us, pushes & whole_rank(us, 2)) & ~occupied_;
    pushes &= ~theirs.by[kPawn] & (ours.once | ~theirs.once);
    merit.add(kWeights.threat_by_push, count(pawn_attacks(us, pushes) & officers));
  }

  /// Safe moves that would attack the enemy queen.
  template <Color us>
  void add_queen_threats() {
    const Reach& ours = reach_[us];
    const Bitboard safe = ~(board_.by_color[us] | held_by(~us));
    for (Square queen : Squares{board_.all(~us, kQueen)}) {
      const Bitboard by_slider = (bishop_attacks(queen, occupied_) & ours.by[kBishop]) |
                                 (rook_attacks(queen, occupied_) & ours.by[kRook]);
      Sum& merit = accounts[us].merit;
      merit.add(kWeights.queen_harried[0], count(knight_attacks(queen) & ours.by[kKnight] & safe));
      merit.add(kWeights.queen_harried[1], count(by_slider & ours.twice & safe));
    }
  }

  template <Color us>
  void add_king_attack() {
    Sum& pressure = accounts[us].pressure;
    const Reach &ours = reach_[us], &theirs = reach_[~us];
    const Square king = board_.king(~us);
    const Bitboard weak =
        ours.once & ~theirs.twice & (~theirs.once | theirs.by[kKing] | theirs.by[kQueen]);
    const Bitboard safe = ~theirs.once | (weak & ours.twice);
    const auto add_checks = [&](Piece piece, Bitboard squares) {
      const Bitboard checks = squares & ours.by[piece] & ~board_.by_color[us];
      pressure.add(kWeights.pressure_safe_check[piece], std::min(count(checks & safe), 2));
      pressure.add(kWeights.pressure_unsafe_check[piece], (checks & ~safe) != 0);
    };
    const Bitboard diagonal = bishop_attacks(king, occupied_);
    const Bitboard straight = rook_attacks(king, occupied_);
    add_checks(kKnight, knight_attacks(king));
    add_checks(kBishop, diagonal);
    add_checks(kRook, straight);
    add_checks(kQueen, diagonal | straight);

    const Bitboard zone = king_zone(~us);
    const Bitboard surroundings = beside(zone) | advance(~us, zone | beside(zone)) | zone;
    pressure.add(kWeights.pressure_base[board_.all(us, kQueen) != 0]);
    pressure.add(kWeights.pressure_weak_square, count(zone & weak));
    pressure.add(kWeights.pressure_nearby,
                 count(surroundings & ours.once) + count(surroundings & ours.twice));
    pressure.add(kWeights.pressure_defended,
                 count(zone & (theirs.by[kKnight] | theirs.by[kBishop])));
  }

  /// Safe central squares behind our pawns, which matter while there are pieces to use them.
  template <Color us>
  void add_space() {
    constexpr Bitboard kMiddleFiles = 0x3c3c'3c3c'3c3c'3c3c;
    const Bitboard behind = ahead(~us, board_.all(us, kPawn)) & ~whole_rank(us, 0) & kMiddleFiles;
    accounts[us].merit.add(kWeights.space,
                           count(behind & ~reach_[~us].once) * count(board_.officers(us)) / 4);
  }

  template <Color us>
  void add_passed(Square pawn) {
    Sum& merit = accounts[us].merit;
    const int rank = relative_rank(us, pawn);
    const Bitboard path = ahead(us, bit(pawn)), stop = advance(us, bit(pawn));
    const Bitboard behind = rook_attacks(pawn, occupied_) & ahead(~us, bit(pawn));
    const bool chased = behind & board_.straight_sliders() & board_.by_color[~us];
    const Bitboard barred = board_.by_color[~us] | (chased ? path : reach_[~us].once);

    merit.add(kWeights.passed_blocked[rank], (stop & occupied_) != 0);
    merit.add(kWeights.passed_free_step[rank], !(stop & barred));
    merit.add(kWeights.passed_free_path[rank], !(path & barred));
    merit.add(kWeights.passed_escorted[rank], (stop & reach_[us].once) != 0);
    merit.add(kWeights.passed_rook_behind, (behind & board_.all(us, kRook)) != 0);
    if (!board_.officers(~us) && !(path & occupied_)) {
      const Square goal = relative(us, square_at(file_of(pawn), 7));
      const int king_needs = king_steps(board_.king(~us), goal) - (board_.mover != us);
      merit.add(kWeights.passed_unstoppable, std::min(7 - rank, 5) < king_needs);
    }
  }

  const Board& board_;
  const Bitboard passed_;
  const Bitboard occupied_ = board_.occupied();
  Reach reach_[2] = {{board_, kWhite}, {board_, kBlack}};
};

}  // namespace bestmove::chess
