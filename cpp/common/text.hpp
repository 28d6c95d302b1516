// Small helpers for reading and writing notations.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bestmove {

inline constexpr std::string_view kSpaces = " \t\r\n\v\f";

constexpr bool among(std::string_view set, char c) { return set.find(c) != set.npos; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The non-empty pieces of `text` between any of the `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators = kSpaces);
std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ");
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// `text` in double quotes, for a message: shortened if long, with control characters as "?".
std::string quote(std::string_view text);

/// The value of `text`, if all of it is a decimal integer that fits.
std::optional<int> read_int(std::string_view text);

}  // namespace bestmove
