// How a network sees the states of a user's game. bestmove.games.model.inputs has the same terms.
//
// A state is a record of words. A *field* is some bits of one. A *site*, such as a cell of the
// board, shows a *symbol* that its fields determine. A *pattern* is a few sites near each other.
// There is a feature for the mover, for each site's symbol, and for each pattern's symbols. Symbol
// 0, the empty cell, has none.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace bestmove {

namespace bindings {
class StateReader;
}

struct Encoding {
  struct Field {
    std::uint32_t bit;  // its lowest, in the record
    std::uint32_t width;
    bool is_signed;
    /// Rising. A value's class is the number of these that it reaches.
    std::vector<std::int64_t> steps;

    std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - width) << bit % 64; }

    std::uint32_t class_in(const std::int64_t* record) const {
      const std::uint64_t top = static_cast<std::uint64_t>(record[bit / 64])
                                << (64 - width - bit % 64);
      const std::int64_t value = is_signed ? static_cast<std::int64_t>(top) >> (64 - width)
                                           : static_cast<std::int64_t>(top >> (64 - width));
      std::uint32_t reached = 0;
      for (const std::int64_t step : steps) reached += value >= step;
      return reached;
    }
  };

  /// A site's place in a pattern, whose index is the sum of its symbols times their strides.
  struct Part {
    std::uint32_t pattern;
    std::uint32_t stride;
  };

  struct Site {
    std::vector<Field> fields;
    /// By the fields' classes, as the digits of one number, the last field's lowest.
    std::vector<std::uint8_t> symbols;
    std::uint32_t first;  // its features are this plus the symbol
    std::vector<Part> parts = {};

    std::uint8_t symbol_in(const std::int64_t* record) const {
      std::size_t index = 0;
      for (const Field& field : fields) {
        index = index * (field.steps.size() + 1) + field.class_in(record);
      }
      return symbols[index];
    }
  };

  struct Pattern {
    std::vector<std::uint32_t> sites;
    std::uint32_t first;  // its features are this plus the index
  };

  /// The movers are features 0 and 1.
  static constexpr std::uint32_t kMovers = 2;

  /// Fills in what follows from the sites and the patterns. Throws if they do not fit each other,
  /// `words` and `inputs`.
  void connect();

  std::size_t inputs = 0;
  std::size_t words = 0;
  std::vector<Site> sites;
  std::vector<Pattern> patterns;
  /// In place of a record, the game gives the numbers of its own `features`.
  bool is_listed = false;
  /// Makes a record of an interpreted game's state.
  std::shared_ptr<const bindings::StateReader> reader;

  /// A logit of z stands for a value of `range` × tanh(z / 2).
  double range = 1;
  /// What the game's own estimate adds to the logit, for each of its units.
  double estimate_weight = 0;

  struct Owner {
    std::uint64_t mask;  // of the field
    std::uint32_t site;
  };
  std::vector<std::uint64_t> watched;   // for each word, the bits that are in fields
  std::vector<std::uint16_t> owner_of;  // for each of those bits, a place in `owners`
  std::vector<Owner> owners;
};

}  // namespace bestmove
