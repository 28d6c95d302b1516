// Measures how far ProbCut's shallow searches are from the deep ones that they stand for.
#pragma once

#include <iostream>
#include <span>

#include "recipe.hpp"
#include "record.hpp"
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
  for (std::string line; std::getline(records, line);) {
    const auto turns = GameRecord::read(line).turns;
    const std::size_t ply = random() % turns.size();
    StateOf<G> state = game.start();
    for (const auto& turn : std::span(turns).first(ply)) {
      state = game.play(state, legal_moves(game, state)[turn.move]);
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
