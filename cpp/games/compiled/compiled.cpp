// The one game of the search that stands for every compiled game.
#include <algorithm>

#include "games/compiled/move.hpp"
#include "games/compiled/rules.hpp"
#include "games/compiled/runtime.hpp"
#include "position/position_of.hpp"

namespace bestmove::compiled {
namespace {

class CompiledGame : public UserGame {
 public:
  struct State {
    GrowingList<std::int64_t, 48> record;
    int player = 0;
    bool is_chance = false;
    bool stops_at_dice = false;
    int reversible_plies = 0;
    mutable std::uint64_t key = 0;  // until it is first needed
  };
  using Move = compiled::Move;
  using Moves = List<Move, max_moves>;

  static constexpr int nodes_per_ms = 1000;

  explicit CompiledGame(Rules rules)
      : UserGame(rules.facts),
        methods_(rules.methods),
        move_numbers_(rules.move_numbers),
        interpreter_(std::move(rules.interpreter)) {}

  // --- Rules ---

  static int to_move(const State& state) { return state.player; }

  void moves(const State& state, Moves& list) const {
    const std::int64_t* const found = find_moves(state);
    const auto count = static_cast<std::size_t>(found[0]);
    Move* const moves = list.make(count);
    for (std::size_t i = 0; i < count; ++i) moves[i] = move_at(state, found, i);
  }
  int count_moves(const State& state) const { return static_cast<int>(*find_moves(state)); }
  Move random_move(const State& state, Random& random) const {
    const std::int64_t* const found = find_moves(state);
    return move_at(state, found, random.below(static_cast<std::size_t>(found[0])));
  }

  State play(const State& state, Move move) const {
    Move::Room room;
    const std::int64_t* const numbers = move.unpack(move_numbers_, room).data();
    State next;
    call("play", methods_.play, state, next.record.make(state.record.size()), numbers);
    find_player(next);
    follow(state, next);
    if (draw_plies != kNoDrawRule) {
      std::int64_t progresses = 0;
      if (methods_.is_progress) {
        call("is_progress", methods_.is_progress, state, &progresses, numbers);
      }
      next.reversible_plies = progresses ? 0 : state.reversible_plies + 1;
    }
    return next;
  }

  std::optional<Score> outcome(const State& state) const {
    Value given;
    call("outcome", methods_.outcome, state, &given);
    if (!given.is_there) return std::nullopt;
    if (!allows(given.number)) fail("outcome", state);
    return outcome_for(state.player, given.number);
  }

  Score plain_estimate(const State& state) const {
    if (!methods_.estimate) return 0;
    Value given;
    call("estimate", methods_.estimate, state, &given);
    if (!given.is_there || !allows(given.number)) fail("estimate", state);
    return estimate_for(state.player, given.number);
  }

  void use(const Model& model) {
    if (const auto& given = model.user_network) {
      const Encoding& encoding = given->encoding;
      if (encoding.is_listed && !features_) features_ = interpreter_->features();
      if (!encoding.is_listed &&
          (encoding.reader || encoding.words != interpreter_->start().size())) {
        throw Error("invalid_request", "The model is not fitted to this game.", "model");
      }
    }
    UserGame::use(model);
  }

  Score evaluate(const State& state) const { return evaluate_in(*this, state); }
  void noisy_moves(const State& state, Moves& list) const { noisy_moves_in(*this, state, list); }

  Numbers numbers(const State& state) const {
    if (!network->encoding.is_listed) return state.record;
    const std::int64_t* const found = find_list("features", features_, state);
    return {found + 1, static_cast<std::size_t>(found[0])};
  }

  double probability(const State& state, Move roll) const {
    Move::Room room;
    Value given;
    if (methods_.probability) {
      call("probability", methods_.probability, state, &given,
           roll.unpack(move_numbers_, room).data());
    }
    if (!given.is_there) fail("probability", state);
    return given.number;
  }

  [[noreturn]] void blame(const char* method, const std::string& fault, const State& state) const {
    fail(method, state, fault.c_str());
  }

  /// Threads share the root, so two may find its key at once.
  std::uint64_t key(const State& state) const {
    std::uint64_t found = __atomic_load_n(&state.key, __ATOMIC_RELAXED);
    if (!found) __atomic_store_n(&state.key, found = find_key(state), __ATOMIC_RELAXED);
    return found;
  }

  /// Small numbers get codes that differ, since the golden ratio spreads them evenly.
  static int code(const State&, Move move) {
    const std::uint64_t hash = (move.words[0] + move.words[1] * std::uint64_t{61}) * kGoldenRatio;
    return static_cast<int>((hash >> 32) * move_codes >> 32);
  }

  // --- Notation ---

  State start() const { return state_of(interpreter_->start()); }
  State read_position(std::string_view text) const {
    return state_of(interpreter_->read_position(text));
  }
  std::string write_position(const State& state) const {
    return interpreter_->write_position(state.record);
  }
  std::string write_move(const State& state, Move move) const {
    Move::Room room;
    return interpreter_->write_move(state.record, move.unpack(move_numbers_, room));
  }
  Move read_move(const State& state, std::string_view text) const {
    return move_named(*this, state, interpreter_->name_of(state.record, text));
  }
  std::vector<std::string> split_moves(std::string_view text) const {
    return interpreter_->split_moves(text);
  }
  std::optional<Diagram> diagram(const State& state) const {
    return interpreter_->diagram(state.record);
  }
  std::shared_ptr<void> lock_notation() const { return interpreter_->lock(); }

 private:
  struct Value {
    double number = 0;
    std::int64_t is_there = 0;
  };

  void call(const char* name, Method method, const State& state, void* out,
            const std::int64_t* move = nullptr) const {
    void* unused[2];
    if (method(&unused[0], &unused[1], out, state.record.begin(), move) != 0) [[unlikely]] {
      fail(name, state, nullptr);
    }
  }

  /// A null `cause` stands for that of the call which has just failed.
  [[noreturn, gnu::cold, gnu::noinline]] void fail(const char* method, const State& state,
                                                   const char* cause = "") const {
    throw Fault{interpreter_,
                method,
                cause ? cause : take_cause(),
                {state.record.begin(), state.record.end()}};
  }

  /// The count, and then the items' numbers. They last until the thread's next call.
  const std::int64_t* find_list(const char* name, Method method, const State& state) const {
    constexpr std::size_t kWords = 1 + kMostMoves * kMostMoveNumbers;
    thread_local const std::unique_ptr<std::int64_t[]> room(new std::int64_t[kWords]);
    room[0] = 0;
    call(name, method, state, room.get());
    return room.get();
  }

  const std::int64_t* find_moves(const State& state) const {
    const std::int64_t* const found = find_list("moves", methods_.moves, state);
    if (found[0] == 0) fail("moves", state);
    return found;
  }

  Move move_at(const State& state, const std::int64_t* found, std::size_t index) const {
    Move move;
    if (!move.pack({found + 1 + index * move_numbers_, move_numbers_})) {
      fail("moves", state,
           "gave a move that does not fit 16 bytes. In a move of over two numbers, each takes a "
           "byte for every 7 bits, its sign among them");
    }
    return move;
  }

  void find_player(State& state) const {
    std::int64_t player;
    call("to_move", methods_.to_move, state, &player);
    if (!set_mover(state, player)) fail("to_move", state);
  }

  std::uint64_t find_key(const State& state) const {
    std::uint64_t hash = random_at(0, turn_of(state));
    if (methods_.key) {
      call("key", methods_.key, state, &hash);
    } else {
      for (const std::uint64_t word : state.record) {
        __extension__ const auto product =
            static_cast<unsigned __int128>(hash ^ word) * kGoldenRatio;
        hash = static_cast<std::uint64_t>(product ^ product >> 64);
      }
    }
    return hash;
  }

  State state_of(const std::vector<std::int64_t>& words) const {
    State state;
    std::ranges::copy(words, state.record.make(words.size()));
    find_player(state);
    return state;
  }

  Methods methods_;
  Method features_ = nullptr;  // until a model needs it
  std::size_t move_numbers_;
  std::shared_ptr<const Interpreter> interpreter_;
};

static_assert(Game<CompiledGame> && Notation<CompiledGame> && HasRepetition<CompiledGame>);
static_assert(HasCountMoves<CompiledGame> && HasRandomMove<CompiledGame> &&
              MayBeBlind<CompiledGame>);
static_assert(IsSelective<CompiledGame> && HasSplitMoves<CompiledGame> && HasDiagram<CompiledGame>);
static_assert(HasNotationLock<CompiledGame> && HasChance<CompiledGame>);

}  // namespace

std::unique_ptr<Position> start(Rules rules) {
  return start_position(CompiledGame(std::move(rules)));
}

}  // namespace bestmove::compiled
