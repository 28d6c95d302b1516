#include "position/registry.hpp"

#include <utility>

namespace bestmove {
namespace {

std::map<std::string, Description>& registry() {
  static std::map<std::string, Description> games;
  return games;
}

}  // namespace

Registration::Registration(Description description) {
  std::string name = description.name;
  registry().emplace(std::move(name), std::move(description));
}

const std::map<std::string, Description>& built_in_games() { return registry(); }

}  // namespace bestmove
