// Pasted games such as "[Event "Club"] 1. 11-15 {Old Faithful} 23-19 (22-18) 2. 8-11! *".
#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/checkers/pdn.hpp"

namespace bestmove::checkers {
namespace {

constexpr std::array<std::string_view, 8> kResults{"1-0", "0-1", "1/2-1/2", "½-½",
                                                   "2-0", "0-2", "1-1",     "0-0"};

Error bad_movetext(const std::string& detail) { return {"invalid_request", detail, "moves"}; }

Error unclosed(std::string_view from_opening) {
  return bad_movetext("The bracket at " + quote(from_opening) + " is never closed.");
}

/// The length of the tag at the start of `text`. Its quoted value may hold brackets.
std::size_t tag_length(std::string_view text) {
  if (lower_case(trim(text.substr(1, 8))).starts_with("fen")) {
    throw bad_movetext("The moves hold a FEN tag. Give it as the position instead.");
  }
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
  if (text[0] == '[') return tag_length(text);
  if (text[0] == '%') return std::min(text.find_first_of("\r\n"), text.size());
  if (text[0] != '{') return 0;
  if (const auto end = text.find('}'); end != text.npos) return end + 1;
  throw unclosed(text);
}

/// `text` with a space in place of each tag, comment and variation.
std::string main_line(std::string_view text) {
  std::string line;
  std::vector<std::string_view> variations;
  while (!text.empty()) {
    const std::size_t aside = aside_length(text);
    if (text[0] == '(') variations.push_back(text);
    if (variations.empty()) {
      line += aside ? ' ' : text[0];
    } else if (text[0] == ')') {
      variations.pop_back();
      line += ' ';
    }
    text.remove_prefix(std::max<std::size_t>(aside, 1));
  }
  if (!variations.empty()) throw unclosed(variations.front());
  return line;
}

/// Undoes what typesetting does to a game.
std::string in_ascii(std::string text) {
  constexpr std::pair<std::string_view, char> kLookalikes[] = {
      {"–", '-'}, {"—", '-'}, {"×", 'x'}, {"…", '.'}, {"\xc2\xa0", ' '}};
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const auto* found =
        std::find_if(std::begin(kLookalikes), std::end(kLookalikes),
                     [rest](const auto& pair) { return rest.starts_with(pair.first); });
    const bool replaced = found != std::end(kLookalikes);
    plain += replaced ? found->second : rest[0];
    rest.remove_prefix(replaced ? found->first.size() : 1);
  }
  return plain;
}

/// `word` without a move number before it, or marks such as "!" and "$1" after it.
std::string_view bare(std::string_view word) {
  const auto after_digits = word.find_first_not_of("0123456789");
  if (after_digits != word.npos && word[after_digits] == '.') {
    word.remove_prefix(std::min(word.find_first_not_of('.', after_digits), word.size()));
  }
  word = word.substr(0, word.find('$'));
  return word.substr(0, word.find_last_not_of("!?*.") + 1);
}

bool is_link(char c) { return c == '-' || c == 'x' || c == 'X'; }

}  // namespace

std::vector<std::string> split_movetext(std::string_view text) {
  std::vector<std::string> moves;
  for (const std::string& word : split(in_ascii(main_line(text)), " \t\r\n,;")) {
    const std::string_view move = bare(word);
    if (move.empty()) continue;
    // Columns of moves are often padded, as in "15- 8".
    const bool continues = !moves.empty() && (is_link(moves.back().back()) || is_link(move[0]));
    if (!continues) moves.emplace_back();
    moves.back() += move;
  }
  if (!moves.empty() && std::count(kResults.begin(), kResults.end(), moves.back()))
    moves.pop_back();
  return moves;
}

}  // namespace bestmove::checkers
