// Chess and Chess960, as the search sees them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "common/text.hpp"
#include "game/notation.hpp"
#include "game/openings.hpp"
#include "game/selectivity.hpp"
#include "games/chess/checks.hpp"
#include "games/chess/endgames.hpp"
#include "games/chess/evaluation.hpp"
#include "games/chess/exchange.hpp"
#include "games/chess/moves.hpp"
#include "games/chess/notation.hpp"
#include "games/chess/starts.hpp"

namespace bestmove::chess {

struct Chess {
  using State = Board;
  using Move = chess::Move;
  using Endgames = chess::Endgames;
  using Features = PieceSquares;

  Network<Features> network = {};
  Selectivity selectivity = {};
  Variant variant = Variant::kChess;
  int start_number = kUsualStart;

  // --- Rules ---

  static constexpr std::size_t max_moves = kMaxMoves;
  static constexpr int move_codes = Move::kCodes;
  static constexpr int draw_plies = 100;

  static void moves(const Board& board, MoveList& list) { generate_moves(board, list); }
  static int count_moves(const Board& board) { return count_legal_moves(board); }
  static Board play(const Board& board, Move move) { return board.after(move); }
  static int to_move(const Board& board) { return board.mover; }
  static Score stuck(const Board& board) { return board.checkers ? kLoss : kDraw; }
  static std::uint64_t key(const Board& board) { return board.key(); }
  static int code(const Board&, Move move) { return move.code(); }
  static int reversible_plies(const Board& board) { return board.reversible_plies; }

  static std::optional<Score> outcome(const Board& board) {
    return board.insufficient_material() ? std::optional(kDraw) : std::nullopt;
  }

  /// The order of the UCI texts.
  bool listed_before(Move a, Move b) const {
    const auto spelling = [](Move move) {
      return std::tuple(file_of(move.from()), move.from(), file_of(move.to()), move.to(),
                        move.promotes() ? kPieceLetters[move.promotion()] : ' ');
    };
    return spelling(as_written(a)) < spelling(as_written(b));
  }

  // --- Values ---

  static constexpr Score mistake_size = kPlainValue[kPawn];
  static constexpr int nodes_per_ms = 1500;

  Score evaluate(const Board& board) const { return chess::evaluate(board, network); }
  static Score plain_estimate(const Board& board) { return material_lead(board); }

  static double value(const Board&, Score score) {
    constexpr int kMate = 100'000;
    if (!is_decisive(score)) return static_cast<double>(score);
    return is_win(score) ? kMate - distance(score) : distance(score) - kMate;
  }

  // --- Ordering ---

  /// Noisy moves come first, by what they win and then by the cheapest piece. Quiet moves go by the
  /// square that they leave and the one they reach, and by whether they check.
  static int order_hint(const Board& board, Move move) {
    const Piece piece = board.on[move.from()];
    if (is_noisy(board, move)) {
      return 4 * kMaxHistory + 64 * immediate_gain(board, move) - 256 * piece;
    }
    if (move.promotes()) return -kMaxHistory;
    static constexpr int kLoveOfCentre[] = {30, 90, 35, 30, 45, 0};
    const auto comfort = [&](Square square) {
      const bool harassed = piece != kPawn && (pawn_attacks_from(board.mover, square) &
                                               board.all(~board.mover, kPawn));
      const int central = from_edge(file_of(square)) + from_edge(rank_of(square));
      return kLoveOfCentre[piece] * central - (harassed ? kMaxHistory / 8 : 0);
    };
    return comfort(move.to()) - comfort(move.from()) +
           (checks_directly(board, move) ? kMaxHistory / 8 : 0);
  }

  // --- The solver ---

  /// A mate is proven soonest through checks and other moves that leave few replies, and refuted
  /// soonest by those and by captures.
  static int child_hint(const Board& board, Move move, const Board& child) {
    return (child.checkers ? 400 : 0) - 20 * count_moves(child) + immediate_gain(board, move) / 2;
  }

  static std::uint64_t shallow_nodes(const Board&) { return max_moves; }
  static bool is_shallow(const Board&, Score goal) { return goal > win_in(3); }

  static Score solve_shallow(const Board& board, Score, Counts& counts, auto& /*table*/) {
    const auto leaves_before = counts.leaves;
    const bool mates = can_mate_at_once(board, counts);
    counts.leaves += counts.leaves == leaves_before;
    return win_in(mates ? 1 : 3);
  }

  // --- The selective search ---

  static bool forced(const Board& board) { return board.checkers != 0; }
  static bool is_noisy(const Board& board, Move move) { return is_noisy_move(board, move); }

  static void noisy_moves(const Board& board, MoveList& list) {
    generate_moves<Wanted::kNoisy>(board, list);
  }
  static void quiet_moves(const Board& board, MoveList& list) {
    generate_moves<Wanted::kQuiet>(board, list);
  }
  static std::optional<Move> move_with_code(const Board& board, int code) {
    const Move move = Move::from_code(code);
    return is_legal(board, move) ? std::optional(move) : std::nullopt;
  }

  static bool exchange_reaches(const Board& board, Move move, Score amount) {
    return chess::exchange_reaches(board, move, static_cast<int>(amount));
  }

  /// The squares that the other side attacks.
  static Bitboard threats(const Board& board) {
    return board.attacked_by(~board.mover, board.occupied());
  }
  static int code_under(Bitboard threats, Move move) {
    return Move(move.from(), move.to(), 2 * has(threats, move.from()) + has(threats, move.to()))
        .code();
  }

  static int piece_to_square(const Board& board, Move move) {
    return (board.mover * 6 + board.on[move.from()]) * 64 + move.to();
  }

  /// The pawns, and where each side's other pieces stand.
  static std::array<std::uint64_t, 3> correction_keys(const Board& board) {
    const Bitboard pieces = ~board.by_piece[kPawn];
    return {mix(mix(board.all(kWhite, kPawn)) + board.all(kBlack, kPawn)),
            mix(board.by_color[kWhite] & pieces), mix(~(board.by_color[kBlack] & pieces))};
  }

  /// With only pawns, zugzwang is common.
  static std::optional<Board> null_move(const Board& board) {
    return board.officers(board.mover) ? std::optional(board.after_null_move()) : std::nullopt;
  }

  // --- Training ---

  static constexpr Recipe recipe{.certain = 1000,
                                 .td_lambda = 0.7,
                                 .batch = 8192,
                                 .rate = 0.004,
                                 .decay = 0.15,
                                 .damping = 0.1,
                                 .kin_period = Features::placements};

  std::vector<Move> opening(Random& random) const { return random_line(*this, random, 4, 9); }

  static constexpr int starts = kStarts;

  /// One model plays both variants, so a quarter of the games of chess start as Chess960 does.
  int random_start(Random& random) const {
    const bool is_usual = variant == Variant::kChess && random.below(4) > 0;
    return is_usual ? kUsualStart : random.between(0, kStarts - 1);
  }

  static bool is_quiet(const Board& board, Move best) {
    return !forced(board) && !is_noisy(board, best) && !is_known_ending(board);
  }

  // --- Notation ---

  Board start() const { return numbered_start(start_number); }
  Board read_position(std::string_view text) const {
    return lower_case(trim(text)) == "startpos" ? start() : read_fen(text, variant);
  }
  static std::string write_position(const Board& board) { return write_fen(board); }
  std::string write_move(const Board&, Move move) const { return write_uci(as_written(move)); }
  static std::string side_name(int side) { return kColorNames[side]; }
  static Move read_move(const Board& board, std::string_view text) {
    return chess::read_move(board, text);
  }
  static std::string move_text(const Board& board, Move move) { return write_san(board, move); }
  Record read_record(std::string_view text) const { return read_pgn(text, variant); }

  /// Chess writes castling as the king's own move.
  Move as_written(Move move) const {
    const bool as_step = variant == Variant::kChess && move.kind() == Move::kCastling;
    return as_step ? Move(move.from(), move.castling().king_to()) : move;
  }

  static Details details(const Board& board) {
    const char* stuck = board.checkers ? "checkmate" : "stalemate";
    return {.reason = outcome(board)       ? "insufficient_material"
                      : count_moves(board) ? nullptr
                                           : stuck,
            .in_check = board.checkers != 0,
            .move_number = board.move_number};
  }

  static Diagram diagram(const Board& board) {
    constexpr const char* kPieces[] = {"pawn", "knight", "bishop", "rook", "queen", "king"};
    Diagram drawn{.look = "chequered", .sides = {{"white", "White"}, {"black", "Black"}}};
    for (const Square square : Squares{kEverywhere}) {
      drawn.cells.push_back({square_name(square), double(file_of(square)), 7.0 - rank_of(square)});
      if (board.on[square] == kNoPiece) continue;
      drawn.cells.back().side = side_name(board.color_on(square));
      drawn.cells.back().piece = kPieces[board.on[square]];
    }
    MoveList pawn_moves;
    generate_moves(board, pawn_moves, board.all(board.mover, kPawn));
    for (const Move move : pawn_moves) {
      if (move.promotes()) drawn.promotions[write_uci(move)] = kPieces[move.promotion()];
    }
    return drawn;
  }
};

static_assert(Game<Chess> && HasStuck<Chess> && HasListing<Chess> && HasCountMoves<Chess> &&
              HasRepetition<Chess>);
static_assert(HasEvaluate<Chess> && HasMistakeSize<Chess> && HasOrderHint<Chess> &&
              HasSpeed<Chess>);
static_assert(HasChildHint<Chess> && HasSolveShallow<Chess> && HasEndgames<Chess>);
static_assert(IsSelective<Chess> && HasStagedMoves<Chess> && HasStaticExchange<Chess> &&
              HasPieceToSquare<Chess> && HasThreats<Chess> && HasCorrectionKeys<Chess> &&
              HasForced<Chess> && HasNullMove<Chess>);
static_assert(HasNetwork<Chess> && HasOpening<Chess> && HasNumberedStarts<Chess>);
static_assert(Notation<Chess> && HasReadMove<Chess> && HasReadRecord<Chess> && HasMoveText<Chess> &&
              HasDetails<Chess> && HasDiagram<Chess>);

}  // namespace bestmove::chess
