#include "knowledge/endgame/packed_table.hpp"

#include <algorithm>
#include <numeric>

namespace bestmove::endgame {
namespace {

using Odds = PackedTable::Odds;

constexpr int kShareBits = 15;
constexpr std::uint32_t kWhole = 1 << kShareBits;
/// The coder's state stays at or above this, and grows or shrinks by a 16-bit word at a time.
constexpr std::uint32_t kLeastState = 1 << 16;
/// The furthest back that a predicting code may stand.
constexpr std::uint32_t kLongestLag = 128;

/// The lag that most often gives the right code where `other` does not.
std::uint32_t best_lag(const Codes& codes, std::uint32_t other) {
  std::array<std::uint64_t, kLongestLag + 1> hits{};
  for (std::size_t i = kLongestLag; i < codes.size(); i += 37) {
    if (codes[i] == kUnused || (other && codes[i] == codes[i - other])) continue;
    for (std::uint32_t lag = 1; lag <= kLongestLag; ++lag) hits[lag] += codes[i] == codes[i - lag];
  }
  return static_cast<std::uint32_t>(std::max_element(hits.begin() + 1, hits.end()) - hits.begin());
}

/// Turns the counts of the codes after one pair into shares that add up to kWhole.
std::vector<Odds> odds_from(std::span<const std::uint32_t> counts) {
  const std::uint64_t total = std::reduce(counts.begin(), counts.end(), std::uint64_t{0});
  std::vector<Odds> odds;
  std::uint32_t left = kWhole;
  for (std::uint16_t code = 0; code < counts.size(); ++code) {
    if (counts[code] == 0) continue;
    const auto share = 1 + std::uint64_t{counts[code]} * (kWhole - counts.size()) / total;
    odds.push_back({code, static_cast<std::uint16_t>(share)});
    left -= odds.back().share;
  }
  std::ranges::stable_sort(odds, std::greater{}, &Odds::share);
  if (!odds.empty()) odds.front().share += static_cast<std::uint16_t>(left);
  return odds;
}

class Packer {
 public:
  explicit Packer(Codes codes) : codes_(std::move(codes)) {
    codes_.resize((codes_.size() + kBlockSize - 1) / kBlockSize * kBlockSize, kUnused);
    for (const Code code : codes_) edge_ = code == kUnused ? edge_ : std::max(edge_, code + 1u);
    odds_.resize((edge_ + 1) * (edge_ + 1));
    const Codes given = codes_;
    fill_and_count(given, false);
    fill_and_count(given, true);
  }

  Bytes contents(std::uint32_t material, std::optional<Longest> longest) const {
    std::vector<std::uint16_t> pairs, words;
    std::vector<Odds> all_odds;
    for (std::size_t pair = 0; pair < odds_.size(); ++pair) {
      if (!odds_[pair].empty()) pairs.push_back(static_cast<std::uint16_t>(pair));
      all_odds.insert(all_odds.end(), odds_[pair].begin(), odds_[pair].end());
    }
    std::vector<std::uint32_t> starts;
    for (std::size_t first = 0; first < codes_.size(); first += kBlockSize) {
      starts.push_back(static_cast<std::uint32_t>(words.size()));
      encode_block(first, words);
    }
    std::vector settings{material, lag_, other_lag_, edge_};
    if (longest) {
      settings.push_back(longest->from_zero);
      settings.push_back(longest->after_reset);
    }
    Bytes bytes;
    append(bytes, settings);
    append(bytes, all_odds);
    append(bytes, starts);
    append(bytes, words);
    append(bytes, pairs);
    return bytes;
  }

 private:
  /// Gives each unused index the likeliest code by the odds so far, and works out new odds.
  void fill_and_count(const Codes& given, bool count_unused) {
    std::vector<std::uint32_t> counts(odds_.size() * edge_);
    for (std::size_t i = 0; i < codes_.size(); ++i) {
      const std::uint32_t pair = pair_before(i);
      if (given[i] == kUnused) {
        const Code neighbour = i > 0 ? codes_[i - 1] : kDrawn;
        codes_[i] = odds_[pair].empty() ? neighbour : static_cast<Code>(odds_[pair].front().code);
      }
      counts[pair * edge_ + codes_[i]] += count_unused || given[i] != kUnused;
    }
    for (std::size_t pair = 0; pair < odds_.size(); ++pair) {
      odds_[pair] = odds_from(std::span(counts).subspan(pair * edge_, edge_));
    }
  }

  std::uint32_t pair_before(std::size_t i) const {
    const auto back = [&](std::uint32_t lag) {
      return i % kBlockSize >= lag ? codes_[i - lag] : edge_;
    };
    return back(lag_) * (edge_ + 1) + back(other_lag_);
  }

  /// rANS writes last what is read first.
  void encode_block(std::size_t first, std::vector<std::uint16_t>& words) const {
    const auto start = std::ssize(words);
    std::uint64_t state = kLeastState;
    for (std::size_t i = first + kBlockSize; i-- > first;) {
      std::uint32_t below = 0;
      const Odds* odds = odds_[pair_before(i)].data();
      for (; odds->code != codes_[i]; ++odds) below += odds->share;
      if (state >> (32 - kShareBits) >= odds->share) {
        words.push_back(static_cast<std::uint16_t>(state));
        state >>= 16;
      }
      state = (state / odds->share << kShareBits) + state % odds->share + below;
    }
    words.push_back(static_cast<std::uint16_t>(state));
    words.push_back(static_cast<std::uint16_t>(state >> 16));
    std::reverse(words.begin() + start, words.end());
  }

  Codes codes_;
  const std::uint32_t lag_ = best_lag(codes_, 0), other_lag_ = best_lag(codes_, lag_);
  std::uint32_t edge_ = 1;  // above every code: it stands for those before a block's start
  std::vector<std::vector<Odds>> odds_;  // by pair
};

}  // namespace

Bytes pack(std::uint32_t material, Codes codes, std::optional<Longest> longest) {
  return Packer(std::move(codes)).contents(material, longest);
}

PackedTable::PackedTable(DataFile file) : file_(std::move(file)) {
  const auto settings = file_.read<std::uint32_t>();
  material_ = settings[0], lag_ = settings[1], other_lag_ = settings[2], edge_ = settings[3];
  if (settings.size() > 4)
    longest_ = {static_cast<int>(settings[4]), static_cast<int>(settings[5])};
  odds_ = file_.read<Odds>();
  starts_ = file_.read<std::uint32_t>();
  words_ = file_.read<std::uint16_t>();
  first_odds_.resize((edge_ + 1) * (edge_ + 1));
  std::uint32_t next = 0;
  for (const std::uint16_t pair : file_.read<std::uint16_t>()) {
    first_odds_[pair] = next;
    for (std::uint32_t shared = 0; shared < kWhole;) shared += odds_[next++].share;
  }
}

void PackedTable::unpack(std::uint32_t block, Block& codes) const {
  std::array<std::uint16_t, kLongestLag + kBlockSize> padded;
  std::fill_n(padded.begin(), kLongestLag, edge_);
  const std::uint16_t* word = &words_[starts_[block]] + 2;
  std::uint32_t state = std::uint32_t{word[-2]} << 16 | word[-1];
  for (std::uint32_t i = kLongestLag; i < padded.size(); ++i) {
    const Odds* odds = &odds_[first_odds_[padded[i - lag_] * (edge_ + 1) + padded[i - other_lag_]]];
    std::uint32_t slot = state % kWhole;
    for (; slot >= odds->share; ++odds) slot -= odds->share;
    padded[i] = odds->code;
    state = (state >> kShareBits) * odds->share + slot;
    if (state < kLeastState) state = state << 16 | *word++;
  }
  std::copy(padded.begin() + kLongestLag, padded.end(), codes.begin());
}

}  // namespace bestmove::endgame
