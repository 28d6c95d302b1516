// Makes a Position of a game. Including this instantiates the whole search, so each game does it
// in one source file.
#pragma once

#include <limits>
#include <memory>
#include <utility>

#include "position/answer_writer.hpp"
#include "position/move_reader.hpp"
#include "position/position.hpp"
#include "position/registry.hpp"
#include "position/tree_writer.hpp"
#include "search/counting.hpp"
#include "search/search.hpp"
#include "selfplay/self_play_of.hpp"

namespace bestmove {

template <class G>
  requires Game<G> && Notation<G>
class PositionOf final : public Position {
 public:
  explicit PositionOf(G game) : game_(std::move(game)), first_(game_.start()), state_(first_) {
    note_key();
  }

  bool is_interpreted() const override { return IsInterpreted<G>; }

  int nodes_per_ms() const override {
    if constexpr (HasSpeed<G>) return G::nodes_per_ms;
    return HasSlowNodes<G> ? 100 : 1200;
  }

  void use([[maybe_unused]] const Model& model) override {
    if constexpr (HasNetwork<G>) {
      game_.network.use(model.weights);
      game_.selectivity = model.selectivity;
    } else if constexpr (IsUserGame<G>) {
      game_.use(model);
    }
  }

  std::unique_ptr<SelfPlay> self_play() const override {
    if constexpr (IsUserGame<G>) {
      if (!game_.network) return nullptr;
    }
    if constexpr (Learns<G>) return std::make_unique<SelfPlayOf<G>>(game_);
    return nullptr;
  }

  std::vector<std::string> random_opening(std::uint64_t seed) const override {
    Random random(mix(seed));
    std::vector<std::string> texts;
    StateOf<G> state = game_.start();
    for (const auto& move : bestmove::random_opening(game_, random)) {
      texts.push_back(game_.write_move(state, move));
      state = game_.play(state, move);
    }
    return texts;
  }

  void set(std::string_view position) override {
    first_ = game_.read_position(position);
    was_set_ = true;
    take_back_to(0);
  }

  Record read_record(std::string_view transcript) const override {
    return bestmove::read_record(game_, transcript);
  }

  void play(const std::vector<std::string>& moves, Limits limits) override {
    for_each_ply(moves.size(), std::move(limits), [&](std::size_t i) {
      if (const auto implied = left_out_before(moves[i])) advance(*implied);
      advance(read_move(game_, state_, moves[i], "moves", i));
    });
  }

  void play_record(std::string_view transcript, Limits limits) override {
    const Record record = read_record(transcript);
    if (record.start) set_recorded(*record.start);
    play(record.moves, std::move(limits));
  }

  std::vector<std::pair<std::string, std::string>> transcribe(std::string_view text) override {
    std::vector<std::pair<std::string, std::string>> plies;
    const auto write = [&](MoveOf<G> move) {
      plies.emplace_back(to_move(), move_text(game_, state_, move));
      advance(move);
    };
    if (const auto implied = left_out_before(text)) write(*implied);
    write(match_move(game_, state_, trim(text)));
    return plies;
  }

  void take_back_to(std::size_t plies) override {
    const auto played = std::exchange(played_, {});
    state_ = first_;
    history_.clear();
    note_key();
    for (std::size_t i = 0; i < std::min(plies, played.size()); ++i) advance(played[i]);
  }

  std::vector<PlayedMove> history(Limits limits) const override {
    std::vector<PlayedMove> moves;
    StateOf<G> state = first_;
    for_each_ply(played_.size(), std::move(limits), [&](std::size_t i) {
      const StateOf<G> before = std::exchange(state, game_.play(state, played_[i]));
      moves.push_back({game_.write_move(before, played_[i]), move_text(game_, before, played_[i]),
                       game_.write_position(state), mover_in(before)});
    });
    return moves;
  }

  std::string notation() const override { return game_.write_position(state_); }
  std::string first_notation() const override { return game_.write_position(first_); }
  std::string to_move() const override { return mover_in(state_); }

  bool has_dice() const override {
    if constexpr (HasChance<G>) {
      constexpr std::size_t kRandomPlies = 200;
      Random random(0);
      StateOf<G> state = first_;
      for (std::size_t ply = 0; ply < played_.size() + kRandomPlies; ++ply) {
        if (awaits_roll(state)) return true;
        if (ply == played_.size() || game_.outcome(state)) state = first_;
        if (game_.outcome(state)) break;
        const bool was_played = ply < played_.size();
        state = game_.play(state, was_played ? played_[ply] : random_move(game_, state, random));
      }
    }
    return false;
  }

  std::vector<double> probabilities() const override {
    if constexpr (HasChance<G>) {
      if (awaits_roll(state_)) {
        const Rolls<G> rolls(game_, state_);
        return {rolls.probabilities.begin(), rolls.probabilities.end()};
      }
    }
    return {};
  }

  std::string roller([[maybe_unused]] const std::string& roll) const override {
    if constexpr (HasChance<G>) {
      return game_.side_name(bestmove::roller(game_, state_, match_move(game_, state_, roll)));
    }
    return to_move();
  }

  double max_value() const override {
    if constexpr (HasChance<G>) return game_.max_value;
    return std::numeric_limits<double>::infinity();
  }

  std::vector<std::string> legal_moves() const override {
    return write_moves(game_, state_, legal_moves_of(game_, state_));
  }

  std::vector<std::string> alternatives_to(const std::string& move) const override {
    const StateOf<G> after = game_.play(state_, read_move(game_, state_, move, "moves", 0));
    std::vector<MoveOf<G>> moves = legal_moves_of(game_, state_);
    std::erase_if(moves, [&](const auto& other) {
      return game_.write_move(state_, other) == move || are_alike(game_.play(state_, other), after);
    });
    return write_moves(game_, state_, moves);
  }

  std::optional<std::string> result() const override {
    const auto score = final_score(game_, state_, 0);
    if (!score) return std::nullopt;
    if (*score == kDraw) return "draw";
    return game_.side_name(game_.to_move(state_) ^ (*score < 0));
  }

  bool can_claim_draw() const override {
    return !final_score(game_, state_, 0) &&
           Path<G>(history_).enter(game_, state_, 0, Repeats::kByRule);
  }

  std::size_t occurrences() const override {
    return history_.empty() ? 0 : std::ranges::count(history_, history_.back());
  }

  std::pair<int, int> stage() const override {
    int left = 0, stalled = 0;
    if constexpr (HasMovesLeft<G>) {
      left = 1000 * game_.moves_left(state_) / game_.moves_left(game_.start());
    }
    if constexpr (HasEndgames<G>) left = G::Endgames::pieces(state_);
    if constexpr (IsUserGame<G>) left = game_.features_in(game_, state_);
    if constexpr (HasRepetition<G>) {
      if (game_.draw_plies != kNoDrawRule) stalled = game_.reversible_plies(state_);
    }
    return {left, stalled};
  }

  Details details() const override {
    if constexpr (HasDetails<G>) return game_.details(state_);
    return {};
  }

  std::optional<Diagram> diagram() const override {
    auto drawn = diagram_of(game_, state_);
    if (const auto before = played_.empty() ? std::nullopt : diagram_of(game_, previous_);
        drawn && before) {
      drawn->last_move = before->touched_by(game_.write_move(previous_, played_.back()));
      drawn->last_move_text = move_text(game_, previous_, played_.back());
    }
    return drawn;
  }

  std::optional<Verdict> look_up(bool to_reset) const override {
    if (game_.outcome(state_)) return std::nullopt;
    if constexpr (HasEndgames<G>) {
      const auto metric = to_reset ? endgame::kToReset : endgame::kToEnd;
      const auto score = endgame::Tables<G>(game_).score(metric, state_);
      if (score) return judge(game_, state_, *score, true);
    } else if constexpr (HasBook<G>) {
      const auto bounds = to_reset ? std::nullopt : Lookup<G>(game_, true, {}).find(state_, 0);
      if (bounds && bounds->lower == bounds->upper)
        return judge(game_, state_, bounds->lower, true);
    }
    return std::nullopt;
  }

  Answer search(const Request& asked, const std::vector<std::string>& root_moves,
                const AnswerListener& listener) const override {
    Request request = asked;
    if constexpr (IsUserGame<G>) {
      // With no rule to end a cycle, a level that erred alike at each return would never leave it.
      if (request.handicap && game_.draw_plies == kNoDrawRule) request.seed += played_.size();
    }
    if (const auto score = final_score(game_, state_, 0)) return game_over(*score, request);
    const auto started = Clock::now();
    const Root<G> root{
        game_, state_, history_, moves_to_consider(root_moves), {}, repeated_in_tables()};
    const auto write = [&](const Result<G>& result) {
      Answer answer = write_answer(root, result, request.multipv);
      answer.time_ms = Milliseconds(Clock::now() - started).count();
      return answer;
    };
    Progress<G> progress;
    if (listener) {
      progress = [&](const Result<G>& result) {
        if (listener(write(result))) throw OutOfBudget{OutOfBudget::kCancelled};
      };
    }
    Answer answer = write(within_limits([&] { return bestmove::search(root, request, progress); }));
    if (request.compare) {
      answer.minimax_leaves =
          request.algorithm == Algorithm::kMinimax
              ? answer.counts.leaves
              : minimax_leaves(root, depth_to_compare(request, answer), request.limits);
    }
    return answer;
  }

  GameTree tree(std::optional<int> depth, const std::vector<std::string>& root_moves,
                bool with_diagrams, Limits limits) const override {
    const Root<G> root{game_, state_, history_, moves_to_consider(root_moves)};
    const auto drawn = with_diagrams ? diagram() : std::nullopt;
    return within_limits([&] { return TreeWriter<G>(root, limits).write(depth, drawn); });
  }

  std::vector<std::pair<std::string, std::uint64_t>> perft(int depth,
                                                           Limits limits) const override {
    Walker<G> walker({game_, state_, history_, {}}, std::move(limits));
    MovesOf<G> moves;
    if (HasStuck<G> || !game_.outcome(state_)) list_moves(game_, state_, moves);
    std::vector<std::pair<std::string, std::uint64_t>> paths;
    for (const auto& move : moves) {
      paths.emplace_back(game_.write_move(state_, move), within_limits([&] {
                           const StateOf<G> child = game_.play(state_, move);
                           return depth == 1 ? 1 : bestmove::perft(walker, child, depth - 1);
                         }));
    }
    return paths;
  }

 private:
  bool awaits_roll(const StateOf<G>& state) const {
    return is_chance(game_, state) && !game_.outcome(state);
  }

  std::string mover_in(const StateOf<G>& state) const {
    return awaits_roll(state) ? "chance" : std::string(game_.side_name(game_.to_move(state)));
  }

  void advance(MoveOf<G> move) {
    previous_ = std::exchange(state_, game_.play(state_, move));
    played_.push_back(move);
    note_key();
  }

  void note_key() {
    if constexpr (HasRepetition<G>) {
      if (game_.draw_plies != kNoDrawRule) history_.push_back(game_.key(state_));
    }
  }

  std::vector<StateOf<G>> repeated_in_tables() const {
    std::vector<StateOf<G>> repeated;
    if constexpr (HasEndgames<G>) {
      if (G::Endgames::pieces(state_) > G::Endgames::most_pieces) return {};
      const std::size_t reach = std::min(game_.reversible_plies(state_), game_.draw_plies);
      const std::size_t first = played_.size() - std::min(played_.size(), reach);
      StateOf<G> state = first_;
      for (std::size_t ply = 1; ply <= played_.size(); ++ply) {
        state = game_.play(state, played_[ply - 1]);
        if (ply > first && std::count(&history_[first], &history_[ply], history_[ply]) == 1) {
          repeated.push_back(state);
        }
      }
    }
    return repeated;
  }

  bool are_alike(const StateOf<G>& one, const StateOf<G>& other) const {
    if (turn_changes(game_, one, other)) return false;
    if constexpr (HasSymmetry<G>) return game_.are_symmetric(one, other);
    if constexpr (HasKey<G>) return game_.key(one) == game_.key(other);
    return false;
  }

  /// Move counters need not agree, since a position may leave them out.
  void set_recorded(const std::string& start) {
    const bool was_set = was_set_;
    const StateOf<G> given = state_;
    try {
      set(start);
    } catch (const Error& error) {
      throw Error(error.code, std::string("The record's start is invalid. ") + error.what(),
                  "moves");
    }
    if constexpr (HasKey<G>) {
      if (was_set &&
          (game_.key(given) != game_.key(state_) || turn_changes(game_, given, state_))) {
        throw invalid_position("The record starts from \"" + notation() +
                               "\" (its FEN tag or board), which is not \"position\". Leave "
                               "\"position\" out to use the record's start.");
      }
    }
  }

  static void for_each_ply(std::size_t plies, Limits limits, const auto& visit) {
    Budget budget(std::move(limits), HasSlowNodes<G> ? 1 : 16);
    try {
      for (std::size_t i = 0; i < plies; ++i) {
        budget.check(i);
        visit(i);
      }
    } catch (const OutOfBudget&) {
      throw Error("limit_reached",
                  "The time ran out while the " + std::to_string(plies) +
                      " moves were played. Give a later \"position\", and fewer \"moves\".",
                  "moves");
    }
  }

  std::optional<MoveOf<G>> left_out_before(std::string_view next) const {
    if constexpr (HasImpliedMove<G>) {
      if (const auto move = game_.outcome(state_) ? std::nullopt : game_.implied_move(state_)) {
        try {
          match_move(game_, state_, trim(next));
        } catch (const Error&) {
          return move;
        }
      }
    }
    return std::nullopt;
  }

  std::vector<MoveOf<G>> moves_to_consider(const std::vector<std::string>& texts) const {
    std::vector<MoveOf<G>> moves = legal_moves_of(game_, state_);
    if (texts.empty() || moves.empty()) return moves;
    std::vector<MoveOf<G>> asked;
    for (const std::string& text : texts) {
      asked.push_back(read_move(game_, state_, text, "search_moves", asked.size()));
    }
    std::erase_if(moves, [&](const auto& move) { return std::ranges::count(asked, move) == 0; });
    return moves;
  }

  Answer game_over(Score score, const Request& request) const {
    Answer answer;
    answer.best = judge(game_, state_, score, true);
    answer.counts = {.nodes = 1, .leaves = 1};
    if (request.compare) answer.minimax_leaves = 1;
    return answer;
  }

  /// The depth that the search reached, or the one asked for if it was settled sooner. None stands
  /// for the end of the game.
  static std::optional<int> depth_to_compare(const Request& request, const Answer& answer) {
    if (request.algorithm == Algorithm::kAlphaBeta) return request.depth;
    return answer.stop == Stop::kSolved ? request.depth.value_or(answer.depth) : answer.depth;
  }

  static auto within_limits(const auto& work) {
    try {
      return work();
    } catch (const OutOfBudget& out) {
      throw limit_reached(out.cause);
    }
  }

  G game_;
  StateOf<G> first_;
  bool was_set_ = false;
  std::vector<MoveOf<G>> played_;
  StateOf<G> state_;
  StateOf<G> previous_ = first_;  // before the last move played
  std::vector<std::uint64_t> history_;
};

template <class G>
std::unique_ptr<Position> start_position(G game) {
  return std::make_unique<PositionOf<G>>(std::move(game));
}

}  // namespace bestmove
