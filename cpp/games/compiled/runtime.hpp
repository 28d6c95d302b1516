// What a compiled game's machine code may call. Each thread has its own memory and its own fault.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace bestmove::compiled {

/// The functions' addresses, by the names that the machine code knows them by.
///
///   allocate(bytes)       Memory from the arena, or null if one call has taken 256 MB.
///   on_reset(free, data)  Has the next reset call `free(data)`.
///   reset()               Empties the arena. `moves` and `play` start with this.
///   fail(cause)           Says why the method is about to return an error.
///   stack_is_deep()       Whether recursion must stop.
std::map<std::string, std::uintptr_t> runtime_symbols();

/// Why this thread's last call failed. Empty if it raised, as the interpreter would have too.
std::string take_cause();

}  // namespace bestmove::compiled
