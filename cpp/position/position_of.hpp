// Makes a Position of a game. Including this instantiates the whole search, so each game does it
// in one source file.
#pragma once

#include <memory>
#include <utility>

#include "position/answer_writer.hpp"
#include "position/move_reader.hpp"
#include "position/position.hpp"
#include "position/registry.hpp"
#include "search/counting.hpp"
#include "search/search.hpp"

namespace bestmove {

template <class G>
  requires Game<G> && Notation<G>
class PositionOf final : public Position {
 public:
  explicit PositionOf(G game) : game_(std::move(game)), state_(game_.start()) { record(); }

  bool is_native() const override { return !HasSlowNodes<G>; }

  void set(std::string_view position) override {
    state_ = game_.read_position(position);
    history_.clear();
    record();
  }

  std::vector<std::string> split_moves(std::string_view transcript) const override {
    if constexpr (HasSplitMoves<G>) return game_.split_moves(transcript);
    return split(transcript, " \t\r\n,;");
  }

  void play(const std::vector<std::string>& moves) override {
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (const auto implied = left_out_before(moves[i])) advance(*implied);
      advance(read_move(game_, state_, moves[i], "moves", i));
    }
  }

  std::string notation() const override { return game_.write_position(state_); }
  std::string to_move() const override { return game_.side_name(game_.to_move(state_)); }

  std::vector<std::string> legal_moves() const override {
    return write_moves(game_, state_, legal_moves_of(game_, state_));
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

  Answer search(const Request& request, const std::vector<std::string>& root_moves,
                const AnswerListener& listener) const override {
    if (const auto score = final_score(game_, state_, 0)) return game_over(*score, request);
    const auto started = Clock::now();
    const Root<G> root{game_, state_, history_, moves_to_consider(root_moves)};
    const auto write = [&](const Result<G>& result) {
      Answer answer = write_answer(root, result, request.multipv);
      answer.time_ms = Milliseconds(Clock::now() - started).count();
      return answer;
    };
    Progress<G> progress;
    if (listener) progress = [&](const Result<G>& result) { listener(write(result)); };
    Answer answer = write(within_limits([&] { return bestmove::search(root, request, progress); }));
    if (request.compare) {
      answer.minimax_leaves =
          request.algorithm == Algorithm::kMinimax
              ? answer.counts.leaves
              : minimax_leaves(root, depth_to_compare(request, answer), request.limits);
    }
    return answer;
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
  void advance(MoveOf<G> move) {
    state_ = game_.play(state_, move);
    record();
  }

  void record() {
    if constexpr (HasRepetition<G>) history_.push_back(game_.key(state_));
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
    if (texts.empty()) return moves;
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
  StateOf<G> state_;
  std::vector<std::uint64_t> history_;
};

template <class G>
std::unique_ptr<Position> start_position(G game) {
  return std::make_unique<PositionOf<G>>(std::move(game));
}

}  // namespace bestmove
