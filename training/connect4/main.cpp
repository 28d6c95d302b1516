// Makes the Connect Four book:  make_book WORK_FOLDER DATA_FOLDER
//
// The positions of eight stones are solved in shards, each kept as a file in WORK_FOLDER, so that
// running this again resumes it. The earlier positions follow from them by minimax.
#include <atomic>
#include <cstdio>
#include <fstream>
#include <future>
#include <iostream>
#include <thread>

#include "connect4/shard.hpp"
#include "knowledge/book.hpp"

namespace bestmove::training {
namespace {

namespace fs = std::filesystem;
using Positions = std::map<std::uint64_t, Bounds>;

constexpr std::size_t kShards = 16;
/// Each thread has a table of 2 GB.
constexpr unsigned kMostThreads = 4;
/// Later positions are too many for a search to look them all up.
constexpr int kLatestStones = 18;

fs::path shard_path(const fs::path& folder, std::size_t shard) {
  return folder / ("shard-" + std::to_string(shard) + ".txt");
}

void solve_shard(std::span<const State> layer, std::size_t shard, const fs::path& path) {
  const std::size_t first = layer.size() * shard / kShards;
  const std::size_t end = layer.size() * (shard + 1) / kShards;
  const fs::path partial = path.string() + ".partial";
  std::ofstream file(partial);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  for (const auto& [key, bounds, work] : Shard().solve(layer.subspan(first, end - first))) {
    file << key << ' ' << bounds.lower << ' ' << bounds.upper << ' ' << work << '\n';
  }
  file.close();
  fs::rename(partial, path);
  std::fprintf(stderr, "Solved shard %zu of %zu.\n", shard + 1, kShards);
}

void solve_missing_shards(std::span<const State> layer, const fs::path& folder) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> threads(
      std::clamp(std::thread::hardware_concurrency(), 1u, kMostThreads));
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (std::size_t shard; (shard = next++) < kShards;) {
        const fs::path path = shard_path(folder, shard);
        if (!fs::exists(path)) solve_shard(layer, shard, path);
      }
    });
  }
  for (auto& thread : threads) thread.get();
}

/// A key has a byte for each column, whose highest bit stands just above the stones.
int stones_in(std::uint64_t key) {
  int stones = 0;
  for (; key; key >>= 8) stones += static_cast<int>(std::bit_width(key & 0xff)) - 1;
  return stones;
}

Positions read_shards(const fs::path& folder) {
  Positions positions;
  for (std::size_t shard = 0; shard < kShards; ++shard) {
    std::ifstream file(shard_path(folder, shard));
    for (Fact fact; file >> fact.key >> fact.bounds.lower >> fact.bounds.upper >> fact.work;) {
      if (stones_in(fact.key) > kLatestStones) continue;
      auto& [lower, upper] = positions.emplace(fact.key, fact.bounds).first->second;
      lower = std::max(lower, fact.bounds.lower);
      upper = std::min(upper, fact.bounds.upper);
      if (lower > upper) throw std::runtime_error("Two proofs contradict each other.");
    }
  }
  return positions;
}

void add_by_minimax(std::span<const State> layer, Positions& positions) {
  const Standard game{};
  for (const State& state : layer) {
    MovesOf<Standard> moves;
    game.moves(state, moves);
    Score score = kLoss;
    for (const auto move : moves) {
      const State child = game.play(state, move);
      const std::optional<Score> end = game.outcome(child);
      score = std::max(score, -seen_from_root(end ? *end : positions.at(game.key(child)).lower, 1));
    }
    positions[game.key(state)] = {score, score};
  }
}

void make_book(const fs::path& work_folder, const fs::path& data_folder) {
  fs::create_directories(work_folder);
  fs::create_directories(data_folder);
  const auto all = layers(kBookStones);
  solve_missing_shards(all.back(), work_folder);
  Positions positions = read_shards(work_folder);
  for (int stones = kBookStones - 1; stones >= 0; --stones) add_by_minimax(all[stones], positions);
  const int least_moves_left = Standard().moves_left(Standard::start()) - kLatestStones;
  write_data_file(data_folder / (Standard::book + std::string(".book")),
                  Book::pack(positions, least_moves_left));
  std::cerr << "The book holds " << positions.size() << " positions.\n";
}

}  // namespace
}  // namespace bestmove::training

int main(int count, char** arguments) try {
  if (count != 3) throw std::invalid_argument("Usage: make_book WORK_FOLDER DATA_FOLDER");
  bestmove::training::make_book(arguments[1], arguments[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
