#include "tree/messages.hpp"

#include "common/text.hpp"

namespace bestmove::tree {

std::string with_commas(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string describe_node(const Path& path, std::optional<std::string_view> name) {
  constexpr std::size_t kLongestPath = 30;
  const std::string called = name ? ' ' + quote(*name) : std::string();
  if (path.empty()) return "the root" + called;
  std::vector<std::string> steps;
  for (const std::uint32_t index : path) {
    if (steps.size() == kLongestPath) {
      steps.emplace_back("...");
      break;
    }
    steps.push_back(std::to_string(index));
  }
  return "the node" + called + " at [" + join(steps) + "]";
}

}  // namespace bestmove::tree
