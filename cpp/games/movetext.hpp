// Pasted games, in the layout that PGN and PDN share:
//
//   [Event "Club"] 1. 11-15 {a comment} 23-19 (1... 22-18) 2. 8-11 $1 1-0
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bestmove {

/// `text` with a space for each tag, comment and variation, and with typeset dashes, dots and
/// spaces made plain. A FEN tag is refused unless `is_start` accepts its value, since the moves
/// would be played from the wrong position.
std::string main_line(std::string_view text, bool (*is_start)(std::string_view fen));

/// "12.", "12...Nf6" and "Nf6$2" lose their numbers.
std::string_view without_numbers(std::string_view word);

/// Removes a result that ends `moves`, and refuses one anywhere else.
void drop_result(std::vector<std::string>& moves);

}  // namespace bestmove
