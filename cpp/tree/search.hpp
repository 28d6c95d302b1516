// Searches an explicit tree exactly as a textbook does, children from left to right.
#pragma once

#include <variant>

#include "common/counts.hpp"
#include "tree/stored_tree.hpp"
#include "tree/uniform_tree.hpp"

namespace bestmove::tree {

using AnyTree = std::variant<StoredTree, UniformTree>;

enum class Algorithm { kAlphaBeta, kMinimax, kPvs, kMtdf, kSss };
enum class Bound { kExact, kLower, kUpper };

struct Window {
  double alpha = -kInfinity;
  double beta = kInfinity;
};

/// How to search. Minimax has no window, and so ignores the rest.
struct Rules {
  Algorithm algorithm = Algorithm::kAlphaBeta;
  Window window;
  bool fail_hard = false;
  bool prune_on_equal = true;
};

/// What to report besides the value.
struct Wanted {
  bool pruned = false;
  bool moves = false;
  std::size_t events = 0;  // the trace stops after so many
};

enum class Step { kEnter, kLeaf, kUpdate, kCut, kReturn, kRecall };

/// A node's place: its distance from the root, and its index among its siblings.
struct Place {
  std::uint32_t ply = 0;
  std::uint32_t index = 0;
};

struct Event {
  Step step;
  Place place;
  Player player;
  std::optional<std::string> name;
  Window window;
  double value;  // kMissing on entry
};

struct RootMove {
  std::uint32_t index;
  double value;
  std::optional<std::string> name;
};

struct Result {
  double value = 0;
  Bound bound = Bound::kExact;
  /// The leftmost best line. With a bound, only the move that reaches the window, if one does.
  Path line;
  std::optional<std::string> best_move_name;
  Survey survey;  // of the tree down to the depth limit
  Counts counts;
  Milliseconds time{};
  std::vector<Path> pruned;
  std::vector<RootMove> moves;
  std::vector<Event> trace;
};

/// Throws OutOfBudget at a limit, and Error if the tree does not suit the request.
Result search(const AnyTree& tree, std::optional<std::size_t> depth, const Rules& rules,
              const Wanted& wanted, const Limits& limits);

}  // namespace bestmove::tree
