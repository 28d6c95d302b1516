#include "selfplay/record.hpp"

#include "common/error.hpp"
#include "common/text.hpp"

namespace bestmove {

GameRecord GameRecord::read(std::string_view line) {
  const auto number = [](std::string_view text) {
    if (const auto value = read_int(text)) return *value;
    throw bad_record(quote(text) + " is not a whole number.");
  };
  const std::vector<std::string> words = split(line);
  GameRecord record{number(words.empty() ? "" : words.front()), {}};
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (i == 1 && word.starts_with('@')) {
      record.start = number(word.substr(1));
      continue;
    }
    const std::size_t colon = word.find(':');
    record.turns.push_back({static_cast<std::size_t>(number(word.substr(0, colon)))});
    if (colon != word.npos) record.turns.back().score = number(word.substr(colon + 1));
  }
  return record;
}

std::string GameRecord::line() const {
  std::string text = std::to_string(result);
  if (start) text += " @" + std::to_string(*start);
  for (const auto& [move, score] : turns) {
    text += ' ' + std::to_string(move);
    if (score) text += ':' + std::to_string(*score);
  }
  return text;
}

}  // namespace bestmove
