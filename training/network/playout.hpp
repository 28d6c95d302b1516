// One game between two networks.
#pragma once

#include "recipe.hpp"
#include "record.hpp"
#include "search/search.hpp"
#include "steps.hpp"

namespace bestmove::training {

template <Recipe R>
class Playout {
 public:
  using G = Adjustable<typename R::Game>;

  /// Thinks until a depth ends with `enough` nodes spent, and never spends more than `most`.
  struct Player {
    const G& game;
    Selectivity steps;
    std::uint64_t enough;
    std::uint64_t most;
    KeptTable table = {};
  };

  /// Starts from a random opening that a short search finds no more lopsided than `margin`.
  static Playout open(const G& game, Random& random, Score margin) {
    while (true) {
      Playout playout(game);
      for (const auto& move : R::opening(game, random)) playout.play(move);
      if (playout.result()) continue;
      Player judge{game, R::Game::selectivity, 300, 1200};
      if (std::abs(playout.think(judge).score) <= margin) return playout;
    }
  }

  /// Returns the first player's final score. `slips()` may ask for a random move by its number.
  Score finish(Player& first, Player& second, const auto& slips) {
    while (!result()) {
      const int mover = game_.to_move(state_);
      if (const std::optional<std::uint64_t> number = slips()) {
        const auto moves = candidates();
        play(moves[*number % moves.size()]);
        continue;
      }
      const RootMove<G> best = think(mover == 0 ? first : second);
      const Score score = std::clamp(best.score, -R::certain, R::certain);
      play(best.move);
      turns_.back().score = score;
      scores_.push_back(mover == 0 ? score : -score);
    }
    return *result();
  }

  GameRecord record() const { return {*result(), turns_}; }

 private:
  static constexpr int kLongestGame = 300;  // plies, after which it is a draw

  explicit Playout(const G& game) : game_(game), state_(game.start()), keys_{game.key(state_)} {}

  void play(MoveOf<G> move) {
    const auto moves = legal_moves(game_, state_);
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

  RootMove<G> think(Player& player) const {
    const Root<G> root{player.game, state_, keys_, candidates()};
    const std::uint64_t enough = root.moves.size() == 1 ? player.enough / 4 : player.enough;
    G::selectivity = player.steps;
    Request request;
    request.limits.nodes = player.most;
    request.table_bytes = std::bit_ceil(128 * player.enough);
    request.kept_table = &player.table;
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
      return std::clamp(game_.to_move(state_) == 0 ? *score : -*score, -R::certain, R::certain);
    }
    if (std::ssize(keys_) > kLongestGame) return kDraw;
    for (const Score end : {R::certain, -R::certain}) {
      if (last_scores_are(4, [&](Score score) { return score == end; })) return end;
    }
    if constexpr (HasRepetition<G>) {
      if (Path<G>(keys_).enter(game_, state_, 0, Repeats::kByRule)) return kDraw;
      const auto even = [](Score score) { return std::abs(score) < R::Features::scale / 4; };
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

}  // namespace bestmove::training
