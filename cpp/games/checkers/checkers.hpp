// English checkers, as the search sees it.
#pragma once

#include "common/hash.hpp"
#include "game/notation.hpp"
#include "game/openings.hpp"
#include "game/selectivity.hpp"
#include "games/checkers/endgames.hpp"
#include "games/checkers/evaluation.hpp"
#include "games/checkers/features.hpp"
#include "games/checkers/pdn.hpp"
#include "games/checkers/rules.hpp"
#include "knowledge/network.hpp"

namespace bestmove::checkers {

struct Checkers {
  using State = Board;
  using Move = checkers::Move;
  using Endgames = checkers::Endgames;
  using Features = Planes;
  static constexpr std::size_t max_moves = kMaxMoves;
  static constexpr int move_codes = kMoveCodes;
  static constexpr int draw_plies = 80;
  static constexpr Score mistake_size = 60;
  static constexpr int nodes_per_ms = 4000;

  Network<Features> network;
  Selectivity selectivity;

  // --- Rules ---

  static void moves(const Board& board, Moves& list) { add_moves(board, list); }
  static Board play(const Board& board, Move move) { return after(board, move); }
  static int to_move(const Board& board) { return board.mover; }
  static int reversible_plies(const Board& board) { return board.reversible_plies; }

  static std::optional<Score> outcome(const Board& board) {
    // Only a position that was set up gives the turn to the side with the last pieces.
    if (!board.pieces[1 - board.mover]) return kWin;
    if (!can_move(board)) return kLoss;
    return std::nullopt;
  }

  static int count_moves(const Board& board) {
    if (!forced(board)) return count_steps(board);
    Moves jumps;
    add_jumps(board, jumps);
    return static_cast<int>(jumps.size());
  }

  /// Jumps are found in order, and a step is known by its ends.
  static bool listed_before(Move a, Move b) {
    return a.taken ? a.code < b.code : std::pair(a.from, a.to) < std::pair(b.from, b.to);
  }

  static std::uint64_t key(const Board& board) {
    // Each word holds one side's pieces, and half of the kings.
    const Squares black = board.pieces[kBlack] | board.kings >> 18 << 36;
    const Squares white = board.pieces[kWhite] | board.kings << 46 | Squares(board.mover) << 36;
    return mix(mix(black) ^ white);
  }
  static int code(const Board&, Move move) { return move.code; }

  // --- Knowledge ---

  static Score plain_estimate(const Board& board) { return plain_material(board); }
  Score evaluate(const Board& board) const {
    return material_and_hunt(board) + network.evaluate(board, board.mover);
  }
  static bool forced(const Board& board) { return board.jumpers(board.mover); }

  /// Long jumps first, and moves that crown.
  static int order_hint(const Board& board, Move move) {
    const bool crowns = (board.men_of(board.mover) & only(move.from)) &&
                        (kCrowningRow[board.mover] & only(move.to));
    return kMaxHistory * (2 * std::popcount(move.taken) + crowns);
  }

  static double value(const Board&, Score score) {
    if (!is_decisive(score)) return static_cast<double>(score);
    const int win = 100'000 - distance(score);
    return is_win(score) ? win : -win;
  }

  // --- Training ---

  static constexpr Recipe recipe{.random_moves = 0.01,
                                 .certain = 400,
                                 .td_lambda = 0.7,
                                 .rate = 0.003,
                                 .decay = 0.05,
                                 .damping = 0.01};

  std::vector<Move> opening(Random& random) const { return random_line(*this, random, 3, 12); }
  static bool is_quiet(const Board& board, Move) { return !forced(board); }

  // --- Notation ---

  static Board start() { return kStart; }
  static Board read_position(std::string_view text) { return read_fen(text); }
  static std::string write_position(const Board& board) { return write_fen(board); }
  static Move read_move(const Board& board, std::string_view text) {
    return checkers::read_move(board, text);
  }
  static std::string write_move(const Board&, Move move) { return checkers::write_move(move); }
  static Record read_record(std::string_view text) { return read_pdn(text); }
  static Details details(const Board& board) { return {outcome(board) ? "no_moves" : nullptr}; }
  static const char* side_name(int side) { return side == kBlack ? "black" : "white"; }

  static Diagram diagram(const Board& board) {
    Diagram drawn{.look = "chequered", .sides = {{"black", "Black"}, {"white", "White"}}};
    if (forced(board)) drawn.note = "A jump is compulsory.";
    for (int square = 1; square <= kSquareCount; ++square) {
      const int bit = bit_of(square);
      drawn.cells.push_back({std::to_string(square), double(column_of(bit)), double(row_of(bit))});
      if (board.empty() & only(bit)) continue;
      drawn.cells.back().side = side_name(board.pieces[kBlack] & only(bit) ? kBlack : kWhite);
      drawn.cells.back().piece = board.kings & only(bit) ? "crowned" : "man";
    }
    return drawn;
  }
};

static_assert(Game<Checkers> && HasListing<Checkers> && HasCountMoves<Checkers> &&
              HasEndgames<Checkers>);
static_assert(HasRepetition<Checkers> && HasEvaluate<Checkers> && HasOrderHint<Checkers>);
static_assert(IsSelective<Checkers> && HasForced<Checkers> && HasMistakeSize<Checkers>);
static_assert(HasNetwork<Checkers> && HasOpening<Checkers> && HasSpeed<Checkers>);
static_assert(Notation<Checkers> && HasReadMove<Checkers> && HasReadRecord<Checkers> &&
              HasDetails<Checkers> && HasDiagram<Checkers>);

}  // namespace bestmove::checkers
