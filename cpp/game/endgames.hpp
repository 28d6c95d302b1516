// The hook with which a game gets endgame tables: an index for positions with few pieces.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "game/game.hpp"

namespace bestmove {

/// What pieces each side has, in any code of 16 bits: the mover's high, the other side's low.
using Material = std::uint32_t;

constexpr Material material_of(unsigned mover, unsigned other) { return mover << 16 | other; }

/// The same pieces, with the other side to move.
constexpr Material reversed(Material material) { return std::rotl(material, 16); }

/// Where a position's score is kept. Positions that share a place must have the same score.
struct Place {
  Material material;
  std::uint32_t index;
};

/// `G::Endgames` indexes the positions. Turns must alternate, a game is won only by its last
/// move, and a move to another material resets the move counter. Tables pack best where positions
/// with close indices are alike.
template <class G>
concept HasEndgames = HasRepetition<G> && HasMistakeSize<G> &&
                      requires(const StateOf<G> state, Material material, std::uint32_t index) {
                        /// The start of the tables' file names.
                        { G::Endgames::name } -> std::convertible_to<std::string>;
                        /// The most pieces that the index covers.
                        { G::Endgames::most_pieces } -> std::convertible_to<int>;
                        /// Asked at most nodes, so it must be cheap.
                        { G::Endgames::pieces(state) } -> std::same_as<int>;
                        /// None if the state has something that the index leaves out, such as a
                        /// right to castle. A move from a state that has a place ends the game, or
                        /// leads to one that has a place too.
                        { G::Endgames::place(state) } -> std::same_as<std::optional<Place>>;
                        /// Those with this many pieces, one of each pair that is `reversed`. A move
                        /// never leads to a later one.
                        { G::Endgames::materials(int{}) } -> std::same_as<std::vector<Material>>;
                        { G::Endgames::describe(material) } -> std::same_as<std::string>;
                        { G::Endgames::size(material) } -> std::same_as<std::uint32_t>;
                        /// None for an index that is the place of no legal position.
                        {
                          G::Endgames::state_at(material, index)
                        } -> std::same_as<std::optional<StateOf<G>>>;
                      };

}  // namespace bestmove
