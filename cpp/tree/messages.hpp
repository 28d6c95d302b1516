// The words of errors about trees.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/error.hpp"
#include "tree/tree.hpp"

namespace bestmove::tree {

inline Error invalid_tree(const std::string& detail, const char* field = "tree") {
  return {"invalid_tree", detail, field};
}

inline Error too_large(const std::string& detail, const char* field) {
  return {"too_large", detail, field};
}

/// Such as: 1,000,000
std::string with_commas(std::uint64_t count);

/// Such as: the node "B" at [0, 1]
std::string describe_node(const Path& path, std::optional<std::string_view> name);

}  // namespace bestmove::tree
