// Games as PGN.
#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/chess/notation.hpp"

namespace bestmove::chess {
namespace {

Error bad_movetext(const std::string& detail) { return {"illegal_move", detail, "moves"}; }

Error unclosed(std::string_view text) {
  return bad_movetext("The bracket that opens " + quote(text) + " is never closed.");
}

/// The length of the comment or tag at the start of `text`. A tag's quoted value may hold a "]".
std::size_t aside_length(std::string_view text) {
  const bool tag = text[0] == '[';
  bool quoted = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == (tag ? ']' : '}') && !quoted) return at + 1;
    if (quoted && text[at] == '\\') {
      ++at;
    } else if (tag && text[at] == '"') {
      quoted = !quoted;
    }
  }
  throw unclosed(text);
}

/// Tags are "[Name "value"]". Any other square brackets are likely a list of moves.
bool starts_tag(std::string_view text) {
  if (text[0] != '[') return false;
  const auto name_end = text.find_first_of(" \t\",][", 1);
  const auto value = text.find_first_not_of(" \t", name_end);
  return name_end > 1 && value != std::string_view::npos && text[value] == '"';
}

/// Ignoring a game's own start would play its moves from the wrong position.
void refuse_other_start(std::string_view tag) {
  if (tag.starts_with("[FEN ") && tag.find(kStartFen) == std::string_view::npos) {
    throw bad_movetext("The game has a FEN tag. Remove it, and give that FEN as `position`.");
  }
}

/// "e8(Q)" is an old way to write a promotion, and opens no variation.
bool starts_promotion(std::string_view text) {
  return text.size() >= 3 && text[0] == '(' && read_piece(text[1]) && text[2] == ')';
}

/// In PGN, ";" makes a comment of the rest of its line. People also put it between moves, so it
/// counts as a comment only before a word that cannot be a move.
bool starts_line_comment(std::string_view text) {
  if (text[0] != ';') return false;
  text.remove_prefix(std::min(text.find_first_not_of(" \t", 1), text.size()));
  const std::string word = lower_case(text.substr(0, text.find_first_of(" \t\r\n,;{([")));
  return !word.empty() && word.find_first_of("0123456789") == std::string::npos &&
         !word.starts_with("o-o") && !word.starts_with("oo");
}

/// The text with a space for each tag, comment and variation.
std::string main_line(std::string_view text) {
  std::string line;
  std::vector<std::string_view> variations;
  while (!text.empty()) {
    std::size_t length = 1;
    std::string_view kept = " ";
    if (text[0] == '{' || starts_tag(text)) {
      length = aside_length(text);
      refuse_other_start(text.substr(0, length));
    } else if (starts_line_comment(text)) {
      length = std::min(text.find('\n'), text.size());
    } else if (starts_promotion(text)) {
      length = 3;
      kept = text.substr(1, 1);
    } else if (text[0] == '(') {
      variations.push_back(text);
    } else if (text[0] == ')' && !variations.empty()) {
      variations.pop_back();
    } else if (text.starts_with("…")) {
      length = std::string_view("…").size();
      kept = "...";
    } else {
      kept = text.substr(0, 1);
    }
    if (variations.empty()) line += kept;
    text.remove_prefix(length);
  }
  if (!variations.empty()) throw unclosed(variations.front());
  return line;
}

bool is_result(std::string_view word) {
  constexpr std::string_view kResults[] = {"1-0", "0-1", "1/2-1/2", "½-½", "1/2",
                                           "1–0", "0–1", "½–½",     "*"};
  return std::ranges::find(kResults, word) != std::end(kResults);
}

bool is_annotation(std::string_view word) {
  return word == "e.p." || word.find_first_not_of("!?+-=/#") == std::string_view::npos;
}

/// "12.", "12...Nf6" and "Nf6$2" lose their numbers.
std::string_view without_numbers(std::string_view word) {
  word = word.substr(0, word.find('$'));
  const auto digits = word.find_first_not_of("0123456789");
  if (digits == std::string_view::npos) return word.starts_with('0') ? word : "";
  if (word[digits] != '.') return word;
  return word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
}

}  // namespace

std::vector<std::string> split_movetext(std::string_view text) {
  std::vector<std::string> moves;
  for (const std::string& word : split(main_line(text), std::string(kSpaces) + ",;[]\"'")) {
    const std::string_view move = without_numbers(word);
    // "--" is a null move, which must be refused rather than skipped.
    if (move == "--" || !is_annotation(move)) moves.emplace_back(move);
  }
  if (!moves.empty() && is_result(moves.back())) moves.pop_back();
  if (std::ranges::any_of(moves, is_result)) {
    throw bad_movetext("Moves follow the game's result. Give one game at a time.");
  }
  return moves;
}

}  // namespace bestmove::chess
