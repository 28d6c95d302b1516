// It lies among the games, so that it is compiled for each instruction set.
#include "knowledge/user_network.hpp"

#include <atomic>
#include <bit>

#include "common/error.hpp"
#include "knowledge/network.hpp"

namespace bestmove {
namespace {

struct Sight {
  const Encoding& encoding;
  Numbers numbers;
  int mover;
};

/// Finds what a move has changed by comparing two records.
class RecordFollower {
 public:
  void follow(const Sight& sight, int mover, auto lose, auto gain) {
    const Encoding& encoding = sight.encoding;
    const std::int64_t* const record = sight.numbers.data();
    if (record_.size() != encoding.words) [[unlikely]] {
      start(sight);
      gain(mover);
    }
    std::uint32_t* touched = touched_.data();
    for (std::size_t word = 0; word < encoding.words; ++word) {
      std::uint64_t changes = (record[word] ^ record_[word]) & encoding.watched[word];
      if (!changes) continue;
      record_[word] = record[word];
      do {
        const auto [mask, number] =
            encoding.owners[encoding.owner_of[64 * word + std::countr_zero(changes)]];
        changes &= ~mask;
        const Encoding::Site& site = encoding.sites[number];
        const std::uint32_t symbol = site.symbol_in(record);
        const std::uint32_t before = std::exchange(symbols_[number], symbol);
        if (symbol == before) continue;
        if (before) lose(site.first + before);
        if (symbol) gain(site.first + symbol);
        for (const auto [pattern, stride] : site.parts) {
          indices_[pattern].now += (symbol - before) * stride;
          *touched++ = pattern;
        }
      } while (changes);
    }
    for (const std::uint32_t pattern : std::span(touched_.data(), touched)) {
      auto& [now, summed, first] = indices_[pattern];
      if (now == summed) continue;
      if (summed) lose(first + summed);
      if (now) gain(first + now);
      summed = now;
    }
  }

 private:
  struct Index {
    std::uint32_t now, summed, first;
  };

  /// From empty sites, and a record that differs in every bit.
  [[gnu::noinline]] void start(const Sight& sight) {
    for (const std::int64_t word : sight.numbers) record_.push_back(~word);
    symbols_.resize(sight.encoding.sites.size());
    for (const Encoding::Pattern& pattern : sight.encoding.patterns) {
      indices_.push_back({0, 0, pattern.first});
      touched_.resize(touched_.size() + pattern.sites.size());
    }
  }

  std::vector<std::int64_t> record_;
  std::vector<std::uint32_t> symbols_;
  std::vector<Index> indices_;
  std::vector<std::uint32_t> touched_;  // room for each pattern, once for each of its sites
};

struct FeatureList {
  /// Numbers past the last input go round again.
  static void for_each(const Sight& sight, auto visit) {
    visit(sight.mover);
    const std::uint64_t room = sight.encoding.inputs - Encoding::kMovers;
    for (const std::uint64_t number : sight.numbers) {
      visit(Encoding::kMovers + (number < room ? number : number % room));
    }
  }
};

template <class Source, std::size_t Hidden>
struct UserFeatures : Source {
  using State = Sight;
  static constexpr std::size_t inputs = kInputsOfTheModel;
  static constexpr std::size_t hidden = Hidden;
  static constexpr int views = 1;
  static constexpr std::size_t buckets = 2;
  static constexpr Score scale = 1 << 14;

  static std::size_t bucket(const Sight& sight) { return sight.mover; }
};

template <Features F>
class NetworkOf final : public UserNetwork {
 public:
  NetworkOf(Encoding given, std::span<const std::int8_t> weights) : UserNetwork(std::move(given)) {
    // The same weights may come with another encoding, so no two networks share an accumulator.
    static std::atomic<std::uint64_t> made;
    NetworkShape shape = NetworkShape::of<F>();
    shape.inputs = encoding.inputs;
    if (!weights.empty()) network_.use(std::make_shared<Weights>(shape, weights, ++made));
  }

  void list_features(Numbers numbers, int mover,
                     std::vector<std::uint32_t>& features) const override {
    for_each_feature<F>({encoding, numbers, mover}, mover, [&](std::size_t feature) {
      features.push_back(static_cast<std::uint32_t>(feature));
    });
  }

 private:
  double logit(Numbers numbers, int mover) const override {
    return static_cast<double>(network_.evaluate({encoding, numbers, mover}, mover)) / F::scale;
  }

  Network<F> network_;
};

template <std::size_t Hidden>
std::shared_ptr<const UserNetwork> network_of_size(Encoding encoding, std::size_t hidden,
                                                   std::span<const std::int8_t> weights) {
  if (hidden == Hidden) {
    using Listed = NetworkOf<UserFeatures<FeatureList, Hidden>>;
    using Followed = NetworkOf<UserFeatures<RecordFollower, Hidden>>;
    if (encoding.is_listed) return std::make_shared<Listed>(std::move(encoding), weights);
    return std::make_shared<Followed>(std::move(encoding), weights);
  }
  if constexpr (Hidden < 256) {
    return network_of_size<2 * Hidden>(std::move(encoding), hidden, weights);
  }
  throw Error("damaged_data", "A network has 32, 64, 128 or 256 hidden units.", "model");
}

}  // namespace

std::shared_ptr<const UserNetwork> UserNetwork::make(Encoding encoding, std::size_t hidden,
                                                     std::span<const std::int8_t> weights) {
  encoding.connect();
  return network_of_size<32>(std::move(encoding), hidden, weights);
}

}  // namespace bestmove
