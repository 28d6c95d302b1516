// The program behind training/network/, for any game with a recipe. It writes to standard output.
//
//   sizes                               The network's sizes, for weights.py.
//   play SEED GAMES NODES NETWORK       Self-play: a record for each game.
//   match SEED PAIRS NODES NEW OLD ...  NEW's points, from 0 to 2, for each pair of games. Further
//                                       words change NEW's search, as steps.hpp says.
//   samples LAMBDA BLANK                The quiet positions of the records on standard input.
//   probes NETWORK                      For some of their positions, lines for probcut.py.
//
// NETWORK, NEW, OLD and BLANK are files with the text of some weights.
#pragma once

#include <fstream>
#include <iostream>

#include "playout.hpp"
#include "probes.hpp"
#include "samples.hpp"

namespace bestmove::training {

template <Recipe R>
class Arena {
 public:
  static int main(const std::vector<std::string>& words) try {
    const auto number = [&](int index) { return std::stoull(words.at(index)); };
    std::ios::sync_with_stdio(false);
    const std::string& command = words.at(1);
    if (command == "play") {
      play(Random(number(2)), number(3), number(4), Entrant(words.at(5)).game);
    } else if (command == "match") {
      Selectivity steps = R::Game::selectivity;
      for (std::size_t i = 7; i < words.size(); ++i) apply_change(steps, words[i]);
      match(Random(number(2)), number(3), number(4), Entrant(words.at(5)).game, steps,
            Entrant(words.at(6)).game);
    } else if (command == "probes") {
      write_probes(Entrant(words.at(2)).game, std::cin, std::cout);
    } else if (command == "samples") {
      write_samples(std::stod(words.at(2)), Entrant(words.at(3)).game);
    } else {
      const Weights<F> blank;
      write_sizes<F>(R::board(R::make(Network<F>(blank)).start()), std::cout);
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }

 private:
  using G = typename Playout<R>::G;
  using F = typename R::Features;
  using Player = typename Playout<R>::Player;
  using Slip = std::optional<std::uint64_t>;

  struct Entrant {
    explicit Entrant(const std::string& path)
        : weights{(std::ostringstream() << std::ifstream(path).rdbuf()).view()} {}

    Weights<F> weights;
    G game{R::make(Network<F>(weights))};
  };

  static void play(Random random, std::uint64_t games, std::uint64_t nodes, const G& game) {
    std::bernoulli_distribution slips(R::slips);
    Selectivity steps = R::Game::selectivity;
    steps.mate_search = false;  // it would take a quarter of the time of searches this small
    while (games--) {
      auto playout = Playout<R>::open(game, random, 2 * F::scale);
      Player player{game, steps, nodes, 4 * nodes};  // few go to a depth that is not finished
      playout.finish(player, player, [&] { return slips(random) ? Slip(random()) : Slip(); });
      std::cout << playout.record().line() << '\n';
    }
  }

  static void match(Random random, std::uint64_t pairs, std::uint64_t nodes, const G& ours,
                    const Selectivity& steps, const G& theirs) {
    const auto us = [&] { return Player{ours, steps, nodes, nodes}; };
    const auto them = [&] { return Player{theirs, R::Game::selectivity, nodes, nodes}; };
    while (pairs--) {
      const auto opened = Playout<R>::open(theirs, random, F::scale);
      const auto points = [&](Player first, Player second) {
        const Score score = Playout<R>(opened).finish(first, second, [] { return Slip(); });
        return score > 0 ? 1 : score < 0 ? 0 : 0.5;
      };
      const double as_first = points(us(), them());
      std::cout << as_first + 1 - points(them(), us()) << '\n';
    }
  }

  static void write_samples(double lambda, const G& blank) {
    Samples<R> samples(blank, lambda);
    for (std::string line; std::getline(std::cin, line);) samples.add_game(GameRecord::read(line));
    samples.write(std::cout);
  }
};

}  // namespace bestmove::training
