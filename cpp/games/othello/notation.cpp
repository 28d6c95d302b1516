// Positions in OBF, and moves as squares.
#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "game/movetext.hpp"
#include "games/grid.hpp"
#include "games/othello/ggf.hpp"
#include "games/othello/othello.hpp"

namespace bestmove::othello {
namespace {

// As other programs write them, in lower case.
constexpr std::string_view kBlack = "x*b";
constexpr std::string_view kWhite = "ow";
constexpr std::string_view kEmpty = "-._";
constexpr std::string_view kPasses[] = {"pass", "pa", "ps", "--"};

constexpr std::string_view kDigits = "0123456789";

std::string square_name(std::size_t square) {
  return {static_cast<char>('a' + square % 8), static_cast<char>('1' + square / 8)};
}

/// The cells and then the mover, one character each. OBF's notes start at a semicolon.
std::string read_marks(std::string_view text) {
  std::vector<std::string> words =
      split(lower_case(text.substr(0, text.find(';'))), std::string(kSpaces) + "/,|");
  if (!words.empty() && (words.back() == "black" || words.back() == "white")) {
    words.back().resize(1);
  }
  return join(words, "");
}

void check_marks(std::string_view marks) {
  const auto known = [](char c) {
    return among(kBlack, c) || among(kWhite, c) || among(kEmpty, c);
  };
  const auto place =
      static_cast<std::size_t>(std::ranges::find_if_not(marks, known) - marks.begin());
  if (place < std::min<std::size_t>(marks.size(), kSquares)) {
    throw invalid_position("Square " + square_name(place) + " must be X, O or -, but there the " +
                           "position reads " + quote(marks.substr(place)) + ".");
  }
  if (marks.size() == kSquares) {
    throw invalid_position(
        "The position needs 64 cells and then the side to move, X or O, but it has 64 characters "
        "in all. Passes make it impossible to tell the side to move from the discs.");
  }
  if (marks.size() != kSquares + 1) {
    throw invalid_position(
        "The position needs 64 cells and then the side to move, X or O, but it has " +
        std::to_string(marks.size()) + " characters in place of those 65.");
  }
  if (!among(kBlack, marks.back()) && !among(kWhite, marks.back())) {
    throw invalid_position("The side to move must be X or O, not " + quote(marks.substr(kSquares)) +
                           ".");
  }
}

/// A result may be the two sides' discs, as in "21-43".
bool is_result(std::string_view word) {
  const auto dash = word.find('-');
  return is_pgn_result(word) ||
         (dash != word.npos && read_int(word.substr(0, dash)) && read_int(word.substr(dash + 1)));
}

/// How much of a run of moves such as "f5d6passc3" is its first move. What is no move stays whole,
/// for the error message.
std::size_t first_move_length(std::string_view run) {
  const std::string head = lower_case(run.substr(0, 4));
  for (const std::string_view pass : kPasses) {
    if (head.starts_with(pass)) return pass.size();
  }
  const bool has_row = run.size() > 1 && among(kDigits, run[1]);
  return has_row ? std::min(run.find_first_not_of(kDigits, 1), run.size()) : run.size();
}

void add_run(std::string_view run, Record& record) {
  const std::size_t digits = run.find_first_not_of(kDigits);
  if (digits != run.npos && run[digits] == ')') run.remove_prefix(digits + 1);  // "12)"
  while (!run.empty()) {
    run.remove_prefix(record.moves.emplace_back(run.substr(0, first_move_length(run))).size());
    if (run.starts_with('-') && !run.starts_with("--")) run.remove_prefix(1);
  }
}

}  // namespace

Othello::State Othello::start() {
  const Bitboard black = bit(square_at("e4")) | bit(square_at("d5"));
  const Bitboard white = bit(square_at("d4")) | bit(square_at("e5"));
  return {{black, white}, 0};
}

Othello::State Othello::read_position(std::string_view text) {
  const std::string marks = read_marks(text);
  check_marks(marks);
  Board board{};
  for (int square = 0; square < kSquares; ++square) {
    if (among(kBlack, marks[square])) board.mover |= bit(square);
    if (among(kWhite, marks[square])) board.opponent |= bit(square);
  }
  return among(kBlack, marks.back()) ? State{board, 0} : State{board.after_pass(), 1};
}

std::string Othello::write_position(const State& state) {
  const auto [black, white] = state.side == 0 ? state.board : state.board.after_pass();
  std::string text;
  for (int square = 0; square < kSquares; ++square) {
    text += black & bit(square) ? 'X' : white & bit(square) ? 'O' : '-';
  }
  return text + (state.side == 0 ? " X" : " O");
}

Diagram Othello::diagram(const State& state) {
  const auto [black, white] = *details(state).discs;
  return {.look = "baize",
          .sides = {{"x", "Black"}, {"o", "White"}},
          .cells = grid_diagram(write_position(state).substr(0, kSquares), 8).cells,
          .score = {{"x", black}, {"o", white}}};
}

bool Othello::are_symmetric(const State& one, const State& other) {
  const auto cells = [](const State& state) { return write_position(state).substr(0, kSquares); };
  return are_images(cells(one), cells(other), 8);
}

Details Othello::details(const State& state) {
  const auto [black, white] = state.side == 0 ? state.board : state.board.after_pass();
  const char* reason = state.board.empty() ? "no_moves" : "full_board";
  return {.reason = state.board.is_over() ? reason : nullptr,
          .discs = std::array{count(black), count(white)}};
}

Record Othello::read_record(std::string_view text) {
  if (has_properties(text)) return read_ggf(text);
  const Movetext game(text);
  game.require_variant({"standard", "othello", "reversi"});
  return game.read(",;", add_run, is_result);
}

Othello::Move Othello::read_move(const State& state, std::string_view text) {
  const std::string name = lower_case(trim(text));
  if (std::ranges::find(kPasses, name) != std::end(kPasses)) {
    if (state.board.moves()) throw illegal_move("only a side that has no move may pass");
    return kPass;
  }
  if (name.size() != 2 || !among("abcdefgh", name[0]) || !among("12345678", name[1])) {
    throw illegal_move("a move is a square from a1 to h8, or pass");
  }
  const int square = square_at(name);
  if (!(state.board.empty() & bit(square))) throw illegal_move("that square is taken");
  if (!state.board.flips(square)) throw illegal_move("it flips no disc");
  return static_cast<Move>(square);
}

std::string Othello::write_move(const State&, Move move) {
  return move == kPass ? "pass" : square_name(move);
}

std::optional<Othello::Move> Othello::implied_move(const State& state) {
  if (state.board.moves() || state.board.is_over()) return std::nullopt;
  return kPass;
}

}  // namespace bestmove::othello
