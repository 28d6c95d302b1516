// Positions as FEN and EPD.
#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/chess/notation.hpp"

namespace bestmove::chess {
namespace {

using Words = std::vector<std::string>;

constexpr int kLargestCounter = 1'000'000;

Color owner_of(char letter) { return letter < 'a' ? kWhite : kBlack; }

void read_rank(Board& board, int rank, const std::string& text) {
  const std::string place = "Rank " + std::to_string(rank + 1) + " (" + quote(text) + ")";
  int file = 0;
  for (char letter : text) {
    if ('1' <= letter && letter <= '8') {
      file += letter - '0';
    } else if (const auto piece = read_piece(letter)) {
      if (file < 8) board.put(owner_of(letter), *piece, square_at(file, rank));
      ++file;
    } else {
      throw invalid_position(place + " may hold only the letters PNBRQK and pnbrqk, and 1 to 8.");
    }
  }
  if (file != 8)
    throw invalid_position(place + " has " + std::to_string(file) + " squares, not 8.");
}

void read_placement(Board& board, const std::string& text) {
  const Words ranks = split(text, "/");
  if (ranks.size() != 8) {
    throw invalid_position("A FEN starts with 8 ranks separated by \"/\", but " + quote(text) +
                           " has " + std::to_string(ranks.size()) + ".");
  }
  for (int row = 0; row < 8; ++row) read_rank(board, 7 - row, ranks[row]);
  for (Color color : {kWhite, kBlack}) {
    if (const int kings = count(board.all(color, kKing)); kings != 1) {
      throw invalid_position(std::string("There must be one ") + kColorNames[color] +
                             " king, not " + std::to_string(kings) + ".");
    }
    if (const Bitboard stray = board.by_piece[kPawn] & whole_rank(color, 0)) {
      throw invalid_position("There is a pawn on " + square_name(first(stray)) +
                             ", but no pawn can stand on the first or last rank.");
    }
  }
}

Color read_mover(const std::string& text) {
  const std::string word = lower_case(text);
  if (word == "w" || word == "white") return kWhite;
  if (word == "b" || word == "black") return kBlack;
  throw invalid_position("The side to move must be \"w\" or \"b\", not " + quote(text) + ".");
}

char in_case_of(Color color, char letter) {
  return color == kWhite ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// The rook on a wing that is farthest from its king, which must be on its back rank.
std::optional<Square> outer_rook(const Board& board, Color color, Wing wing) {
  const Bitboard rooks = board.all(color, kRook) & wing_of(board.king(color), wing);
  if (!rooks) return std::nullopt;
  return wing == kKingside ? last(rooks) : first(rooks);
}

/// A letter names a wing's outer rook, or a rook's file.
Castling read_right_in_960(const Board& board, char letter) {
  const Color color = owner_of(letter);
  const char name = lower_case({&letter, 1})[0];
  const bool names_file = 'a' <= name && name <= 'h';
  if (!names_file && name != 'k' && name != 'q') {
    throw invalid_position("Castling rights must be \"-\", some of \"KQkq\", or the rooks' files.");
  }
  const std::string needs =
      "The castling right " + quote({&letter, 1}) + " needs the " + kColorNames[color] + " king ";
  const Square king = board.king(color);
  if (relative_rank(color, king) != 0) throw invalid_position(needs + "on its back rank.");
  if (names_file) {
    const Square rook = square_at(name - 'a', rank_of(king));
    if (has(board.all(color, kRook), rook)) return {king, rook};
    throw invalid_position(needs + "to have a rook on " + square_name(rook) + ".");
  }
  if (const auto rook = outer_rook(board, color, name == 'k' ? kKingside : kQueenside)) {
    return {king, *rook};
  }
  throw invalid_position(needs + "to have a rook towards the " + (name == 'k' ? "h" : "a") +
                         "-file.");
}

CastlingRights read_rights_in_960(const Board& board, const std::string& text) {
  Bitboard rooks = 0;
  for (char letter : text) {
    const Castling way = read_right_in_960(board, letter);
    rooks |= bit(way.rook);
    if (several(rooks & wing_of(way.king, way.wing()))) {
      throw invalid_position("The castling rights " + quote(text) + " name two rooks on one wing.");
    }
  }
  return rights_on(rooks);
}

/// The error for rights that chess does not have.
Error bad_rights(const Board& board, const std::string& text, const std::string& cause) {
  try {
    read_rights_in_960(board, text);
  } catch (const Error&) {
    return invalid_position(cause);
  }
  return invalid_position(cause + " For a position of Chess960, use the game \"chess960\".");
}

CastlingRights read_rights_in_chess(const Board& board, const std::string& text) {
  if (text.find_first_not_of("KQkq") != text.npos) {
    throw bad_rights(board, text,
                     "Castling rights must be \"-\" or some of \"KQkq\", not " + quote(text) + ".");
  }
  Bitboard rooks = 0;
  for (char letter : text) {
    const Color color = owner_of(letter);
    const Square king = relative(color, 4),
                 rook = relative(color, read_piece(letter) == kKing ? 7 : 0);
    if (board.king(color) != king || !has(board.all(color, kRook), rook)) {
      throw bad_rights(board, text,
                       "The castling right " + quote({&letter, 1}) + " needs the " +
                           kColorNames[color] + " king on " + square_name(king) +
                           " and its rook on " + square_name(rook) + ".");
    }
    rooks |= bit(rook);
  }
  return rights_on(rooks);
}

Square read_skipped_square(const Board& board, Color mover, const std::string& text) {
  if (text == "-") return kNoEnPassant;
  for (Square skipped : Squares{whole_rank(mover, 5)}) {
    if (square_name(skipped) != lower_case(text)) continue;
    const Square pawn = skipped - forward(mover), origin = skipped + forward(mover);
    if (!has(board.all(~mover, kPawn), pawn) || (board.occupied() & (bit(skipped) | bit(origin)))) {
      throw invalid_position("En passant on " + square_name(skipped) + " needs a " +
                             kColorNames[~mover] + " pawn on " + square_name(pawn) + ", with " +
                             square_name(skipped) + " and " + square_name(origin) + " empty.");
    }
    return skipped;
  }
  throw invalid_position(std::string("With ") + kColorNames[mover] +
                         " to move, the en passant square must be \"-\" or on rank " +
                         (mover == kWhite ? "6" : "3") + ", not " + quote(text) + ".");
}

int read_counter(const std::string& text, const std::string& name) {
  const auto number = read_int(text);
  if (!number || *number < 0 || *number > kLargestCounter) {
    throw invalid_position("The " + name + " must be a whole number from 0 to " +
                           std::to_string(kLargestCounter) + ", not " + quote(text) + ".");
  }
  return *number;
}

void read_clock(Board& board, const std::string& text) {
  board.reversible_plies = read_counter(text, "halfmove clock");
}

/// Many programs write 0 for a position that has no game behind it.
void read_move_number(Board& board, const std::string& text) {
  board.move_number = std::max(1, read_counter(text, "move number"));
}

/// Only the two EPD operations that hold FEN's counters mean anything here.
void read_operation(Board& board, const Words& words) {
  if (words.size() != 2) return;
  if (words[0] == "hmvc") read_clock(board, words[1]);
  if (words[0] == "fmvn") read_move_number(board, words[1]);
}

/// Reads what follows the fourth field, up to any semicolon: FEN's counters, then an operation.
/// Without a semicolon only the commonest opcodes count, so that a mistyped counter is noticed.
void read_tail(Board& board, const Words& words, bool terminated) {
  const auto is_opcode = [&](const std::string& word) {
    const char initial = lower_case(word)[0];
    return terminated ? 'a' <= initial && initial <= 'z'
                      : word == "bm" || word == "am" || word == "dm" || word == "id" ||
                            word == "c0" || word == "hmvc" || word == "fmvn";
  };
  const auto operation = std::ranges::find_if(words, is_opcode);
  const auto counters = operation - words.begin();
  if (counters > 0) read_clock(board, words[0]);
  if (counters > 1) read_move_number(board, words[1]);
  if (counters > 2) {
    throw invalid_position("A FEN ends after the move number, but " + quote(words[2]) +
                           " follows it. Moves go in `moves`.");
  }
  read_operation(board, {operation, words.end()});
}

Words split_fields(std::string_view text) { return split(text, std::string(kSpaces) + "_"); }

std::string write_rank(const Board& board, int rank) {
  std::string text;
  for (Square square : Squares{whole_rank(kWhite, rank)}) {
    if (board.on[square] != kNoPiece) {
      text += in_case_of(board.color_on(square), kPieceLetters[board.on[square]]);
    } else if (!text.empty() && text.back() < '8') {
      ++text.back();
    } else {
      text += '1';
    }
  }
  return text;
}

/// A right is named by its rook's file only where another rook stands outside that one.
std::string write_rights(const Board& board) {
  std::string text;
  for (Color color : {kWhite, kBlack}) {
    for (Wing wing : {kKingside, kQueenside}) {
      for (Square rook : Squares{board.castling_rooks(color) & wing_of(board.king(color), wing)}) {
        const bool is_outer = outer_rook(board, color, wing) == rook;
        text += in_case_of(color, is_outer ? "kq"[wing] : square_name(rook)[0]);
      }
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

Board read_fen(std::string_view text, Variant variant) {
  const std::size_t semicolon = std::min(text.find(';'), text.size());
  Words fields = split_fields(text.substr(0, semicolon));
  const Words defaults = {"", "w", "-", "-"};
  while (fields.size() < defaults.size()) fields.push_back(defaults[fields.size()]);

  Board board;
  read_placement(board, fields[0]);
  const Color mover = read_mover(fields[1]);
  const auto read_rights = variant == Variant::kChess ? read_rights_in_chess : read_rights_in_960;
  if (fields[2] != "-") board.castling = read_rights(board, fields[2]);
  board.give_turn(mover, read_skipped_square(board, mover, fields[3]));
  read_tail(board, {fields.begin() + 4, fields.end()}, semicolon < text.size());
  for (const std::string& operation : split(text.substr(semicolon), ";")) {
    read_operation(board, split_fields(operation));
  }
  if (board.attackers(mover, board.king(~mover), board.occupied())) {
    throw invalid_position(std::string("The ") + kColorNames[~mover] +
                           " king is in check, but it is " + kColorNames[mover] + "'s move.");
  }
  return board;
}

std::string write_fen(const Board& board) {
  Words ranks;
  for (int rank = 7; rank >= 0; --rank) ranks.push_back(write_rank(board, rank));
  return join({join(ranks, "/"), board.mover == kWhite ? "w" : "b", write_rights(board),
               board.en_passant == kNoEnPassant ? "-" : square_name(board.en_passant),
               std::to_string(board.reversible_plies), std::to_string(board.move_number)},
              " ");
}

}  // namespace bestmove::chess
