// Reads trees from JSON. Any bytes are safe: bad ones throw Error.
#pragma once

#include <string_view>
#include <vector>

#include "tree/stored_tree.hpp"

namespace bestmove::tree {

/// A number, a list of nodes or a node object, ready to search. `first` is MAX or MIN.
StoredTree read_tree(std::string_view json, Player first, Ticker& ticker);

/// A flat list of at least one leaf.
std::vector<double> read_leaves(std::string_view json, Ticker& ticker);

}  // namespace bestmove::tree
