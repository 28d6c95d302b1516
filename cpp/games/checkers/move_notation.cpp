// Moves such as "11-15" and "10x17x26", and whole games of them.
#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "game/movetext.hpp"
#include "games/checkers/pdn.hpp"

namespace bestmove::checkers {
namespace {

using Path = std::vector<int>;

/// Books often write a jump with a dash, so the separators carry no meaning.
Path read_path(std::string_view text) {
  Path path;
  for (const std::string& piece : split(text, "-xX: !?*")) {
    const auto square = read_int(piece);
    if (!square || *square < 1 || *square > kSquareCount) {
      path.clear();
      break;
    }
    path.push_back(*square);
  }
  if (path.size() < 2) {
    throw illegal_move("a move is written as 11-15 or 10x17x26, with squares from 1 to 32");
  }
  return path;
}

bool same(const Path& written, const Path& full) { return written == full; }

/// Whether `written` is `full` with some of the squares between its ends left out.
bool abridges(const Path& written, const Path& full) {
  if (written.front() != full.front() || written.back() != full.back()) return false;
  auto next = full.begin();
  for (const int square : written) {
    next = std::find(next, full.end(), square);
    if (next++ == full.end()) return false;
  }
  return true;
}

bool begins(const Path& written, const Path& full) {
  return written.size() < full.size() && std::equal(written.begin(), written.end(), full.begin());
}

std::vector<Move> matching(const Moves& legal, const Path& written,
                           bool (*fits)(const Path&, const Path&)) {
  std::vector<Move> found;
  for (const Move move : legal) {
    if (fits(written, path_of(move))) found.push_back(move);
  }
  return found;
}

std::string alternatives(const std::vector<Move>& moves) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(write_move(move));
  return join(names, " or ");
}

std::string why_illegal(const Board& board, const Moves& legal, const Path& written) {
  const std::string from = std::to_string(written.front());
  if (!(board.pieces[board.mover] & only(bit_of(written.front())))) {
    return (board.mover == kBlack ? "Black" : "White") + (" has no piece on square " + from);
  }
  if (const auto longer = matching(legal, written, begins); !longer.empty()) {
    return "a jump must be finished, as " + alternatives(longer);
  }
  if (board.jumpers(board.mover)) return "a capture is compulsory, and this is not one";
  return "the piece on square " + from + " cannot go there";
}

/// Draughts players give a win two points, and none to either side in a double forfeit. A star
/// may mark a move.
bool is_result(std::string_view word) {
  if (word == "*") return false;
  return is_pgn_result(word) || word == "2-0" || word == "0-2" || word == "1-1" || word == "0-0";
}

/// PDN numbers its games, as in [GameType "21,B,8,8,N1,0"].
void require_english(const Movetext& game) {
  constexpr std::pair<int, const char*> kOthers[] = {
      {20, "International"}, {22, "Italian"},   {23, "American pool"}, {24, "Spanish"},
      {25, "Russian"},       {26, "Brazilian"}, {27, "Canadian"},      {28, "Portuguese"},
      {29, "Czech"},         {30, "Turkish"},   {31, "Thai"},          {40, "Frisian"}};
  game.require_variant({"standard", "english", "american", "checkers", "english draughts",
                        "american checkers", "from position"});
  const std::string type = game.tag("gametype").value_or("21");
  const auto number = read_int(trim(std::string_view(type).substr(0, type.find(','))));
  for (const auto& [other, name] : kOthers) {
    if (number == other)
      refuse_variant(std::string(name) + " draughts, GameType " + std::to_string(other));
  }
  if (number != 21) refuse_variant("GameType " + type);
}

bool is_link(char c) { return c == '-' || c == 'x' || c == 'X'; }
bool ends_in_link(std::string_view move) { return !move.empty() && is_link(move.back()); }

void add_word(std::string_view word, Record& record) {
  const std::string_view move = word.substr(0, word.find_last_not_of("!?*.") + 1);
  if (move.empty()) return;
  // Columns of moves are often padded, as in "15- 8".
  auto& moves = record.moves;
  const bool continues = !moves.empty() && (ends_in_link(moves.back()) || is_link(move[0]));
  (continues ? moves.back() : moves.emplace_back()) += move;
  if (word.find('*') != word.npos) record.note("$7");  // the only move
}

}  // namespace

Path path_of(Move move) {
  if (!move.taken) return {square_of(move.from), square_of(move.to)};
  int bit = move.from;
  Path path{square_of(bit)};
  for (int hop = std::popcount(move.taken) - 1; hop >= 0; --hop) {
    bit += 2 * kShifts[move.hops >> 2 * hop & 3];
    path.push_back(square_of(bit));
  }
  return path;
}

Move read_move(const Board& board, std::string_view text) {
  const Path written = read_path(text);
  Moves legal;
  add_moves(board, legal);
  std::vector<Move> found = matching(legal, written, same);
  if (found.empty()) found = matching(legal, written, abridges);
  if (found.empty()) throw illegal_move(why_illegal(board, legal, written));
  if (found.size() > 1) throw ambiguous_move("it could be " + alternatives(found));
  return found.front();
}

std::string write_move(Move move) {
  std::vector<std::string> squares;
  for (const int square : path_of(move)) squares.push_back(std::to_string(square));
  return join(squares, move.taken ? "x" : "-");
}

Record read_pdn(std::string_view text) {
  const Movetext game(text);
  require_english(game);
  return game.read(",;[]\"'", add_word, is_result);
}

}  // namespace bestmove::checkers
