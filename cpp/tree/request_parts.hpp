// Finds the tree inside a request, so that the small rest can go to an ordinary JSON decoder.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace bestmove::tree {

/// The start and the end of some bytes.
using Extent = std::pair<std::size_t, std::size_t>;

/// Where the top-level field "tree" or "leaves" has a list, an object, or a string of more than
/// `long_text` bytes: the first such field, and whether it is "leaves". Only brackets and quotes
/// are matched, so any depth is safe, and nothing is checked: the readers of both parts do that.
std::optional<std::pair<Extent, bool>> find_tree(std::string_view request, std::size_t long_text);

}  // namespace bestmove::tree
