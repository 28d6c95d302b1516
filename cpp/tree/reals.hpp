// Reads real numbers, whatever the locale and the standard library.
#pragma once

#include <charconv>

namespace bestmove::tree {

/// As std::from_chars, which libc++ has for doubles only from version 20.
std::from_chars_result real_from_chars(const char* first, const char* last, double& value);

}  // namespace bestmove::tree
