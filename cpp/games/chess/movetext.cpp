// Games as PGN.
#include "games/movetext.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "games/chess/notation.hpp"

namespace bestmove::chess {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// "e8(Q)" is an old way to write "e8=Q", and opens no variation.
std::string with_plain_promotions(std::string_view text) {
  std::string plain;
  for (char letter : text) {
    const std::size_t size = plain.size();
    if (letter == ')' && size >= 2 && plain[size - 2] == '(' && read_piece(plain.back())) {
      plain[size - 2] = '=';
    } else {
      plain += letter;
    }
  }
  return plain;
}

/// In PGN, ";" makes a comment of the rest of its line. People also put it between moves, so it
/// counts as a comment only before a word that cannot be a move.
std::string_view without_comment(std::string_view line) {
  for (auto at = line.find(';'); at != kNowhere; at = line.find(';', at + 1)) {
    const auto rest = line.substr(std::min(line.find_first_not_of(" \t", at + 1), line.size()));
    const std::string word = lower_case(rest.substr(0, rest.find_first_of(" \t,;")));
    const bool castles = word.starts_with("o-o") || word.starts_with("oo");
    if (!word.empty() && !castles && word.find_first_of("0123456789") == kNowhere) {
      return line.substr(0, at);
    }
  }
  return line;
}

/// "--" and "0000" are null moves, which must be refused rather than skipped.
bool says_no_move(std::string_view word) {
  if (word == "--" || word.starts_with('0')) return false;
  return word == "e.p." || word.find_first_not_of("!?+-=/#") == kNowhere ||
         word.find_first_not_of("0123456789") == kNowhere;
}

bool is_start(std::string_view fen) { return trim(fen) == kStartFen; }

}  // namespace

std::vector<std::string> split_movetext(std::string_view text) {
  std::vector<std::string> moves;
  for (const std::string& line : split(main_line(with_plain_promotions(text), is_start), "\r\n")) {
    for (const std::string& word : split(without_comment(line), " \t\v\f,;[]\"'")) {
      const std::string_view move = without_numbers(word);
      if (!says_no_move(move)) moves.emplace_back(move);
    }
  }
  drop_result(moves);
  return moves;
}

}  // namespace bestmove::chess
