// Fuzzes every game's readers of positions and of moves. An input is
//
//     game  option option option  position | moves
//
// where the game and each option are one byte. "0" is the first game, and "=" an option's default.
#include <cstdint>
#include <iterator>
#include <string_view>

#include "checks/checks.hpp"

namespace bestmove::checks {
namespace {

constexpr std::size_t kHeaderBytes = 4;

std::unique_ptr<Position> start_game(std::string_view header) {
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(header[index]); };
  const auto& games = built_in_games();
  std::size_t index = 0;
  return start_with(std::next(games.begin(), (byte(0) ^ '0') % games.size())->second,
                    [&](const Option& o) {
                      const int choice = ++index < kHeaderBytes ? byte(index) : '=';
                      return choice == '=' ? o.fallback : o.min + choice % (o.max - o.min + 1);
                    });
}

/// Whatever was accepted is safe to write, to play on from and to search. Nothing here may throw.
void check_accepted(Position& position, Position& scratch, std::size_t pick) {
  check_round_trip(position, scratch);
  Request request;
  request.limits.nodes = 20;
  request.table_bytes = 1024;
  request.solve = pick % 2;
  checked_search(position, request, scratch);
  if (const auto legal = position.legal_moves(); !legal.empty()) {
    position.play({legal[pick % legal.size()]});
    check_round_trip(position, scratch);
  }
}

void fuzz(std::string_view input) {
  if (input.size() < kHeaderBytes) return;
  const std::string_view text = input.substr(kHeaderBytes);
  const std::size_t bar = std::min(text.find('|'), text.size());
  std::unique_ptr<Position> position;
  try {
    position = start_game(input);
    if (bar > 0) position->set(text.substr(0, bar));
    position->play_record(text.substr(std::min(bar + 1, text.size())));
  } catch (const Error& error) {
    return require(*error.what() != '\0', "a refusal gives its cause");
  }
  check_accepted(*position, *start_game(input), input.size());
}

}  // namespace
}  // namespace bestmove::checks

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bestmove::checks::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
