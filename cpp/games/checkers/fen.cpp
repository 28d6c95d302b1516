// Positions such as "B:W18,24-27,K10:B12,16,K22".
#include <optional>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/checkers/pdn.hpp"

namespace bestmove::checkers {
namespace {

constexpr std::array<const char*, 2> kColours{"Black", "White"};
constexpr int kLongestClock = 10'000;

Error malformed(const std::string& cause) {
  return invalid_position(cause +
                          "; a position looks like \"B:W21-32:B1-12\", with K before a king.");
}

std::optional<int> side_of(char letter) {
  if (letter == 'b') return kBlack;
  if (letter == 'w') return kWhite;
  return std::nullopt;
}

/// Takes off what may surround a FEN: the PDN tag, quotes and a full stop.
std::string_view unwrapped(std::string_view text) {
  const auto strip = [&text](std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
    text.remove_suffix(text.size() - (text.find_last_not_of(characters) + 1));
  };
  strip("[] \t\r\n");
  if (text.starts_with("fen")) text.remove_prefix(3);
  strip("\". \t\r\n");
  return text;
}

int read_square(std::string_view text, std::string_view item) {
  const auto square = read_int(trim(text));
  if (!square) throw malformed(quote(item) + " is not a square or a range of squares");
  if (*square < 1 || *square > kSquareCount) {
    throw invalid_position("There is no square " + std::to_string(*square) +
                           ": English checkers has squares 1 to 32.");
  }
  return *square;
}

void place(Board& board, int side, int square, bool king) {
  const Squares bit = only(bit_of(square));
  const std::string name = std::to_string(square);
  if (!(board.empty() & bit)) throw invalid_position("Square " + name + " is listed twice.");
  if (!king && (bit & kCrowningRow[side])) {
    throw invalid_position(std::string(kColours[side]) + "'s man on square " + name +
                           " would have been crowned: a king is written K" + name + ".");
  }
  board.pieces[side] |= bit;
  if (king) board.kings |= bit;
}

/// `item` is a square or a range, with "k" before it for kings.
void place_item(Board& board, int side, std::string_view item) {
  const bool king = item.starts_with('k');
  const std::string_view range = item.substr(king);
  const auto dash = range.find('-');
  const int first = read_square(range.substr(0, dash), item);
  const int last = dash == range.npos ? first : read_square(range.substr(dash + 1), item);
  if (last < first) throw invalid_position("The range " + quote(item) + " runs backwards.");
  for (int square = first; square <= last; ++square) place(board, side, square, king);
}

void place_list(Board& board, int side, std::string_view list) {
  for (const std::string& item : split(list, ",;")) {
    if (!trim(item).empty()) place_item(board, side, trim(item));
  }
}

/// Some programs add "H" with the plies since a capture or a man's move, and "F" with the move
/// number.
void read_counter(Board& board, std::string_view field) {
  const auto count = read_int(field.substr(1));
  if ((field[0] != 'h' && field[0] != 'f') || !count || *count < 0 || *count > kLongestClock) {
    throw malformed("The field " + quote(field) + " is not a list of White's or Black's pieces");
  }
  if (field[0] == 'h') board.reversible_plies = *count;
}

int read_mover(std::string_view field) {
  const auto side = field.size() == 1 ? side_of(field[0]) : std::nullopt;
  if (!side) throw malformed("The side to move must come first, as B or W, not " + quote(field));
  return *side;
}

std::string write_list(const Board& board, int side) {
  std::vector<std::string> items;
  for (Squares rest = board.pieces[side]; rest; rest &= rest - 1) {
    const int bit = std::countr_zero(rest);
    items.emplace_back(board.kings & only(bit) ? "K" : "") += std::to_string(square_of(bit));
  }
  return join(items, ",");
}

}  // namespace

Board read_fen(std::string_view text) {
  const std::vector<std::string> fields = split(unwrapped(lower_case(text)), ":");
  Board board;
  board.mover = read_mover(fields.empty() ? "" : trim(fields[0]));
  std::array<int, 2> lists{};
  for (std::size_t index = 1; index < fields.size(); ++index) {
    const std::string_view field = trim(fields[index]);
    if (field.empty()) continue;
    if (const auto side = side_of(field[0])) {
      ++lists[*side];
      place_list(board, *side, field.substr(1));
    } else {
      read_counter(board, field);
    }
  }
  for (const int side : {kWhite, kBlack}) {
    if (lists[side] == 1) continue;
    throw malformed(std::string(kColours[side]) + "'s pieces are " +
                    (lists[side] ? "listed more than once" : "not listed"));
  }
  if (board.empty() == kAllSquares) throw invalid_position("The board has no pieces.");
  return board;
}

std::string write_fen(const Board& board) {
  return (board.mover == kBlack ? "B:W" : "W:W") + write_list(board, kWhite) + ":B" +
         write_list(board, kBlack);
}

}  // namespace bestmove::checkers
