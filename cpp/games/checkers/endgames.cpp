#include "games/checkers/endgames.hpp"

#include <algorithm>

namespace bestmove::checkers {
namespace {

/// The pieces of one kind and one side.
struct Group {
  int side;  // kBlack for the mover
  bool kings;

  /// A material holds a byte for each group: how many pieces it has.
  constexpr int shift() const { return (side == kBlack ? 16 : 0) + (kings ? 8 : 0); }
  constexpr int count_in(Material material) const { return material >> shift() & 0xff; }
  /// A group's squares are counted from its own back row, so a man is on one of the first 28.
  constexpr int squares() const { return kings ? kSquareCount : kSquareCount - 4; }
};

constexpr std::array<Group, 4> kGroups{
    {{kBlack, false}, {kWhite, false}, {kBlack, true}, {kWhite, true}}};

/// kChoose[n][k] sets of k squares can be taken from n.
constexpr auto kChoose = [] {
  std::array<std::array<std::uint32_t, Endgames::most_pieces + 1>, kSquareCount + 1> choose{};
  for (int n = 0; n <= kSquareCount; ++n) {
    choose[n][0] = 1;
    for (int k = 1; n > 0 && k <= Endgames::most_pieces; ++k) {
      choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
    }
  }
  return choose;
}();

std::uint32_t placings(Group group, Material material) {
  return kChoose[group.squares()][group.count_in(material)];
}

/// The number of a set of `side`'s pieces, in the combinatorial number system.
std::uint32_t number_of(Squares set, int side) {
  std::uint32_t number = 0;
  for (int k = 1; set; ++k) {
    const int bit = side == kBlack ? std::countr_zero(set) : 63 - std::countl_zero(set);
    number += kChoose[side == kBlack ? square_of(bit) - 1 : kSquareCount - square_of(bit)][k];
    set ^= only(bit);
  }
  return number;
}

Squares set_with_number(std::uint32_t number, int count, int side) {
  Squares set = 0;
  for (int n = kSquareCount - 1; count > 0; --n) {
    if (kChoose[n][count] > number) continue;
    number -= kChoose[n][count--];
    set |= only(bit_of(side == kBlack ? n + 1 : kSquareCount - n));
  }
  return set;
}

}  // namespace

std::optional<Place> Endgames::place(const Board& board) {
  if (pieces(board) > most_pieces) return std::nullopt;
  Place place{0, 0};
  for (const Group group : kGroups) {
    const int side = group.side ^ board.mover;
    const Squares set = group.kings ? board.kings_of(side) : board.men_of(side);
    place.material |= static_cast<Material>(std::popcount(set)) << group.shift();
    place.index = place.index * placings(group, place.material) + number_of(set, side);
  }
  return place;
}

std::optional<Board> Endgames::state_at(Material material, std::uint32_t index) {
  Board board;
  for (std::size_t i = kGroups.size(); i-- > 0;) {
    const Group group = kGroups[i];
    const std::uint32_t base = placings(group, material);
    const Squares set = set_with_number(index % base, group.count_in(material), group.side);
    index /= base;
    if (set & ~board.empty()) return std::nullopt;
    board.pieces[group.side] |= set;
    if (group.kings) board.kings |= set;
  }
  return board;
}

std::vector<Material> Endgames::materials(int pieces) {
  std::vector<Material> all;
  // Crowning leads to a material with fewer men.
  for (int men = 0; men <= pieces; ++men) {
    for (int ours = pieces - 1; ours > 0; --ours) {
      for (int our_men = 0; our_men <= std::min(men, ours); ++our_men) {
        const int their_men = men - our_men, their_kings = pieces - ours - their_men;
        if (their_kings < 0) continue;
        const Material material =
            material_of((ours - our_men) << 8 | our_men, their_kings << 8 | their_men);
        if (std::ranges::count(all, reversed(material)) == 0) all.push_back(material);
      }
    }
  }
  return all;
}

std::string Endgames::describe(Material material) {
  std::array<std::string, 2> sides;
  for (const Group group : kGroups) {
    sides[group.side].insert(0, group.count_in(material), group.kings ? 'K' : 'M');
  }
  return sides[kBlack] + "v" + sides[kWhite];
}

std::uint32_t Endgames::size(Material material) {
  std::uint32_t product = 1;
  for (const Group group : kGroups) product *= placings(group, material);
  return product;
}

}  // namespace bestmove::checkers
