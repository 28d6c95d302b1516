// Fuzzes the readers of JSON: each input is tried as a request, as a list of leaves and as a tree.
#include <cstdint>
#include <string_view>

#include "checks/checks.hpp"
#include "tree/json_reader.hpp"
#include "tree/request_parts.hpp"

namespace bestmove::checks {
namespace {

/// What `read` returns, unless it refuses its input.
auto accepted(auto&& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    require(*error.what() != '\0', "a refusal gives its cause");
    return std::nullopt;
  }
}

void fuzz(std::string_view json) {
  if (const auto part = tree::find_tree(json, 16)) {
    const auto [start, end] = part->first;
    require(start < end && end <= json.size(), "a request's tree lies inside it");
    json = json.substr(start, end - start);
  }
  tree::Ticker ticker;
  const auto leaves = accepted([&] { return tree::read_leaves(json, ticker); });
  const auto read = accepted([&] { return tree::read_tree(json, tree::Player::kMax, ticker); });
  if (leaves) {
    require(read && read->survey().leaves == leaves->size(), "a list of leaves is also a tree");
  }
  if (!read) return;
  // The search may still refuse a tree: one with chance and infinite leaves, or too few estimates.
  accepted([&] { return tree::search(*read, 1, {}, {}, {}); });
  if (accepted([&] { return tree::search(*read, {}, {}, {}, {}); })) check_tree(*read);
}

}  // namespace
}  // namespace bestmove::checks

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bestmove::checks::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
