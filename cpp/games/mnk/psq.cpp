#include "games/mnk/psq.hpp"

#include <algorithm>
#include <span>

#include "common/error.hpp"
#include "common/text.hpp"
#include "game/movetext.hpp"
#include "games/grid.hpp"

namespace bestmove::mnk {
namespace {

constexpr std::string_view kPsqHeader = "piskvorky";
constexpr std::string_view kSeparators = ", \t";

std::string describe(Shape shape) {
  return std::to_string(shape.k) + " in a row on " + std::to_string(shape.width) + " by " +
         std::to_string(shape.height);
}

/// Whether the result's line names these rules, as "1,Renju" or "0,Freestyle20" do.
bool names_rules(const std::vector<std::string>& fields, std::string_view rules) {
  return fields.size() == 2 && read_int(fields[0]) && lower_case(fields[1]).starts_with(rules);
}

void require_rules(Shape shape, const std::vector<std::string>& fields) {
  if (names_rules(fields, "renju") || names_rules(fields, "caro")) refuse_variant(fields[1]);
  if (names_rules(fields, shape.overlines ? "standard" : "freestyle")) {
    throw bad_record("The record's rules are " + quote(fields[1]) + ", which need the option " +
                     "overlines to be " + (shape.overlines ? "0." : "1."));
  }
}

/// No other line has two numbers.
bool is_meant_as_move(const std::vector<std::string>& fields) {
  const auto numbers =
      std::ranges::count_if(fields, [](auto& f) { return read_int(f).has_value(); });
  return numbers >= 2;
}

}  // namespace

std::optional<Shape> psq_shape(std::string_view text) {
  text = trim(text);
  if (lower_case(text.substr(0, kPsqHeader.size())) != kPsqHeader) return std::nullopt;
  const std::string_view header = text.substr(0, text.find_first_of("\r\n"));
  const auto fields = split(header.substr(kPsqHeader.size()), " \txX,");
  const auto side = [&](std::size_t i) {
    return i < fields.size() ? read_int(fields[i]).value_or(0) : 0;
  };
  if (std::min(side(0), side(1)) < 5 || std::max(side(0), side(1)) > kMaxSide) {
    throw bad_record("The header " + quote(header) + " must give the board's size, from 5x5 to " +
                     std::to_string(kMaxSide) + "x" + std::to_string(kMaxSide) + ".");
  }
  const bool standard = std::ranges::any_of(split(text, "\r\n"), [](const std::string& line) {
    return names_rules(split(line, kSeparators), "standard");
  });
  return Shape{side(0), side(1), 5, !standard};
}

std::vector<std::string> read_psq(Shape shape, std::string_view text) {
  if (const std::string own = describe(*psq_shape(text)); own != describe(shape)) {
    throw bad_record("The record is a game of " + own + ", not of " + describe(shape) + ".");
  }
  std::vector<std::string> moves;
  std::optional<std::string> first_other;  // the line that ended the moves
  const auto lines = split(trim(text), "\r\n");
  for (const std::string& line : std::span(lines).subspan(1)) {
    const auto fields = split(line, kSeparators);
    if (fields.empty()) continue;
    if (psq_shape(line)) throw bad_record("There are two headers. Give one game at a time.");
    if (!is_meant_as_move(fields)) {
      require_rules(shape, fields);
      if (!first_other) first_other = line;
      continue;
    }
    const int column = read_int(fields[0]).value_or(0), row = read_int(fields[1]).value_or(0);
    if (first_other || fields.size() > 3 || column < 1 || column > shape.width || row < 1 ||
        row > shape.height) {
      throw bad_record("Move " + std::to_string(moves.size() + 1) + " (" +
                       quote(first_other.value_or(line)) +
                       ") must be a column, a row and a time, such as 8,8,0, on the board.");
    }
    moves.push_back(cell_name((row - 1) * shape.width + column - 1, shape.width));
  }
  return moves;
}

}  // namespace bestmove::mnk
