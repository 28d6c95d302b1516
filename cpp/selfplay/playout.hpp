// One game of the engine against itself.
#pragma once

#include "game/openings.hpp"
#include "knowledge/model.hpp"
#include "search/search.hpp"
#include "selfplay/record.hpp"

namespace bestmove {

template <HasNetwork G>
class Playout {
 public:
  /// Starts from a random opening in which a short search finds neither side far ahead.
  static Playout open(const G& game, Random& random) {
    for (int tries = 1;; ++tries) {
      Playout playout(game);
      for (const auto& move : random_opening(game, random)) playout.play(move);
      if (playout.result()) continue;
      KeptTable table;
      const Score lead = std::abs(playout.think(kJudgingNodes, table).score);
      if (lead <= 2 * G::Features::scale || tries >= kMostOpenings) return playout;
    }
  }

  GameRecord finish(std::uint64_t nodes, Random& random) && {
    KeptTable table;
    while (!result()) {
      if (random.fraction() < G::recipe.random_moves) {
        const auto moves = candidates();
        play(moves[random.below(moves.size())]);
        continue;
      }
      const RootMove<G> best = think(nodes, table);
      const Score score = std::clamp(best.score, -kCertain, kCertain);
      scores_.push_back(game_.to_move(state_) == 0 ? score : -score);
      play(best.move);
      turns_.back().score = score;
    }
    return {*result(), std::move(turns_)};
  }

 private:
  static constexpr int kLongestGame = 300;  // plies, after which it is a draw
  static constexpr int kMostOpenings = 100;
  static constexpr std::uint64_t kJudgingNodes = 300;
  static constexpr Score kCertain = G::recipe.certain;

  explicit Playout(const G& game) : game_(game), state_(game.start()), keys_{game.key(state_)} {}

  void play(MoveOf<G> move) {
    MovesOf<G> moves;
    game_.moves(state_, moves);
    turns_.push_back({static_cast<std::size_t>(std::ranges::find(moves, move) - moves.begin())});
    state_ = game_.play(state_, move);
    keys_.push_back(game_.key(state_));
  }

  std::vector<MoveOf<G>> candidates() const {
    MovesOf<G> moves;
    candidate_moves(game_, state_, moves);
    if (moves.empty()) game_.moves(state_, moves);
    return {moves.begin(), moves.end()};
  }

  /// Stops at the end of a depth, once about `nodes` are spent, so that few are wasted.
  RootMove<G> think(std::uint64_t nodes, KeptTable& table) const {
    const Root<G> root{game_, state_, keys_, candidates()};
    const std::uint64_t enough = root.moves.size() == 1 ? nodes / 4 : nodes;
    Request request;
    request.limits.nodes = 4 * nodes;
    request.table_bytes = std::bit_ceil(128 * nodes);
    request.kept_table = &table;
    const Progress<G> stop_when_enough = [&](const Result<G>& result) {
      if (result.counts.nodes >= enough || is_decisive(result.moves.front().score)) {
        throw OutOfBudget{OutOfBudget::kNodes};
      }
    };
    return run_engine(root, request, stop_when_enough).moves.front();
  }

  /// The first player's final score, once the rules give it or both players agree on it.
  std::optional<Score> result() const {
    if (const auto score = final_score(game_, state_, 0)) {
      return std::clamp(game_.to_move(state_) == 0 ? *score : -*score, -kCertain, kCertain);
    }
    if (std::ssize(keys_) > kLongestGame) return kDraw;
    for (const Score end : {kCertain, -kCertain}) {
      if (last_scores_are(4, [&](Score score) { return score == end; })) return end;
    }
    if constexpr (HasRepetition<G>) {
      if (Path<G>(keys_).enter(game_, state_, 0, Repeats::kByRule)) return kDraw;
      const auto even = [](Score score) { return std::abs(score) < G::Features::scale / 4; };
      if (game_.reversible_plies(state_) >= 16 && last_scores_are(16, even)) return kDraw;
    }
    return std::nullopt;
  }

  bool last_scores_are(int count, const auto& test) const {
    return std::ssize(scores_) >= count && std::all_of(scores_.end() - count, scores_.end(), test);
  }

  const G& game_;
  StateOf<G> state_;
  std::vector<std::uint64_t> keys_;
  std::vector<Score> scores_;  // for the first player
  std::vector<GameRecord::Turn> turns_;
};

}  // namespace bestmove
