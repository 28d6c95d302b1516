// Pasted games, in the layout that PGN and PDN share:
//
//   [Event "Club"] 1. 11-15 {a comment} 23-19 (1... 22-18) 2. 8-11 $1 1-0
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bestmove {

/// A piece of a record. In order, the tokens make up the whole text.
struct Token {
  /// A comment is in braces, and a note runs from ";" or "%" to the end of its line. Brackets open
  /// and close a variation. All that lies between the others is moves, which only a game can read.
  enum Kind { kTag, kComment, kNote, kOpen, kClose, kMoves } kind;
  std::string_view text;
  bool is_closed = true;  // if not, a tag or comment takes all the text that is left
  std::string_view name = {}, value = {};  // of a tag, as they are written
};

/// `text` must not be empty.
Token first_token(std::string_view text);

class Movetext {
 public:
  explicit Movetext(std::string_view text);

  /// The text with a space for each tag, comment and variation, and with typeset dashes, dots and
  /// spaces made plain.
  const std::string& main_line() const { return line_; }

  /// The value of the tag with this name, which is in lower case. An empty one counts as none.
  std::optional<std::string> tag(const std::string& name) const;

  /// Refuses a Variant tag that is none of these, which are in lower case.
  void require_variant(std::initializer_list<std::string_view> names) const;

 private:
  void read_tag(const Token& tag);

  std::string line_;
  std::map<std::string, std::string> tags_;
};

/// Throws the error for a record of a game that is not played here.
[[noreturn]] void refuse_variant(std::string_view name);

/// "12.", "12...Nf6" and "Nf6$2" lose their numbers.
std::string_view without_numbers(std::string_view word);

/// The results that PGN knows, such as "1-0" and "*".
bool is_pgn_result(std::string_view word);

/// Removes a result that ends `moves`, and refuses one anywhere else.
void drop_result(std::vector<std::string>& moves, bool (*is_result)(std::string_view));

}  // namespace bestmove
