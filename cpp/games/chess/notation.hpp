// Chess as text: FEN and EPD for positions; UCI, SAN and PGN movetext for moves.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation.hpp"
#include "games/chess/board.hpp"

namespace bestmove::chess {

/// The two differ only in where the pieces start, and so in how castling is written.
enum class Variant { kChess, kChess960 };

/// What a Variant tag calls Chess960, in lower case and without spaces or signs.
inline constexpr std::array kChess960Names = {"chess960",
                                              "960",
                                              "frc",
                                              "fischerandom",
                                              "fischerrandom",
                                              "fischerandomchess",
                                              "fischerrandomchess",
                                              "freestylechess",
                                              "wildfr"};

inline constexpr std::string_view kPieceLetters = "pnbrqk";  // by Piece
inline constexpr const char* kColorNames[] = {"white", "black"};

inline std::string square_name(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

/// The piece with this letter, in either case.
inline std::optional<Piece> read_piece(char letter) {
  const bool capital = 'A' <= letter && letter <= 'Z';
  const auto found = kPieceLetters.find(capital ? static_cast<char>(letter - 'A' + 'a') : letter);
  if (found == std::string_view::npos) return std::nullopt;
  return static_cast<Piece>(found);
}

/// Reads FEN or EPD, and in Chess960 the rights of X-FEN and Shredder-FEN. Throws
/// invalid_position(), with the cause.
Board read_fen(std::string_view text, Variant variant);
/// Writes X-FEN, which in chess is plain FEN.
std::string write_fen(const Board& board);

/// Reads SAN, long algebraic notation or UCI. Throws illegal_move() or ambiguous_move().
Move read_move(const Board& board, std::string_view text);
std::string write_uci(Move move);
std::string write_san(const Board& board, Move move);

/// A PGN game's FEN tag and main line, without numbers, comments and the result.
Record read_pgn(std::string_view text, Variant variant);

}  // namespace bestmove::chess
