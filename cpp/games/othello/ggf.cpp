#include "games/othello/ggf.hpp"

#include "common/error.hpp"
#include "common/text.hpp"
#include "game/movetext.hpp"

namespace bestmove::othello {
namespace {

struct Property {
  std::string name;  // in lower case
  std::string_view value;
};

/// Removes NAME[value] from the start of `text`.
Property take_property(std::string_view& text) {
  const auto open = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
  if (open == 0 || open == text.npos || text[open] != '[') {
    throw bad_record(text.empty() ? "The GGF game lacks its closing \";)\"."
                                  : "GGF needs a property such as B[f5] at " + quote(text) + ".");
  }
  std::size_t close = open;
  while (close < text.size() && text[close] != ']') close += text[close] == '\\' ? 2 : 1;
  if (close >= text.size()) throw bad_record("The property " + quote(text) + " is never closed.");
  Property property{lower_case(text.substr(0, open)),
                    trim(text.substr(open + 1, close - open - 1))};
  text = trim(text.substr(close + 1));
  return property;
}

/// A type is the board's size among letters. Of those, only "a", for anti, changes the rules.
void require_usual_type(std::string_view type) {
  const std::string lower = lower_case(type);
  const auto numbers = split(lower, "abcdefghijklmnopqrstuvwxyz ");
  if (lower.find('a') != lower.npos) refuse_variant("anti-Othello, type " + lower);
  if (!numbers.empty() && numbers.front() != "8") refuse_variant("Othello of type " + lower);
}

/// The board's size comes before its cells.
std::string read_board(std::string_view board) {
  const std::string_view size = board.substr(0, board.find_first_not_of("0123456789"));
  require_usual_type(size);
  return std::string(board.substr(size.size()));
}

/// Black's lead, and why the game ended early, as in "-64.00:r".
std::optional<std::string> read_result(std::string_view text) {
  const std::string_view lead = text.substr(0, text.find(':'));
  if (lead.empty() || lead.find_first_not_of("+-.0123456789") != lead.npos) return std::nullopt;
  if (lead.find_first_of("123456789") == lead.npos) return "1/2-1/2";
  return lead[0] == '-' ? "0-1" : "1-0";
}

}  // namespace

Record read_ggf(std::string_view text) {
  refuse_sgf(text);
  Record record;
  for (text = trim(text.substr(text.find("(;") + 2)); !text.starts_with(";)");) {
    const auto [name, value] = take_property(text);
    if (name == "gm" && lower_case(value) != "othello" && lower_case(value) != "reversi") {
      refuse_variant(value);
    }
    if (name == "ty") require_usual_type(value);
    if (name == "bo") record.start = read_board(value);
    if (name == "re") record.result = read_result(value);
    const bool is_move = name == "b" || name == "w";
    // A move may be followed by its value and its time.
    if (is_move) record.moves.emplace_back(value.substr(0, value.find('/')));
    if (name == "c" || (is_move && record.moves.back() != value)) {
      record.note('{' + std::string(value) + '}');
    }
  }
  if (text != ";)") {
    throw bad_record(quote(trim(text.substr(2))) + " follows the game. Give one game at a time.");
  }
  return record;
}

}  // namespace bestmove::othello
