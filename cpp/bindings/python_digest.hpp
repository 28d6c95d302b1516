#pragma once

#include <cstdint>
#include <optional>

#include "bindings/bindings.hpp"

namespace bestmove::bindings {

/// Which of a dataclass's attributes count. Those that it does not declare may be caches.
enum class Attributes { kAll, kDeclared };

/// A 64-bit hash of the contents of plain data, as bestmove.Game.key defines it; none for anything
/// else. Python's own hash would not do: it is the same for -1 and -2, and differs between runs.
std::optional<std::uint64_t> digest(py::handle data, Attributes attributes);

}  // namespace bestmove::bindings
