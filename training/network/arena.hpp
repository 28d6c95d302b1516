// The program behind training/network/, for any game with a network. It writes to standard output.
//
//   play SEED GAMES NODES NETWORK       Self-play: a line for each game.
//   match SEED PAIRS NODES NEW OLD      NEW's points, from 0 to 2, for each pair of games.
//   samples                             The quiet positions of the games on standard input.
//   sizes                               The network's inputs, hidden units and scale.
//
// A network's file holds its weights as 16-bit numbers.
//
// A game's line is the first player's half points, then its moves. A move is its place among the
// legal ones, followed by the mover's score if a search chose it. Games hold no features, so they
// outlast a change to those.
#pragma once

#include <fstream>
#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "knowledge/network.hpp"
#include "search/search.hpp"

namespace bestmove::training {

using Random = std::mt19937_64;

/// `T` gives `Game` and `Features`, `make(network)`, a random `opening(game, random)`, and
/// `is_quiet(game, state, best_move)`, which picks the positions to learn from.
template <class T>
class Arena {
 public:
  static int main(const std::vector<std::string>& words) {
    const auto number = [&](int index) { return std::stoull(words.at(index)); };
    const std::string& command = words.at(1);
    if (command == "play") {
      play(Random(number(2)), number(3), number(4), Player(words.at(5)).game);
    } else if (command == "match") {
      match(Random(number(2)), number(3), number(4), Player(words.at(5)).game,
            Player(words.at(6)).game);
    } else if (command == "samples") {
      write_samples();
    } else {
      std::cout << F::inputs << ' ' << F::hidden << ' ' << F::scale << '\n';
    }
    return 0;
  }

 private:
  using G = typename T::Game;
  using F = typename T::Features;
  using State = StateOf<G>;
  using Weights = std::array<std::int16_t, Network<F>::kWeights>;

  static constexpr int kLongestGame = 200;  // plies, after which it is a draw
  static constexpr Score kCertain = 8 * F::scale;

  struct Player {
    explicit Player(const std::string& path) {
      std::ifstream file(path, std::ios::binary);
      file.exceptions(std::ios::failbit);
      file.read(reinterpret_cast<char*>(weights.data()), sizeof weights);
    }

    alignas(64) Weights weights{};
    G game = T::make(Network<F>(weights));
  };

  static MovesOf<G> legal_moves(const G& game, const State& state) {
    MovesOf<G> moves;
    game.moves(state, moves);
    return moves;
  }

  /// A game under way.
  struct Record {
    explicit Record(const G& game) : state(game.start()), keys{game.key(state)} {}

    void play(const G& game, MoveOf<G> move) {
      const auto moves = legal_moves(game, state);
      text += ' ' + std::to_string(std::ranges::find(moves, move) - moves.begin());
      state = game.play(state, move);
      keys.push_back(game.key(state));
    }

    bool is_drawn(const G& game) const {
      return std::ssize(keys) > kLongestGame ||
             Path<G>(keys).enter(game, state, 0, Repeats::kByRule);
    }

    RootMove<G> best_move(const G& game, std::uint64_t nodes) const {
      MovesOf<G> moves;
      candidate_moves(game, state, moves);
      if (moves.empty()) game.moves(state, moves);
      Request request;
      request.limits.nodes = moves.size() == 1 ? nodes / 4 : nodes;
      return search(Root<G>{game, state, keys, {moves.begin(), moves.end()}}, request)
          .moves.front();
    }

    State state;
    std::vector<std::uint64_t> keys;
    std::string text;
  };

  /// A random opening that a short search finds no more lopsided than `margin`.
  static Record open(const G& game, Random& random, Score margin) {
    while (true) {
      Record record(game);
      for (const auto& move : T::opening(game, random)) record.play(game, move);
      if (game.outcome(record.state)) continue;
      if (std::abs(record.best_move(game, 500).score) <= margin) return record;
    }
  }

  /// Plays until a quick win is proven. Returns side 0's half points.
  static int finish(Record& record, const G& first, const G& second, std::uint64_t nodes) {
    while (true) {
      const int mover = first.to_move(record.state);
      const G& game = mover == 0 ? first : second;
      const auto half_points = [&](Score score) {
        return score == kDraw ? 1 : (score > 0) == (mover == 0) ? 2 : 0;
      };
      if (const auto score = final_score(game, record.state, 0)) return half_points(*score);
      if (record.is_drawn(game)) return half_points(kDraw);
      const RootMove<G> best = record.best_move(game, nodes);
      record.play(game, best.move);
      record.text += ':' + std::to_string(std::clamp(best.score, -kCertain, kCertain));
      if (best.score >= win_in(7)) return half_points(best.score);
    }
  }

  static void play(Random random, std::uint64_t games, std::uint64_t nodes, const G& game) {
    while (games--) {
      Record record = open(game, random, 3 * F::scale);
      std::cout << finish(record, game, game, nodes) << record.text << '\n';
    }
  }

  static void match(Random random, std::uint64_t pairs, std::uint64_t nodes, const G& ours,
                    const G& theirs) {
    while (pairs--) {
      Record first = open(theirs, random, F::scale);
      Record second = first;
      std::cout << (finish(first, ours, theirs, nodes) + 2 - finish(second, theirs, ours, nodes)) /
                       2.0
                << '\n';
    }
  }

  static std::vector<std::int16_t> features_of(const State& state) {
    FeatureList<F::most> lost, gained;
    F{}.follow(state, lost, gained);
    return {gained.begin(), gained.end()};
  }

  /// Each sample is 16-bit numbers: how many features it has, the mover's half points, the search's
  /// score, the score with a blank network, and the features.
  static void write_samples() {
    const Weights zeros{};
    const G game = T::make(Network<F>(zeros));
    for (std::string line; std::getline(std::cin, line);) {
      std::istringstream words(line);
      int half_points = 0;
      words >> half_points;
      State state = game.start();
      for (std::size_t index = 0; words >> index;) {
        const auto move = legal_moves(game, state)[index];
        Score score = 0;
        if (words.peek() == ':' && words.ignore() >> score && T::is_quiet(game, state, move)) {
          auto sample = features_of(state);
          const auto add = [&](auto... numbers) {
            sample.insert(sample.begin(), {static_cast<std::int16_t>(numbers)...});
          };
          add(sample.size(), game.to_move(state) == 0 ? half_points : 2 - half_points, score,
              game.evaluate(state));
          std::cout.write(reinterpret_cast<const char*>(sample.data()), 2 * std::ssize(sample));
        }
        state = game.play(state, move);
      }
    }
  }
};

}  // namespace bestmove::training
