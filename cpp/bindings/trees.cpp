// Trees are made by one call and searched by another. Each takes the request's Allowance.
#include <pybind11/stl.h>

#include <array>

#include "bindings/bindings.hpp"
#include "tree/json_cursor.hpp"
#include "tree/json_reader.hpp"
#include "tree/messages.hpp"
#include "tree/request_parts.hpp"
#include "tree/search.hpp"

namespace bestmove::tree {
namespace {

using namespace bindings;
using namespace py::literals;
using Levels = std::vector<std::uint32_t>;

/// Below this many bytes or nodes, releasing and retaking the GIL costs more than the work.
constexpr std::uint64_t kBrief = 2048;

// In the order of the enumerations.
constexpr std::array kAlgorithms{"alphabeta", "minimax", "pvs", "mtdf", "sss"};
constexpr std::array kBounds{"exact", "lower", "upper"};
constexpr std::array kPlayers{"", "max", "min", "chance"};
constexpr std::array kSteps{"enter", "leaf", "update", "cut", "return", "recall"};

template <class Enum>
Enum from_word(const auto& words, std::string_view word) {
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) throw py::value_error("unknown word: " + std::string(word));
  return static_cast<Enum>(found - words.begin());
}

const char* to_word(const auto& words, auto value) { return words[static_cast<int>(value)]; }

std::optional<double> if_given(double number) {
  return std::isnan(number) ? std::nullopt : std::optional(number);
}

std::string_view text_of(const py::buffer_info& bytes) {
  return {static_cast<const char*>(bytes.ptr), static_cast<std::size_t>(bytes.size)};
}

auto without_gil_if_long(std::uint64_t size, auto&& work) {
  std::optional<GilReleased> released;
  if (size >= kBrief) released.emplace();
  return work();
}

/// Lends its bytes to Python, which saves copying them under the GIL.
struct Text {
  std::string utf8;
};

Text unquote(const py::buffer& json) {
  const auto bytes = json.request();
  const GilReleased released;
  return {JsonCursor(text_of(bytes), "tree").read_string(bytes.size)};
}

/// The nodes and the time that one request may use, over all its phases.
class Allowance {
 public:
  Allowance(std::optional<std::uint64_t> nodes, std::optional<double> time_ms, py::object cancelled)
      : cancelled_(std::move(cancelled)), ticker_(make_limits(nodes, time_ms, cancelled_)) {
    nodes_ = nodes.value_or(Limits::kAnyNodes);
  }

  Limits limits() const {
    Limits limits = ticker_.limits();
    limits.nodes = nodes_;
    return limits;
  }

  /// Calls `work(ticker)`, and turns a reached limit into the API's error.
  auto spend(std::uint64_t size, auto&& work) {
    try {
      return without_gil_if_long(size, [&] { return work(ticker_); });
    } catch (const OutOfBudget& stop) {
      const bool of_nodes = stop.cause == OutOfBudget::kNodes;
      const std::string limit =
          of_nodes ? "limit of " + with_commas(nodes_) + " nodes" : "time limit";
      throw Error("limit_reached",
                  "The search reached its " + limit +
                      " before it found the value. Raise the limit, or search a smaller tree.",
                  of_nodes ? "nodes" : "time_ms");
    }
  }

  void tick() {
    spend(0, [](Ticker& ticker) { ticker.tick(); });
  }

 private:
  py::object cancelled_;
  Ticker ticker_;
  std::uint64_t nodes_;
};

/// Wraps the variant, which pybind11 would otherwise try to convert to a Python value.
struct TreeHandle {
  AnyTree tree;

  std::uint64_t size() const {
    return std::visit([](const auto& held) { return held.survey().nodes; }, tree);
  }
  std::optional<Levels> levels() const {
    return std::visit([](const auto& held) { return held.levels(); }, tree);
  }
};

TreeHandle tree_from_json(const py::buffer& json, std::string_view first, Allowance& allowance) {
  const auto bytes = json.request();
  return allowance.spend(bytes.size, [&](Ticker& ticker) {
    return TreeHandle{read_tree(text_of(bytes), from_word<Player>(kPlayers, first), ticker)};
  });
}

TreeHandle tree_from_leaves(const py::buffer& json, const py::function& fit_levels,
                            std::string_view first, Allowance& allowance) {
  const auto bytes = json.request();
  auto leaves = allowance.spend(
      bytes.size, [&](Ticker& ticker) { return read_leaves(text_of(bytes), ticker); });
  const auto levels = fit_levels(leaves.size()).cast<Levels>();
  return allowance.spend(leaves.size(), [&](Ticker& ticker) {
    const auto player = from_word<Player>(kPlayers, first);
    return TreeHandle{UniformTree(levels, player, std::move(leaves), ticker)};
  });
}

TreeHandle random_tree(const Levels& levels, std::int64_t least, std::int64_t greatest,
                       std::uint64_t seed, std::string_view order, std::string_view first,
                       Allowance& allowance) {
  UniformTree tree(levels, from_word<Player>(kPlayers, first), {seed, least, greatest});
  if (order != "random") {
    allowance.spend(tree.survey().nodes, [&](Ticker& ticker) {
      tree.sort(order == "best" ? Order::kBestFirst : Order::kWorstFirst, ticker);
    });
  }
  return {std::move(tree)};
}

template <Tree T>
void list_subtree(const T& tree, typename T::Node node, std::size_t ply, py::list& nodes) {
  nodes.append(py::make_tuple(ply, tree.name(node), to_word(kPlayers, tree.player(node)),
                              if_given(tree.value(node)), if_given(tree.probability(node))));
  for_each_child(tree, node, [&](auto child, auto) { list_subtree(tree, child, ply + 1, nodes); });
}

py::list list_nodes(const TreeHandle& handle) {
  py::list nodes;
  std::visit([&](const auto& tree) { list_subtree(tree, tree.root(), 0, nodes); }, handle.tree);
  return nodes;
}

py::dict to_python(const Result& result, Allowance& allowance) {
  py::list pruned, moves, trace;
  for (const Path& path : result.pruned) {
    allowance.tick();
    pruned.append(path);
  }
  for (const RootMove& move : result.moves) {
    moves.append(py::make_tuple(move.index, move.value, move.name));
  }
  for (const Event& event : result.trace) {
    trace.append(py::make_tuple(to_word(kSteps, event.step), event.place.ply, event.place.index,
                                to_word(kPlayers, event.player), event.name, event.window.alpha,
                                event.window.beta, event.value));
  }
  const Counts& counts = result.counts;
  const py::dict stats("nodes"_a = counts.nodes, "cutoffs"_a = counts.cutoffs,
                       "table_hits"_a = counts.table_hits, "depth"_a = result.survey.height,
                       "time_ms"_a = result.time.count());
  return py::dict("value"_a = result.value, "bound"_a = to_word(kBounds, result.bound),
                  "pv"_a = result.line, "best_move_name"_a = result.best_move_name,
                  "leaves"_a = result.survey.leaves, "evaluated"_a = counts.leaves,
                  "stats"_a = stats, "pruned"_a = pruned, "moves"_a = moves, "steps"_a = trace);
}

py::dict search_tree(const TreeHandle& handle, Allowance& allowance, std::string_view algorithm,
                     std::pair<double, double> window, bool fail_hard, bool prune_on_equal,
                     std::optional<std::size_t> depth, bool pruned, bool moves,
                     std::size_t events) {
  const Rules rules{from_word<Algorithm>(kAlgorithms, algorithm),
                    {window.first, window.second},
                    fail_hard,
                    prune_on_equal};
  const Result result = allowance.spend(handle.size(), [&](Ticker&) {
    return search(handle.tree, depth, rules, {pruned, moves, events}, allowance.limits());
  });
  return to_python(result, allowance);
}

void bind(py::module_ module) {
  py::class_<Allowance>(module, "Allowance", py::module_local())
      .def(py::init<std::optional<std::uint64_t>, std::optional<double>, py::object>())
      .def("tick", &Allowance::tick);
  py::class_<TreeHandle>(module, "Tree", py::module_local())
      .def_property_readonly("size", &TreeHandle::size)
      .def("levels", &TreeHandle::levels)
      .def("nodes", &list_nodes);
  module.def("find_tree", [](const py::buffer& request, std::size_t long_text) {
    const auto bytes = request.request();
    return without_gil_if_long(bytes.size, [&] { return find_tree(text_of(bytes), long_text); });
  });
  py::class_<Text>(module, "Text", py::module_local(), py::buffer_protocol())
      .def_buffer([](const Text& text) {
        return py::buffer_info(reinterpret_cast<const std::uint8_t*>(text.utf8.data()),
                               std::ssize(text.utf8));
      });
  module.def("unquote", &unquote);
  module.def("from_json", &tree_from_json);
  module.def("from_leaves", &tree_from_leaves);
  module.def("generate", &random_tree);
  module.def("search", &search_tree, "tree"_a, "allowance"_a, py::kw_only(), "algorithm"_a,
             "window"_a, "fail_hard"_a, "prune_on_equal"_a, "depth"_a, "pruned"_a, "moves"_a,
             "events"_a);
}

}  // namespace
}  // namespace bestmove::tree

void bestmove::bindings::bind_trees(py::module_ module) { tree::bind(module); }
