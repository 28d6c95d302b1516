// Measures how far ProbCut's shallow searches are from the deep ones that they stand for.
#pragma once

#include <iterator>
#include <sstream>

#include "recipe.hpp"
#include "search/search.hpp"
#include "steps.hpp"

namespace bestmove::training {

inline constexpr int kDeepestProbed = 10;

/// Takes one position from each record. For each depth, writes the position's ply, the plies
/// between the two searches, and the deep score less the shallow one.
template <class G>
void write_probes(const Adjustable<G>& game, std::istream& records, std::ostream& out) {
  using Searched = Adjustable<G>;
  Searched::selectivity = {};
  Random random;
  for (std::string record; std::getline(records, record);) {
    std::istringstream text(record);
    const std::vector<std::string> words(std::istream_iterator<std::string>{text}, {});
    const std::size_t ply = random() % (words.size() - 1);
    StateOf<G> state = game.start();
    for (std::size_t i = 1; i <= ply; ++i) {
      state = game.play(state, legal_moves(game, state)[std::stoi(words[i])]);
    }
    const auto moves = legal_moves(game, state);
    const std::array keys{game.key(state)};
    const Root<Searched> root{game, state, keys, {moves.begin(), moves.end()}};
    Request request;
    request.depth = kDeepestProbed;
    std::array<Score, kDeepestProbed + 1> scores{game.evaluate(state)};
    run_engine<Searched>(root, request, [&](const Result<Searched>& result) {
      if (result.solved > 0) return;
      const int depth = result.depth;
      scores[depth] = result.moves.front().score;
      if (depth < 3) return;
      const int shallow = probe_depth(depth);
      out << ply << ' ' << depth - shallow << ' ' << scores[depth] - scores[shallow] << '\n';
    });
  }
}

}  // namespace bestmove::training
