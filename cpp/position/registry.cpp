#include "position/registry.hpp"

#include <cmath>
#include <utility>

#include "game/score.hpp"

namespace bestmove {
namespace {

std::map<std::string, Description>& registry() {
  static std::map<std::string, Description> games;
  return games;
}

}  // namespace

std::optional<int> Conventions::plies_to_mate(double value) const {
  if (mate == 0 || std::abs(value) < mate - distance(kSlowestWin)) return std::nullopt;
  return static_cast<int>(mate - std::abs(value));
}

Registration::Registration(Description description) {
  std::string name = description.name;
  registry().emplace(std::move(name), std::move(description));
}

const std::map<std::string, Description>& built_in_games() { return registry(); }

}  // namespace bestmove
