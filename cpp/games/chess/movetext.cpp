// Games as PGN.
#include "game/movetext.hpp"

#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/chess/notation.hpp"

namespace bestmove::chess {
namespace {

/// "--" and "0000" are null moves, which must be refused rather than skipped.
void add_word(std::string_view word, Record& record) {
  const auto has_only = [&](std::string_view set) {
    return word.find_first_not_of(set) == word.npos;
  };
  if (word == "N") {
    record.note("$146");  // a novelty
  } else if (word != "--" && has_only("!?+-=/#")) {
    if (word != "+" && word != "#") record.note('{' + std::string(word) + '}');
  } else if (word != "e.p." && (word[0] == '0' || !has_only("0123456789"))) {
    record.moves.emplace_back(word);
  }
}

/// Results that PGN lacks count only beside a tag. A double forfeit is written like castling.
bool is_forfeit(std::string_view word, const Movetext& game) {
  const auto result = game.tag("result");
  return word == "0-0" ? result == word : result && (word == "1/2-0" || word == "0-1/2");
}

bool is_chess960(const Movetext& game) {
  std::string name = lower_case(game.tag("variant").value_or(""));
  std::erase_if(name,
                [](char letter) { return !is_digit(letter) && (letter < 'a' || letter > 'z'); });
  return std::ranges::count(kChess960Names, name) > 0;
}

}  // namespace

Record read_pgn(std::string_view text, Variant variant) {
  const Movetext game(text);
  if (!is_chess960(game)) {
    game.require_variant({"standard", "chess", "classical", "normal", "from position"});
  } else if (variant == Variant::kChess) {
    throw bad_record("The record is a game of Chess960. Use the game \"chess960\".");
  }
  Record record = game.read(",;[]\"'", add_word);
  if (!record.result && !record.moves.empty() && is_forfeit(record.moves.back(), game)) {
    record.result = record.moves.back();
    record.moves.pop_back();
  }
  return record;
}

}  // namespace bestmove::chess
