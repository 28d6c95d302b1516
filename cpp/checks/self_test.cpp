// Takes every game through every mode of search, and trees through every algorithm, so that a
// sanitizer sees all of the core run.
#include <unistd.h>

#include <array>
#include <vector>

#include "checks/checks.hpp"
#include "common/hash.hpp"
#include "knowledge/data_file.hpp"
#include "tree/json_reader.hpp"

namespace bestmove::checks {
namespace {

constexpr std::size_t kLongestGame = 160;

Request limited(std::uint64_t nodes, int threads = 1) {
  Request request;
  request.limits.nodes = nodes;
  request.threads = threads;
  request.table_bytes = 16 << 10;  // small, so that threads meet in it and entries are replaced
  return request;
}

void check_fixed_depth(const Position& position, Position& scratch) {
  Request request = limited(Limits::kAnyNodes);
  request.depth = position.legal_moves().size() > 40 ? 1 : 3;
  request.compare = true;
  request.algorithm = Algorithm::kMinimax;
  const Answer truth = checked_search(position, request, scratch);
  for (const auto algorithm : {Algorithm::kAlphaBeta, Algorithm::kFullWidth}) {
    for (const int threads : {1, 3}) {
      request.algorithm = algorithm;
      request.threads = threads;
      const Answer answer = checked_search(position, request, scratch);
      require(answer.best.value == truth.best.value && answer.minimax_leaves.has_value(),
              "a fixed depth gives minimax's value", position.notation());
    }
  }
}

void check_engine(const Position& position, Position& scratch) {
  std::vector<Request> requests(6, limited(3'000));
  requests[1].threads = requests[2].threads = 3;
  requests[2].solve = requests[3].solve = true;
  requests[3].multipv = requests[4].multipv = 3;
  requests[4].limits.deadline = after_ms(2);
  requests[5].handicap = {
      .depth = 2, .nodes = 4000, .candidates = 8, .error = 3, .oversight = 0.2, .safe_lead = 4};
  std::optional<double> exact;
  for (const Request& request : requests) {
    const Verdict best = checked_search(position, request, scratch).best;
    if (!best.exact || request.handicap) continue;
    require(exact.value_or(best.value) == best.value, "exact values agree", position.notation());
    exact = best.value;
  }
}

/// Plays a random game, and searches its start, its middle and several places near its end.
void check_game(const Description& game, int Option::* size, std::uint64_t seed) {
  const auto start = [&] { return start_with(game, [&](const Option& o) { return o.*size; }); };
  const auto position = start();
  const auto scratch = start();
  std::vector<std::string> moves;
  while (moves.size() < kLongestGame && !position->result()) {
    const auto legal = position->legal_moves();
    moves.push_back(legal[random_at(seed, moves.size()) % legal.size()]);
    position->play({moves.back()});
    check_round_trip(*position, *scratch);
  }
  for (const std::size_t left :
       std::array<std::size_t, 6>{moves.size(), moves.size() / 2, 12, 5, 1}) {
    const auto earlier = start();
    earlier->play({moves.begin(), moves.end() - std::min(left, moves.size())});
    earlier->perft(2, {});
    check_fixed_depth(*earlier, *scratch);
    check_engine(*earlier, *scratch);
  }
}

void check_self_play(const Description& game) {
  const auto self_play = start_with(game, [](const Option& o) { return o.fallback; })->self_play();
  if (!self_play) return;
  Samples samples;
  for (const std::uint64_t seed : {1, 2}) {
    self_play->add_samples(GameRecord::read(self_play->play(seed, 100).line()), samples);
  }
  require(!samples.table.empty(), "self-play gives samples", game.name);
}

void check_games() {
  for (const auto& [name, game] : built_in_games()) {
    check_game(game, &Option::fallback, 1);
    check_self_play(game);
    for (const auto size : {&Option::min, &Option::max}) {
      try {
        start_with(game, [&](const Option& option) { return option.*size; });
      } catch (const Error&) {
        continue;  // Options that are each in range may not fit together.
      }
      check_game(game, size, size == &Option::min ? 2 : 3);
    }
    std::printf("%s: passed\n", name.c_str());
  }
}

/// Long enough for threads to take moves from each other, and to overtake each other.
void check_shared_solve() {
  const auto start = [] {
    return start_with(built_in_games().at("connect4"), [](const Option& o) { return o.fallback; });
  };
  const auto position = start();
  const auto scratch = start();
  for (const char column : std::string_view("5455174361263362"))
    position->play({std::string(1, column)});
  Request request = limited(Limits::kAnyNodes);
  request.solve = true;
  request.multipv = 7;
  request.table_bytes = 1 << 20;
  const double alone = checked_search(*position, request, *scratch).best.value;
  for (request.threads = 2; request.threads <= 4; ++request.threads) {
    require(checked_search(*position, request, *scratch).best.value == alone,
            "threads agree with one thread", position->notation());
  }
  std::puts("threads: passed");
}

/// Threads open the files together, and probe at the root and inside the search.
void check_lookups() {
  const std::array<std::array<const char*, 2>, 5> cases{{
      {"connect4", "......./......./......./......./......./...X..."},
      {"chess", "8/8/3rk3/8/8/8/n7/Q3K3 w"},
      {"chess", "8/8/8/pP6/8/8/8/k6K w - a6 0 1"},
      {"chess", "8/8/3rk3/8/8/8/8/Q3K3 w - - 90 90"},
      {"checkers", "B:WK1,K5:BK29,K30,12"},
  }};
  for (const auto& [name, text] : cases) {
    const auto start = [&game = built_in_games().at(name)] {
      return start_with(game, [](const Option& option) { return option.fallback; });
    };
    const auto position = start();
    position->set(text);
    Request request = limited(6'000, 3);
    request.lookup = true;
    require(checked_search(*position, request, *start()).counts.lookups > 0,
            "a position is looked up", text);
  }
  const auto chess = [] {
    return start_with(built_in_games().at("chess"), [](auto&) { return 0; });
  };
  const auto repeated = chess();
  repeated->set("4K3/3R4/8/8/8/2k5/8/8 w");
  repeated->play({"e8f8", "c3c4", "f8e8", "c4c3", "d7a7", "c3c4"});
  Request every_move = limited(6'000, 3);
  every_move.lookup = true;
  every_move.multipv = 99;
  require(checked_search(*repeated, every_move, *chess()).best.outcome == Outcome::kWon,
          "a win goes round a repetition");
  const auto folder =
      std::filesystem::temp_directory_path() / ("tables-" + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  for (const int pieces : {2, 3}) {
    built_in_games().at("checkers").tables.run({pieces, folder, [](const auto&, double) {}});
  }
  std::filesystem::remove_all(folder);
  std::puts("lookups: passed");
}

void check_trees() {
  tree::Ticker ticker;
  const std::array<std::uint32_t, 5> levels{3, 1, 4, 2, 5};
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    tree::UniformTree random(levels, tree::Player::kMax, {seed, -9, 9});
    if (seed % 3)
      random.sort(seed % 3 == 1 ? tree::Order::kBestFirst : tree::Order::kWorstFirst, ticker);
    check_tree(random, seed % 2);
  }
  for (const char* json : {
           R"([[-1.5, [2, "-inf"]], 0.25, {"name": "c", "player": "max", "children": [4, "inf"]}])",
           R"([1, {"player": "chance", "children": [[2, 0], [3, [5, -4]]]}])",
       }) {
    check_tree(tree::read_tree(json, tree::Player::kMin, ticker));
  }
  std::puts("trees: passed");
}

}  // namespace
}  // namespace bestmove::checks

int main() {
  bestmove::set_data_folders({BESTMOVE_DATA});
  bestmove::checks::check_lookups();
  bestmove::checks::check_games();
  bestmove::checks::check_shared_solve();
  bestmove::checks::check_trees();
}
