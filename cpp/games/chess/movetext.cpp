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

/// "--" and "0000" are null moves, which must be refused rather than skipped.
bool says_no_move(std::string_view word) {
  if (word == "--" || word.starts_with('0')) return false;
  return word == "e.p." || word.find_first_not_of("!?+-=/#") == kNowhere ||
         word.find_first_not_of("0123456789") == kNowhere;
}

}  // namespace

Record read_pgn(std::string_view text) {
  const Movetext game(with_plain_promotions(text));
  game.require_variant({"standard", "chess", "classical", "normal", "from position"});
  std::vector<std::string> moves;
  for (const std::string& word : split(game.main_line(), " \t\r\n\v\f,;[]\"'")) {
    const std::string_view move = without_numbers(word);
    if (!says_no_move(move)) moves.emplace_back(move);
  }
  drop_result(moves, is_pgn_result);
  return {std::move(moves), game.tag("fen")};
}

}  // namespace bestmove::chess
