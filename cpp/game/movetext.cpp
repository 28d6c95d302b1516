#include "game/movetext.hpp"

#include <algorithm>
#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"

namespace bestmove {
namespace {

constexpr auto kNotFound = std::string_view::npos;

Error unclosed(std::string_view text) {
  return bad_record("The bracket that opens " + quote(text) + " is never closed.");
}

/// Whether a word of `text` starts as "12." does. "0.30" is no move number, but "2.8-11" has one.
bool has_move_number(std::string_view text) {
  return std::ranges::any_of(split(text, " \t\r\n,;"), [](std::string_view word) {
    const auto dot = word.find_first_not_of("0123456789");
    if (dot == 0 || dot == kNotFound) return false;
    if (word.substr(dot).starts_with("…")) return true;
    const auto after = word.substr(dot + 1);
    return word[dot] == '.' &&
           (after.empty() || !is_digit(after[0]) || after.find_first_of("-x") != kNotFound);
  });
}

/// Tells comments from the semicolons that people put between moves. A semicolon starts a comment
/// in a record, which has tags or move numbers, but "1. e4 e5; 2. Nf3" is plainly a list.
class Semicolons {
 public:
  explicit Semicolons(std::string_view text)
      : is_record_(text.find(';') != kNotFound && has_move_number(text)) {}

  void note_tag() { has_tags_ = true; }

  /// `text` starts with a semicolon, and follows `before`.
  bool starts_comment(std::string_view before, std::string_view text) {
    if (has_tags_ || !is_record_) return has_tags_;
    if (text.size() > after_list_) return false;
    const std::string_view line = rest_of_line(text);
    const bool ends_word = !before.empty() && kSpaces.find(before.back()) == kNotFound;
    if (!ends_word || !has_move_number(line)) return true;
    after_list_ = text.size() - line.size();
    return false;
  }

 private:
  const bool is_record_;
  bool has_tags_ = false;
  std::size_t after_list_ = kNotFound;  // how much text follows the last line that was a list
};

void append_plain(std::string& line, std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kTypeset[] = {
      {"–", "-"},   {"—", "-"},   {"−", "-"},      {"×", "x"},
      {"…", "..."}, {"½", "1/2"}, {"\u00a0", " "}, {"\x1a", " "}};
  while (!text.empty()) {
    std::pair forms{text.substr(0, 1), text.substr(0, 1)};
    for (const auto& typeset : kTypeset) {
      if (text.starts_with(typeset.first)) forms = typeset;
    }
    if (!line.empty() || !trim(forms.second).empty()) line += forms.second;
    text.remove_prefix(forms.first.size());
  }
}

/// Takes a NAG off the end of `word`, or a sign that stands for one, and gives its number.
std::optional<int> take_nag(std::string_view& word) {
  // Each sign comes before those that it ends with.
  constexpr std::pair<std::string_view, int> kSigns[] = {
      {"!!", 3},  {"??", 4},   {"!?", 5},   {"?!", 6},  {"!", 1},    {"?", 2},   {"‼", 3},
      {"⁇", 4},   {"⁉", 5},    {"⁈", 6},    {"□", 7},   {"=/∞", 44}, {"∞", 13},  {"+/=", 14},
      {"+=", 14}, {"⩲", 14},   {"=/+", 15}, {"=+", 15}, {"⩱", 15},   {"=", 10},  {"+/-", 16},
      {"±", 16},  {"-/+", 17}, {"∓", 17},   {"+-", 18}, {"-+", 19},  {"⨀", 22},  {"⊙", 22},
      {"⟳", 32},  {"↑", 36},   {"→", 40},   {"⇆", 132}, {"⨁", 138},  {"∆", 140}, {"Δ", 140}};
  for (const auto& [sign, nag] : kSigns) {
    if (!word.ends_with(sign)) continue;
    word.remove_suffix(sign.size());
    return nag;
  }
  const auto dollar = word.find_last_not_of("0123456789");
  if (dollar == kNotFound || word[dollar] != '$') return std::nullopt;
  const auto nag = read_int(word.substr(dollar + 1));
  if (nag) word = word.substr(0, dollar);
  return nag;
}

/// The value of a property of GGF or SGF, whose name ends in its bracket: "GM[".
std::string_view property(std::string_view text, std::string_view name) {
  const auto at = text.find(name);
  return at == kNotFound ? ""
                         : text.substr(at + name.size(), text.find(']', at) - at - name.size());
}

[[noreturn]] void refuse_properties(std::string_view text) {
  refuse_sgf(text);
  const std::string_view game = property(text, "GM[");
  throw bad_record("The record is " + (game.empty() ? "" : "a game of " + quote(game) + " ") +
                   "in GGF, which is no format of this game.");
}

}  // namespace

Movetext::Movetext(std::string_view text) {
  if (has_properties(text)) refuse_properties(text);
  Semicolons semicolons(text);
  std::size_t depth = 0, variation = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const bool separates = rest[0] == ';' && !semicolons.starts_comment(line_, rest);
    Token token = separates ? Token{Token::kMoves, ";"} : token_at(text, at);
    if (!token.is_closed && token.kind != Token::kTag) throw unclosed(rest);
    if (token.kind == Token::kOpen && depth++ == 0) variation = at;
    at += token.text.size();
    if (token.kind == Token::kClose && depth == 0) {
      token.kind = Token::kMoves;  // for the game to refuse, or to read as in "1) f5"
    } else if (token.kind == Token::kClose && --depth == 0) {
      token.text = text.substr(variation, at - variation);
    }
    if (token.kind == Token::kTag) {
      read_tag(token);
      semicolons.note_tag();
    } else if (depth == 0) {
      if (token.kind != Token::kMoves) asides_.emplace_back(line_.size(), token);
      append_plain(line_, token.kind == Token::kMoves ? token.text : " ");
    }
  }
  if (depth > 0) throw unclosed(text.substr(variation));
  if (line_.empty() && tags_.empty() && text.substr(variation).starts_with('(')) {
    throw bad_record("Brackets make " + quote(text.substr(variation)) +
                     " a variation, and there is no move outside them.");
  }
}

void Movetext::read_tag(const Token& tag) {
  if (!tag.is_closed) {
    throw bad_record("The tag " + quote(tag.text) +
                     " must have the form [Name \"value\"]. It lacks quotes, or is never closed.");
  }
  if (!line_.empty()) {
    throw bad_record("The tag " + quote(tag.text) + " follows moves. Give one game at a time.");
  }
  const std::string name = lower_case(tag.name);
  const auto [known, is_new] = tags_.emplace(name, trim(tag.value));
  if (!is_new && known->second != trim(tag.value) && (name == "fen" || name == "variant")) {
    throw bad_record("The tag " + quote(tag.text) + " comes twice. Give one game at a time.");
  }
}

Record Movetext::read(std::string_view separators,
                      const std::function<void(std::string_view, Record&)>& add,
                      bool (*is_result)(std::string_view)) const {
  Record record{.moves = {}, .start = tag("fen")};
  std::size_t moves_at_result = 0, done = 0;
  const auto read_to = [&](std::size_t end) {
    const std::string part = line_.substr(done, end - done);
    for (const std::string& written : split(part, std::string(kSpaces).append(separators))) {
      std::string_view word = without_number(written);
      std::vector<int> nags;
      while (const auto nag = take_nag(word)) nags.push_back(*nag);
      if (const auto bare = word.substr(0, word.find_last_not_of('.') + 1); is_result(bare)) {
        if (record.result) throw bad_record("There are two results. Give one game at a time.");
        record.result = bare;
        moves_at_result = record.moves.size();
      } else if (!word.empty()) {
        add(word, record);
      }
      for (; !nags.empty(); nags.pop_back()) record.note('$' + std::to_string(nags.back()));
    }
    done = end;
  };
  for (const auto& [at, token] : asides_) {
    read_to(at);
    if (token.kind == Token::kQuoted) {
      record.moves.push_back(token.value);
    } else if (token.text[0] != '%' || !record.result) {  // Such lines also stand between games.
      record.note(std::string(token.text));
    }
  }
  read_to(line_.size());
  if (record.result && record.moves.size() > moves_at_result) {
    throw bad_record("Moves follow the game's result. Give one game at a time.");
  }
  return record;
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

std::map<std::string, std::string> leading_tags(std::string_view text) {
  std::map<std::string, std::string> tags;
  for (std::size_t at = 0; at < text.size();) {
    const Token token = token_at(text, at);
    if (token.kind == Token::kMoves && !trim(token.text).empty()) break;
    if (!token.name.empty()) tags.emplace(lower_case(token.name), trim(token.value));
    at += token.text.size();
  }
  return tags;
}

/// A server's files put the number of games before those on each line.
bool has_properties(std::string_view text) {
  const auto first = text.find_first_not_of("0123456789 \t\r\n");
  return first != kNotFound && text.substr(first).starts_with("(;");
}

/// SGF numbers its games and its versions, and has no semicolon before its last bracket.
void refuse_sgf(std::string_view text) {
  if (read_int(property(text, "GM[")) || read_int(property(text, "FF[")) ||
      trim(text).ends_with("])")) {
    throw bad_record("The record is in SGF, which is not read. Give its moves as a list.");
  }
}

void refuse_variant(std::string_view name) {
  throw bad_record("The record is a game of " + quote(name) + ", whose rules are not this game's.");
}

std::string_view without_number(std::string_view word) {
  const auto digits = word.find_first_not_of("0123456789");
  if (digits == kNotFound || word[digits] != '.') return word;
  return word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
}

bool is_pgn_result(std::string_view word) {
  return word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "1/2" || word == "*";
}

}  // namespace bestmove
