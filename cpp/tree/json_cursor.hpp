// The tokens of JSON, read in place.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bestmove::tree {

/// Throws Error: malformed_body where the text is not JSON, and invalid_tree for a number that a
/// double cannot hold. Both name the line and the column.
class JsonCursor {
 public:
  /// `field` is the request field that the text came from.
  JsonCursor(std::string_view text, const char* field)
      : start_(text.data()), at_(start_), end_(start_ + text.size()), field_(field) {}

  /// The first character of the next token, or 0 at the end.
  char peek() {
    while (at_ != end_ && is_space(*at_)) ++at_;
    return at_ == end_ ? '\0' : *at_;
  }

  bool accept(char mark) {
    if (peek() != mark) return false;
    ++at_;
    return true;
  }
  bool accept(std::string_view word);

  /// `wanted` completes "Expected ...".
  void expect(char mark, const char* wanted) {
    if (!accept(mark)) fail_expecting(wanted);
  }
  void expect_end();
  [[noreturn]] void fail_expecting(const char* wanted) const;

  bool at_number() {
    const char next = peek();
    return is_digit(next) || (next == '-' && end_ - at_ > 1 && is_digit(at_[1]));
  }

  /// Needs `at_number`. Short integers, which most leaves are, never leave this function.
  double read_number() {
    const bool negative = *at_ == '-';
    const char* const digits = at_ + negative;
    const char* next = digits;
    std::uint64_t magnitude = 0;
    for (; next != end_ && is_digit(*next); ++next) magnitude = magnitude * 10 + (*next - '0');
    const bool goes_on = next != end_ && (*next == '.' || *next == 'e' || *next == 'E');
    if (*digits == '0' && next - digits > 1) fail_expecting("a number with no leading zero");
    if (goes_on) return read_real(next);
    if (next - digits > kDigitsAlwaysExact) return read_long_integer();
    at_ = next;
    const auto whole = static_cast<std::int64_t>(magnitude);
    return static_cast<double>(negative ? -whole : whole);
  }

  /// The text of a string, as valid UTF-8. Reserving `room` saves a long one from being moved.
  std::string read_string(std::size_t room = 0);

 private:
  static constexpr int kDigitsAlwaysExact = 15;

  static bool is_space(char c) {
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
  }
  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  double read_real(const char* past_digits);
  double read_long_integer();
  void read_character(std::string& text);
  void read_escape(std::string& text);
  std::uint32_t read_code_unit();
  std::string place() const;

  const char* start_;
  const char* at_;
  const char* end_;
  const char* field_;
};

}  // namespace bestmove::tree
