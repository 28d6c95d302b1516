// A record's scores are whole numbers, on a scale on which they are logits times a constant.
#pragma once

#include <algorithm>
#include <cmath>

#include "game/user_game.hpp"
#include "knowledge/model.hpp"

namespace bestmove {

template <class G>
concept Learns = HasNetwork<G> || IsUserGame<G>;

/// What stands for a logit of 1.
template <Learns G>
constexpr Score logit_scale() {
  if constexpr (IsUserGame<G>) {
    return UserGame::kLogitScale;
  } else {
    return G::Features::scale;
  }
}

template <Learns G>
Score recorded_score(const G& game, const StateOf<G>& state, Score score) {
  constexpr Score kCertain = G::recipe.certain;
  if constexpr (IsUserGame<G>) {
    const double scaled = game.network->logit_of(game.value(state, score)) * logit_scale<G>();
    return std::llround(std::clamp<double>(scaled, -kCertain, kCertain));
  } else {
    return std::clamp(score, -kCertain, kCertain);
  }
}

}  // namespace bestmove
