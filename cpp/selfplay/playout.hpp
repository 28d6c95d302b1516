// One game of the engine against itself.
#pragma once

#include "game/openings.hpp"
#include "search/search.hpp"
#include "selfplay/record.hpp"
#include "selfplay/scale.hpp"

namespace bestmove {

template <Learns G>
class Playout {
  using Moves = std::vector<MoveOf<G>>;

 public:
  /// Starts from a random opening. In a built-in game, a short search finds neither side far ahead.
  static Playout open(const G& game, const Recipe& recipe, Random& random) {
    for (int tries = 1;; ++tries) {
      Playout playout(game, recipe);
      Moves opening = random_opening(game, random);
      // A user's game has no book, so it must learn its first moves too.
      if (IsUserGame<G> && random.below(2)) opening.resize(random.below(opening.size() / 2 + 1));
      for (const auto& move : opening) playout.play(move);
      if (tries == kMostOpenings || (!playout.result() && playout.is_level(random))) return playout;
    }
  }

  GameRecord finish(std::uint64_t nodes, Random& random) && {
    KeptTable table;
    while (!result()) {
      if (is_chance(game_, state_)) {
        play(random_move(game_, state_, random));
        continue;
      }
      if (random.fraction() < recipe_.random_moves) {
        const Moves moves = candidates(random);
        play(moves[random.below(moves.size())]);
        continue;
      }
      const RootMove<G> best = think(nodes, table, random);
      const Score score = recorded_score(game_, state_, best.score);
      scores_.push_back(game_.to_move(state_) == 0 ? score : -score);
      play(best.move);
      turns_.back().score = score;
    }
    return {*result(), std::move(turns_)};
  }

 private:
  static constexpr int kMostOpenings = 100;
  static constexpr std::uint64_t kJudgingNodes = 300;
  static constexpr Score kCertain = G::recipe.certain;

  Playout(const G& game, const Recipe& recipe)
      : game_(game), recipe_(recipe), state_(game.start()), keys_{game.key(state_)} {}

  bool is_level(Random& random) const {
    KeptTable table;
    return IsUserGame<G> ||
           std::abs(think(kJudgingNodes, table, random).score) <= 2 * logit_scale<G>();
  }

  void play(MoveOf<G> move) {
    MovesOf<G> moves;
    game_.moves(state_, moves);
    turns_.push_back({static_cast<std::size_t>(std::ranges::find(moves, move) - moves.begin())});
    state_ = game_.play(state_, move);
    keys_.push_back(game_.key(state_));
  }

  /// In a user's game they are shuffled, since at first all are equal to the network.
  Moves candidates(Random& random) const {
    MovesOf<G> moves;
    candidate_moves(game_, state_, moves);
    if (moves.empty()) game_.moves(state_, moves);
    for (std::size_t left = moves.size(); IsUserGame<G> && left > 1; --left) {
      std::swap(moves[left - 1], moves[random.below(left)]);
    }
    return {moves.begin(), moves.end()};
  }

  /// Stops at the end of a depth, once about `nodes` are spent, so that few are wasted.
  RootMove<G> think(std::uint64_t nodes, KeptTable& table, Random& random) const {
    const Root<G> root{game_, state_, keys_, candidates(random)};
    const std::uint64_t enough = root.moves.size() == 1 ? nodes / 4 : nodes;
    Request request;
    request.limits.nodes = std::max<std::uint64_t>(8 * nodes, 4 * root.moves.size());
    if (nodes == 1) request.depth = 1;
    request.table_bytes = std::bit_ceil(128 * std::max<std::uint64_t>(nodes, 256));
    request.proves = false;
    request.kept_table = &table;
    const Progress<G> stop_when_enough = [&](const Result<G>& result) {
      const bool is_done = result.counts.nodes >= enough || is_decisive(result.moves.front().score);
      if (is_done && !request.depth) {
        throw OutOfBudget{OutOfBudget::kNodes};
      }
    };
    return run_engine(root, request, stop_when_enough).moves.front();
  }

  /// The first player's final score, once the rules give it or both players agree on it.
  std::optional<Score> result() const {
    if (const auto score = final_score(game_, state_, 0)) {
      const Score recorded = recorded_score(game_, state_, *score);
      return game_.to_move(state_) == 0 ? recorded : -recorded;
    }
    if (std::ssize(keys_) > recipe_.longest_game) return kDraw;
    if constexpr (HasRepetition<G>) {
      if (Path<G>(keys_).enter(game_, state_, 0, Repeats::kByRule)) return kDraw;
    }
    // A network that starts from nothing must see games to their end.
    return IsUserGame<G> ? std::nullopt : adjudication();
  }

  std::optional<Score> adjudication() const {
    for (const Score end : {kCertain, -kCertain}) {
      if (last_scores_are(4, [&](Score score) { return score == end; })) return end;
    }
    if constexpr (HasRepetition<G>) {
      const auto even = [](Score score) { return std::abs(score) < logit_scale<G>() / 4; };
      if (game_.reversible_plies(state_) >= 16 && last_scores_are(16, even)) return kDraw;
    }
    return std::nullopt;
  }

  bool last_scores_are(int count, const auto& test) const {
    return std::ssize(scores_) >= count && std::all_of(scores_.end() - count, scores_.end(), test);
  }

  const G& game_;
  const Recipe& recipe_;
  StateOf<G> state_;
  std::vector<std::uint64_t> keys_;
  std::vector<Score> scores_;  // for the first player
  std::vector<GameRecord::Turn> turns_;
};

}  // namespace bestmove
