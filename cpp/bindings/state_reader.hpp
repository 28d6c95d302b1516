// Makes a record of an interpreted game's state: a word for each of some paths into it.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "bindings/bindings.hpp"

namespace bestmove::bindings {

/// bestmove.games.model.places explains the paths. All of it needs the GIL.
class StateReader {
 public:
  /// The word for None, and for a path that leads nowhere.
  static constexpr std::int64_t kAbsent = std::numeric_limits<std::int64_t>::min();

  explicit StateReader(const py::iterable& paths);

  std::vector<std::int64_t> read(py::handle state) const;

 private:
  struct Node {
    py::object step;
    py::ssize_t index = -1;  // if the step is a number
    py::ssize_t word = -1;   // if a path ends here
    std::vector<Node> children;
  };

  static void read_object(const Node& node, py::handle object, std::int64_t* record);
  static void read_bits(const Node& node, std::uint64_t bits, std::int64_t* record);
  static void read_array(const Node& node, const Py_buffer& array, int axis, const char* at,
                         std::int64_t* record);

  Node root_;
  std::size_t words_ = 0;
};

}  // namespace bestmove::bindings
