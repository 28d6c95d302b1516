// Reads a game that is written in PGN's form, whatever its moves look like.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/notation.hpp"
#include "game/tokens.hpp"

namespace bestmove {

/// The results that PGN knows, such as "1-0" and "*".
bool is_pgn_result(std::string_view word);

class Movetext {
 public:
  explicit Movetext(std::string_view text);

  /// The value of the tag with this name, which is in lower case. An empty one counts as none.
  std::optional<std::string> tag(const std::string& name) const;

  /// Refuses a Variant tag that is none of these, which are in lower case.
  void require_variant(std::initializer_list<std::string_view> names) const;

  /// `add` gets each word of the main line, without its number and its signs, and adds its moves.
  /// Words end at spaces and at `separators`.
  Record read(std::string_view separators,
              const std::function<void(std::string_view word, Record&)>& add,
              bool (*is_result)(std::string_view) = is_pgn_result) const;

 private:
  void read_tag(const Token& tag);

  /// The text with a space for each other token, and with typeset dashes, dots and spaces plain.
  std::string line_;
  /// The comments, whole variations and quoted moves, each with its place in `line_`.
  std::vector<std::pair<std::size_t, Token>> asides_;
  std::map<std::string, std::string> tags_;
};

/// The tags above the moves, by their names in lower case.
std::map<std::string, std::string> leading_tags(std::string_view text);

/// Whether `text` starts as GGF and SGF do.
bool has_properties(std::string_view text);

/// Throws the error for SGF, which no game reads, if that is what `text` is.
void refuse_sgf(std::string_view text);

/// Throws the error for a record of a game that is not played here.
[[noreturn]] void refuse_variant(std::string_view name);

/// "12." and "12...Nf6" lose their numbers.
std::string_view without_number(std::string_view word);

}  // namespace bestmove
