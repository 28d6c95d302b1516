#include "games/movetext.hpp"

#include <algorithm>
#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"

namespace bestmove {
namespace {

constexpr auto kNowhere = std::string_view::npos;

Error unclosed(std::string_view text) {
  return bad_record("The bracket that opens " + quote(text) + " is never closed.");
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

std::string_view rest_of_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Whether a word of `text` starts as "12." does. "0.30" is no move number, but "2.8-11" has one.
bool has_move_number(std::string_view text) {
  return std::ranges::any_of(split(text, " \t\r\n,;"), [](std::string_view word) {
    const auto dot = word.find_first_not_of("0123456789");
    if (dot == 0 || dot == kNowhere) return false;
    if (word.substr(dot).starts_with("…")) return true;
    const auto after = word.substr(dot + 1);
    return word[dot] == '.' &&
           (after.empty() || !is_digit(after[0]) || after.find_first_of("-x") != kNowhere);
  });
}

/// Tells comments from the semicolons that people put between moves. A semicolon starts a comment
/// in a record, which has tags or move numbers, but "1. e4 e5; 2. Nf3" is plainly a list.
class Semicolons {
 public:
  explicit Semicolons(std::string_view text)
      : is_record_(text.find(';') != kNowhere && has_move_number(text)) {}

  void note_tag() { has_tags_ = true; }

  /// `text` starts with a semicolon, and follows `before`.
  bool starts_comment(std::string_view before, std::string_view text) {
    if (has_tags_ || !is_record_) return has_tags_;
    if (text.size() > after_list_) return false;
    const std::string_view line = rest_of_line(text);
    const bool ends_word = !before.empty() && kSpaces.find(before.back()) == kNowhere;
    if (!ends_word || !has_move_number(line)) return true;
    after_list_ = text.size() - line.size();
    return false;
  }

 private:
  const bool is_record_;
  bool has_tags_ = false;
  std::size_t after_list_ = kNowhere;  // how much text follows the last line that was a list
};

/// The length of the comment in braces or after "%" at the start of `text`, or 0.
std::size_t comment_length(std::string_view text) {
  if (text[0] == '%') return rest_of_line(text).size();
  if (text[0] != '{') return 0;
  if (const auto end = text.find('}'); end != kNowhere) return end + 1;
  throw unclosed(text);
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

}  // namespace

Movetext::Movetext(std::string_view text) {
  Semicolons semicolons(text);
  std::vector<std::string_view> variations;
  while (!text.empty()) {
    auto [read, kept] = first_character(text);
    if (starts_tag(text)) {
      read = text.substr(0, tag_length(text));
      kept = " ";
      read_tag(read);
      semicolons.note_tag();
    } else if (read == ";" && semicolons.starts_comment(line_, text)) {
      read = rest_of_line(text);
      kept = " ";
    } else if (const std::size_t length = comment_length(text)) {
      read = text.substr(0, length);
      kept = " ";
    } else if (read == "(") {
      variations.push_back(text);
    } else if (read == ")" && !variations.empty()) {
      variations.pop_back();
      kept = " ";
    }
    if (variations.empty() && !(line_.empty() && trim(kept).empty())) line_ += kept;
    text.remove_prefix(read.size());
  }
  if (!variations.empty()) throw unclosed(variations.front());
}

void Movetext::read_tag(std::string_view text) {
  if (!line_.empty()) {
    throw bad_record("The tag " + quote(text) + " follows moves. Give one game at a time.");
  }
  const auto open = text.find('"');
  const std::string name = lower_case(trim(text.substr(1, open - 1)));
  const std::string value(trim(text.substr(open + 1, text.rfind('"') - open - 1)));
  const auto [known, is_new] = tags_.emplace(name, value);
  if (!is_new && known->second != value && (name == "fen" || name == "variant")) {
    throw bad_record("The tag " + quote(text) + " comes twice. Give one game at a time.");
  }
}

std::optional<std::string> Movetext::tag(const std::string& name) const {
  const auto found = tags_.find(name);
  if (found == tags_.end() || found->second.empty()) return std::nullopt;
  return found->second;
}

void Movetext::require_variant(std::initializer_list<std::string_view> names) const {
  const auto variant = tag("variant");
  if (variant && std::ranges::count(names, lower_case(*variant)) == 0) refuse_variant(*variant);
}

void refuse_variant(std::string_view name) {
  throw bad_record("The record is a game of " + quote(name) + ", whose rules are not this game's.");
}

std::string_view without_numbers(std::string_view word) {
  word = word.substr(0, word.find('$'));
  const auto digits = word.find_first_not_of("0123456789");
  if (digits == kNowhere || word[digits] != '.') return word;
  return word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
}

bool is_pgn_result(std::string_view word) {
  return word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "1/2" || word == "*";
}

void drop_result(std::vector<std::string>& moves, bool (*is_result)(std::string_view)) {
  if (!moves.empty() && is_result(moves.back())) moves.pop_back();
  if (std::ranges::any_of(moves, is_result)) {
    throw bad_record("Moves follow the game's result. Give one game at a time.");
  }
}

}  // namespace bestmove
