#include "game/tokens.hpp"

#include <algorithm>
#include <optional>

#include "common/text.hpp"

namespace bestmove {
namespace {

/// The quotation mark that starts `text`, or nothing.
std::string_view quotation_mark(std::string_view text) {
  for (const std::string_view mark : {"\"", "“", "”", "„"}) {
    if (text.starts_with(mark)) return mark;
  }
  return {};
}

/// Whether the character at `at` is a backslash that escapes the next, which is `end` or another.
bool escapes(std::string_view text, std::size_t at, char end) {
  return text[at] == '\\' && at + 1 < text.size() && (text[at + 1] == end || text[at + 1] == '\\');
}

std::string unescaped(std::string_view text, char end) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) plain += text[at += escapes(text, at, end)];
  return plain;
}

/// A value ends at a quotation mark before a "]". People escape neither the marks inside it nor a
/// last backslash, but a mark that follows a bracket belongs to the next tag.
std::optional<Token> closed_tag(std::string_view text, std::string_view name, std::size_t open) {
  const std::size_t first = open + quotation_mark(text.substr(open)).size();
  std::optional<Token> tag;
  bool has_bracket = false;
  for (std::size_t at = first; at < text.size(); ++at) {
    has_bracket |= text[at] == '[' || text[at] == ']';
    const bool is_escaped = escapes(text, at, '"');
    const std::string_view mark = quotation_mark(text.substr(at += is_escaped));
    if (mark.empty()) continue;
    const bool is_proper = !is_escaped && (mark == "\"" || text[open] != '"');
    const auto end = text.find_first_not_of(" \t", at + mark.size());
    const bool closes = end != text.npos && text[end] == ']';
    if (closes && (is_proper || !tag)) {
      tag = Token{Token::kTag, text.substr(0, end + 1), true, name,
                  unescaped(text.substr(first, at - first), '"')};
    }
    if (is_proper && (closes || has_bracket)) break;
  }
  return tag;
}

/// Square brackets that start with neither a word nor a name and a value likely list moves.
std::optional<Token> first_tag(std::string_view text) {
  const auto start = std::min(text.find_first_not_of(" \t", 1), text.size());
  auto end = start;
  while (end < text.size() && !among(" \t\r\n,][", text[end]) &&
         quotation_mark(text.substr(end)).empty()) {
    ++end;
  }
  const std::string_view name = text.substr(start, end - start);
  const auto open = std::min(text.find_first_not_of(" \t", end), text.size());
  if (!name.empty() && !quotation_mark(text.substr(open)).empty()) {
    if (auto tag = closed_tag(text, name, open)) return tag;
  } else if (name.size() < 3 || name[0] > 'Z' || !std::ranges::all_of(name, is_letter)) {
    return std::nullopt;
  }
  return Token{Token::kTag, rest_of_line(text), false};
}

Token first_quoted(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != '>') end += 1 + escapes(text, end, '>');
  return {Token::kQuoted,
          text.substr(0, end + 1),
          end < text.size(),
          {},
          unescaped(text.substr(1, end - 1), '>')};
}

/// "e8(Q)" is an old way to write "e8=Q", and opens no variation.
bool opens_promotion(std::string_view text, std::size_t at) {
  return at > 0 && at + 2 < text.size() && is_digit(text[at - 1]) && text[at] == '(' &&
         is_letter(text[at + 1]) && text[at + 2] == ')';
}

bool ends_moves(std::string_view text, std::size_t at) {
  switch (text[at]) {
    case '%':
      return at == 0 || among("\r\n", text[at - 1]);
    case '<':
      return text.substr(0, at).ends_with(". ");
    case '(':
      return !opens_promotion(text, at);
    case ')':
      return at < 2 || !opens_promotion(text, at - 2);
    default:
      return among("[{;", text[at]);
  }
}

}  // namespace

Token token_at(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  switch (ends_moves(text, at) ? rest[0] : ' ') {
    case ';':
    case '%':
      return {Token::kNote, rest_of_line(rest)};
    case '(':
      return {Token::kOpen, rest.substr(0, 1)};
    case ')':
      return {Token::kClose, rest.substr(0, 1)};
    case '<':
      return first_quoted(rest);
    case '{': {
      const auto end = std::min(rest.find('}'), rest.size());
      return {Token::kComment, rest.substr(0, end + 1), end < rest.size()};
    }
    case '[':
      if (auto tag = first_tag(rest)) return *tag;
  }
  std::size_t end = at + 1;
  while (end < text.size() && !ends_moves(text, end)) ++end;
  return {Token::kMoves, text.substr(at, end - at)};
}

std::string_view rest_of_line(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; })};
}

}  // namespace bestmove
