#include "knowledge/encoding.hpp"

#include <algorithm>

#include "common/error.hpp"

namespace bestmove {

void Encoding::connect() {
  const auto require = [](bool holds) {
    if (!holds) throw Error("damaged_data", "The model's inputs do not fit its network.", "model");
  };
  require(inputs > kMovers);
  watched.assign(words, 0);
  owner_of.assign(64 * words, 0);
  std::vector<std::size_t> symbol_counts;
  for (const Site& site : sites) {
    std::size_t classes = 1;
    for (const Field& field : site.fields) {
      require(field.bit / 64 < words && field.width > 0 && field.width <= 64 - field.bit % 64);
      require(!(watched[field.bit / 64] & field.mask()) && owners.size() < 0xffff);
      watched[field.bit / 64] |= field.mask();
      std::fill_n(&owner_of[field.bit], field.width, static_cast<std::uint16_t>(owners.size()));
      owners.push_back({field.mask(), static_cast<std::uint32_t>(symbol_counts.size())});
      require((classes *= field.steps.size() + 1) <= site.symbols.size());
    }
    require(classes == site.symbols.size());
    symbol_counts.push_back(std::ranges::max(site.symbols) + 1u);
    require(site.first + symbol_counts.back() <= inputs);
  }
  for (std::uint32_t number = 0; number < patterns.size(); ++number) {
    std::size_t stride = 1;
    for (const std::uint32_t site : patterns[number].sites) {
      require(site < sites.size());
      sites[site].parts.push_back({number, static_cast<std::uint32_t>(stride)});
      require(patterns[number].first + (stride *= symbol_counts[site]) <= inputs);
    }
  }
}

}  // namespace bestmove
