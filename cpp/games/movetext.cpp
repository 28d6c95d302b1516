#include "games/movetext.hpp"

#include <algorithm>
#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"

namespace bestmove {
namespace {

constexpr auto kNowhere = std::string_view::npos;

Error bad_movetext(const std::string& detail) { return {"illegal_move", detail, "moves"}; }

Error unclosed(std::string_view text) {
  return bad_movetext("The bracket that opens " + quote(text) + " is never closed.");
}

/// Tags are [Name "value"]. Any other square brackets are likely a list of moves.
bool starts_tag(std::string_view text) {
  if (text[0] != '[') return false;
  const auto name_end = text.find_first_of(" \t\",][", 1);
  const auto value = text.find_first_not_of(" \t", name_end);
  return name_end > 1 && value != kNowhere && text[value] == '"';
}

/// The quoted value may hold a "]".
std::size_t tag_length(std::string_view text) {
  bool quoted = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == ']' && !quoted) return at + 1;
    if (text[at] == '"') quoted = !quoted;
    if (text[at] == '\\') ++at;
  }
  throw unclosed(text);
}

/// The length of the tag or comment at the start of `text`, or 0.
std::size_t aside_length(std::string_view text) {
  if (starts_tag(text)) return tag_length(text);
  if (text[0] == '%') return std::min(text.find_first_of("\r\n"), text.size());
  if (text[0] != '{') return 0;
  if (const auto end = text.find('}'); end != kNowhere) return end + 1;
  throw unclosed(text);
}

void refuse_other_start(std::string_view aside, bool (*is_start)(std::string_view)) {
  const std::vector<std::string> parts = split(aside, "\"");
  if (parts.size() != 3 || lower_case(trim(parts[0])) != "[fen" || is_start(parts[1])) return;
  throw bad_movetext("The game has a FEN tag. Remove it, and give that FEN as `position`.");
}

/// The first character of `text`, and its plain form.
std::pair<std::string_view, std::string_view> first_character(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kTypeset[] = {
      {"–", "-"}, {"—", "-"}, {"×", "x"}, {"…", "..."}, {"½", "1/2"}, {"\u00a0", " "}};
  for (const auto& forms : kTypeset) {
    if (text.starts_with(forms.first)) return forms;
  }
  return {text.substr(0, 1), text.substr(0, 1)};
}

/// Draughts players give a win two points.
bool is_result(std::string_view word) {
  constexpr std::string_view kResults[] = {"1-0", "0-1", "1/2-1/2", "1/2",
                                           "*",   "2-0", "0-2",     "1-1"};
  return std::ranges::find(kResults, word) != std::end(kResults);
}

}  // namespace

std::string main_line(std::string_view text, bool (*is_start)(std::string_view fen)) {
  std::string line;
  std::vector<std::string_view> variations;
  while (!text.empty()) {
    auto [read, kept] = first_character(text);
    if (const std::size_t length = aside_length(text)) {
      read = text.substr(0, length);
      refuse_other_start(read, is_start);
      kept = " ";
    } else if (read == "(") {
      variations.push_back(text);
    } else if (read == ")" && !variations.empty()) {
      variations.pop_back();
      kept = " ";
    }
    if (variations.empty()) line += kept;
    text.remove_prefix(read.size());
  }
  if (!variations.empty()) throw unclosed(variations.front());
  return line;
}

std::string_view without_numbers(std::string_view word) {
  word = word.substr(0, word.find('$'));
  const auto digits = word.find_first_not_of("0123456789");
  if (digits == kNowhere || word[digits] != '.') return word;
  return word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
}

void drop_result(std::vector<std::string>& moves) {
  if (!moves.empty() && is_result(moves.back())) moves.pop_back();
  if (std::ranges::any_of(moves, is_result)) {
    throw bad_movetext("Moves follow the game's result. Give one game at a time.");
  }
}

}  // namespace bestmove
