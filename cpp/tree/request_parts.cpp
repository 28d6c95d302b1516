#include "tree/request_parts.hpp"

#include <algorithm>
#include <cstdint>

namespace bestmove::tree {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool opens(char c) { return c == '[' || c == '{'; }
bool closes(char c) { return c == ']' || c == '}'; }

/// The end of the string whose opening quote is at `at`.
std::size_t past_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size(); ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return kNowhere;
}

/// Steps over whole blocks that hold no string and cannot bring `depth` to 0. The compiler
/// vectorises the count, so a big tree passes at the speed of memory.
std::size_t skim(std::string_view text, std::size_t at, std::size_t& depth) {
  constexpr std::size_t kBlock = 32;
  for (; at + kBlock <= text.size(); at += kBlock) {
    std::uint8_t opened = 0, closed = 0, quotes = 0;
    for (std::size_t i = 0; i < kBlock; ++i) {
      opened += opens(text[at + i]);
      closed += closes(text[at + i]);
      quotes += text[at + i] == '"';
    }
    if (quotes > 0 || closed >= depth) break;
    depth = depth + opened - closed;
  }
  return at;
}

/// The end of the list or object that opens at `at`.
std::size_t past_container(std::string_view text, std::size_t at) {
  constexpr std::size_t kStretch = 32;
  std::size_t depth = 0;
  while (at < text.size()) {
    at = skim(text, at, depth);
    for (const std::size_t stop = std::min(text.size(), at + kStretch); at < stop;) {
      const char c = text[at];
      at = c == '"' ? past_string(text, at) : at + 1;
      depth = depth + opens(c) - closes(c);
      if (depth == 0) return at;
    }
  }
  return kNowhere;
}

}  // namespace

std::optional<std::pair<Extent, bool>> find_tree(std::string_view request, std::size_t long_text) {
  std::size_t at = request.find_first_of("[{\"");
  if (at == kNowhere || request[at] != '{') return std::nullopt;
  std::string_view key;
  for (++at; at < request.size();) {
    const std::size_t start = at;
    const bool is_string = request[at] == '"';
    if (!is_string && !opens(request[at])) {
      ++at;
      continue;
    }
    at = is_string ? past_string(request, at) : past_container(request, at);
    if (at == kNowhere) break;
    if (is_string && at - start <= long_text) {
      key = request.substr(start, at - start);
    } else if (key == "\"tree\"" || key == "\"leaves\"") {
      return {{{start, at}, key == "\"leaves\""}};
    }
  }
  return std::nullopt;
}

}  // namespace bestmove::tree
