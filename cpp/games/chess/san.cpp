// Single moves as text. SAN, long algebraic notation and UCI are all read as a pattern, which must
// fit exactly one legal move.
#include <algorithm>
#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/chess/moves.hpp"
#include "games/chess/notation.hpp"

namespace bestmove::chess {
namespace {

constexpr const char* kPieceNames[] = {"pawn", "knight", "bishop", "rook", "queen", "king"};

/// Figurines become letters, and marks that do not tell moves apart are dropped.
std::string bare(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
      {"♔", "K"}, {"♕", "Q"}, {"♖", "R"}, {"♗", "B"}, {"♘", "N"}, {"♙", ""},    {"♚", "K"},
      {"♛", "Q"}, {"♜", "R"}, {"♝", "B"}, {"♞", "N"}, {"♟", ""},  {"e.p.", ""}, {"–", ""},
      {"‑", ""},  {"×", ""},  {"†", ""},  {"‡", ""},  {"0", "O"},
  };
  constexpr std::string_view kMarks = "xX:-=+#!?()/ ";
  std::string plain(text);
  for (const auto& [fancy, letter] : kSpellings) {
    for (auto at = plain.find(fancy); at != std::string::npos; at = plain.find(fancy, at)) {
      plain.replace(at, fancy.size(), letter);
    }
  }
  std::erase_if(plain, [&](char letter) { return kMarks.find(letter) != std::string_view::npos; });
  return plain;
}

struct Pattern {
  std::optional<Piece> piece;  // any, when the whole origin is given without a letter
  Bitboard origins = kEverywhere;
  Square to = 0;
  std::optional<Piece> promotion;
};

/// Removes the last character if it is one of the eight from `lowest`, and tells which.
std::optional<int> take_coordinate(std::string_view& text, char lowest) {
  if (text.empty() || text.back() < lowest || text.back() >= lowest + 8) return std::nullopt;
  const int coordinate = text.back() - lowest;
  text.remove_suffix(1);
  return coordinate;
}

/// Reads lower-case [file][rank]square[promotion], from its end.
std::optional<Pattern> read_pattern(std::optional<Piece> piece, std::string_view text) {
  Pattern pattern;
  if (!text.empty() && (pattern.promotion = read_piece(text.back()))) text.remove_suffix(1);
  const auto to_rank = take_coordinate(text, '1'), to_file = take_coordinate(text, 'a');
  const auto rank = take_coordinate(text, '1'), file = take_coordinate(text, 'a');
  if (!to_rank || !to_file || !text.empty()) return std::nullopt;

  pattern.to = square_at(*to_file, *to_rank);
  pattern.piece = piece || (file && rank) ? piece : kPawn;
  if (rank) pattern.origins &= whole_rank(kWhite, *rank);
  // A pawn's capture always names its file.
  if (file || pattern.piece == kPawn) pattern.origins &= whole_file(file.value_or(*to_file));
  return pattern;
}

/// The readings of a move, likeliest first. A leading "b" is a file or a bishop: its case decides,
/// unless the whole move is in one case and only the other reading is legal.
std::vector<Pattern> readings(const std::string& text) {
  const std::string lower = lower_case(text);
  const auto piece = lower.empty() ? std::nullopt : read_piece(lower[0]);
  const auto lettered = piece ? read_pattern(piece, lower.substr(1)) : std::nullopt;
  const auto unlettered = read_pattern(std::nullopt, lower);
  if (!lettered && !unlettered) return {};
  if (!lettered || !unlettered) return {lettered ? *lettered : *unlettered};
  if (text[0] == 'b') {
    if (!unlettered->piece) return {*unlettered};
    return {*unlettered, *lettered};
  }
  if (std::ranges::any_of(text, [](char letter) { return letter >= 'a'; })) return {*lettered};
  if (!unlettered->piece) return {*unlettered};
  return {*lettered, *unlettered};
}

/// Castling is written as the king taking its rook or, if that is no plain step, as the king's
/// move.
bool lands_on(Move move, Square target) {
  if (move.to() == target) return true;
  return move.kind() == Move::kCastling && move.castling().king_to() == target &&
         king_steps(move.from(), target) > 1;
}

std::vector<Move> matches(const Board& board, const Pattern& pattern) {
  MoveList legal;
  generate_moves(board, legal,
                 pattern.origins & (pattern.piece ? board.by_piece[*pattern.piece] : kEverywhere));
  std::vector<Move> found;
  for (Move move : legal) {
    if (!lands_on(move, pattern.to)) continue;
    if (move.kind() == Move::kCastling && several(pattern.origins)) continue;
    if (pattern.promotion && !(move.promotes() && move.promotion() == pattern.promotion)) continue;
    found.push_back(move);
  }
  return found;
}

std::string in_check_note(const Board& board) {
  return board.checkers ? std::string(" while ") + kColorNames[board.mover] + " is in check" : "";
}

std::string why_not(const Board& board, const Pattern& pattern) {
  const std::string side = kColorNames[board.mover];
  const std::string goal = (pattern.promotion ? "promote that way on " : "move to ") +
                           square_name(pattern.to) + in_check_note(board);
  if (pattern.piece) return "no " + side + " " + kPieceNames[*pattern.piece] + " can " + goal;
  const Square from = first(pattern.origins);
  if (!has(board.by_color[board.mover], from)) {
    return side + " has no piece on " + square_name(from);
  }
  return std::string("the ") + kPieceNames[board.on[from]] + " on " + square_name(from) +
         " cannot " + goal;
}

Move read_castling(const Board& board, Wing wing) {
  const Square king = board.king(board.mover);
  for (Square rook : Squares{board.castling_rooks(board.mover) & wing_of(king, wing)}) {
    if (const Move move(king, rook, Move::kCastling); is_legal(board, move)) return move;
  }
  throw illegal_move(std::string(kColorNames[board.mover]) + " cannot castle " +
                     (wing == kKingside ? "kingside" : "queenside") + in_check_note(board));
}

char capital(Piece piece) { return static_cast<char>(kPieceLetters[piece] - 'a' + 'A'); }

/// As little of a piece's square as tells its move from those of its like.
std::string origin_in_san(const Board& board, Move move) {
  const Piece piece = board.on[move.from()];
  const Bitboard others = board.all(board.mover, piece) & ~bit(move.from());
  if (!others) return "";
  const std::vector<Move> rivals = matches(board, {piece, others, move.to(), {}});
  const auto shared = [&](auto coordinate) {
    return std::ranges::any_of(
        rivals, [&](Move rival) { return coordinate(rival.from()) == coordinate(move.from()); });
  };
  const std::string name = square_name(move.from());
  if (rivals.empty()) return "";
  if (!shared(file_of)) return name.substr(0, 1);
  return shared(rank_of) ? name : name.substr(1);
}

std::string san_without_check(const Board& board, Move move) {
  if (move.kind() == Move::kCastling) return move.castling().wing() == kKingside ? "O-O" : "O-O-O";
  const std::string target = square_name(move.to());
  if (const Piece piece = board.on[move.from()]; piece != kPawn) {
    const bool captures = has(board.by_color[~board.mover], move.to());
    return capital(piece) + origin_in_san(board, move) + (captures ? "x" : "") + target;
  }
  const char file = square_name(move.from())[0];
  const std::string step = file == target[0] ? target : file + ('x' + target);
  return move.promotes() ? step + '=' + capital(move.promotion()) : step;
}

}  // namespace

std::string write_san(const Board& board, Move move) {
  const Board after = board.after(move);
  const char* mark = !after.checkers ? "" : count_legal_moves(after) ? "+" : "#";
  return san_without_check(board, move) + mark;
}

Move read_move(const Board& board, std::string_view text) {
  const std::string plain = bare(text);
  if (lower_case(plain) == "oo") return read_castling(board, kKingside);
  if (lower_case(plain) == "ooo") return read_castling(board, kQueenside);

  const std::vector<Pattern> patterns = readings(plain);
  if (patterns.empty()) throw illegal_move("it is neither UCI (g1f3) nor SAN (Nf3)");
  for (const Pattern& pattern : patterns) {
    const std::vector<Move> found = matches(board, pattern);
    if (found.size() == 1) return found[0];
    if (found.empty()) continue;
    std::vector<std::string> names;
    for (Move move : found) names.push_back(write_uci(move));
    std::ranges::sort(names);
    throw ambiguous_move("it could be " + join(names, " or "));
  }
  throw illegal_move(why_not(board, patterns[0]));
}

std::string write_uci(Move move) {
  std::string text = square_name(move.from()) + square_name(move.to());
  if (move.promotes()) text += kPieceLetters[move.promotion()];
  return text;
}

}  // namespace bestmove::chess
