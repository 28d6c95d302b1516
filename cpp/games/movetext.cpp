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

/// Tags are [Name "value"], and the value may hold a "]". Other square brackets likely list moves.
std::optional<Token> first_tag(std::string_view text) {
  const auto name = text.find_first_not_of(" \t", 1);
  const auto name_end = text.find_first_of(" \t\",][", name);
  const auto open = text.find_first_not_of(" \t", name_end);
  if (name_end == name || open == kNowhere || text[open] != '"') return std::nullopt;
  std::size_t end = open;
  for (bool quoted = false; end < text.size() && (quoted || text[end] != ']'); ++end) {
    if (text[end] == '"') quoted = !quoted;
    if (text[end] == '\\') ++end;
  }
  const std::string_view tag = text.substr(0, end + 1);
  return Token{Token::kTag, tag, end < text.size(), tag.substr(name, name_end - name),
               tag.substr(open + 1, tag.rfind('"') - open - 1)};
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

Token first_token(std::string_view text) {
  if (const auto tag = text[0] == '[' ? first_tag(text) : std::nullopt) return *tag;
  if (text[0] == ';' || text[0] == '%') return {Token::kNote, rest_of_line(text)};
  if (text[0] == '(') return {Token::kOpen, text.substr(0, 1)};
  if (text[0] == ')') return {Token::kClose, text.substr(0, 1)};
  if (text[0] != '{') return {Token::kMoves, text.substr(0, text.find_first_of("[{;%()", 1))};
  const auto end = std::min(text.find('}'), text.size());
  return {Token::kComment, text.substr(0, end + 1), end < text.size()};
}

Movetext::Movetext(std::string_view text) {
  Semicolons semicolons(text);
  std::vector<std::string_view> variations;
  while (!text.empty()) {
    const bool separates = text[0] == ';' && !semicolons.starts_comment(line_, text);
    const Token token = separates ? Token{Token::kMoves, ";"} : first_token(text);
    if (!token.is_closed) throw unclosed(text);
    std::string_view kept = token.kind == Token::kMoves ? token.text : " ";
    if (token.kind == Token::kTag) {
      read_tag(token);
      semicolons.note_tag();
    } else if (token.kind == Token::kOpen) {
      variations.push_back(text);
    } else if (token.kind == Token::kClose && variations.empty()) {
      kept = token.text;  // for the game to refuse, or to read as in "1) f5"
    } else if (token.kind == Token::kClose) {
      variations.pop_back();
    }
    while (variations.empty() && !kept.empty()) {
      const auto [read, plain] = first_character(kept);
      if (!line_.empty() || !trim(plain).empty()) line_ += plain;
      kept.remove_prefix(read.size());
    }
    text.remove_prefix(token.text.size());
  }
  if (!variations.empty()) throw unclosed(variations.front());
}

void Movetext::read_tag(const Token& tag) {
  if (!line_.empty()) {
    throw bad_record("The tag " + quote(tag.text) + " follows moves. Give one game at a time.");
  }
  const std::string name = lower_case(trim(tag.name));
  const auto [known, is_new] = tags_.emplace(name, trim(tag.value));
  if (!is_new && known->second != trim(tag.value) && (name == "fen" || name == "variant")) {
    throw bad_record("The tag " + quote(tag.text) + " comes twice. Give one game at a time.");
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
