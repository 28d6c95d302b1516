// Cuts up text in the form that PGN and PDN share:
//
//   [Event "Club"] 1. 11-15 {a comment} 23-19 (1... 22-18) 2. 8-11 $1 1-0
#pragma once

#include <string>
#include <string_view>

namespace bestmove {

/// A piece of a record. In order, the tokens make up the whole text.
struct Token {
  enum Kind {
    kTag,
    kComment,  // in braces
    kNote,     // to the end of its line, from ";" or from "%" in the first column
    kOpen,     // a variation's brackets
    kClose,
    kQuoted,  // after its number, a move that has spaces or signs in its name: 1. <(0, 1)>
    kMoves,   // all that lies between the others, which only a game can read
  } kind;
  std::string_view text;
  bool is_closed = true;
  std::string_view name = {};  // of a tag
  std::string value = {};      // of a tag or a quoted move, without its escapes
};

/// The token that starts at `at`, which is inside `text`.
Token token_at(std::string_view text, std::size_t at);

std::string_view rest_of_line(std::string_view text);

}  // namespace bestmove
