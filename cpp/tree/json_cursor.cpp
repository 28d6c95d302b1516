#include "tree/json_cursor.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "tree/messages.hpp"
#include "tree/reals.hpp"

namespace bestmove::tree {
namespace {

constexpr std::uint32_t kHighSurrogates = 0xd800, kLowSurrogates = 0xdc00, kPastSurrogates = 0xe000;
constexpr std::uint32_t kLastCodePoint = 0x10ffff;

bool is_surrogate(std::uint32_t code) { return code >= kHighSurrogates && code < kPastSurrogates; }
bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }
int utf8_length(std::uint32_t code) {
  return 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

void append_utf8(std::string& text, std::uint32_t code) {
  constexpr std::uint32_t kLeads[] = {0x00, 0xc0, 0xe0, 0xf0};
  int rest = utf8_length(code) - 1;
  text += static_cast<char>(kLeads[rest] | code >> 6 * rest);
  while (rest-- > 0) text += static_cast<char>(0x80 | (code >> 6 * rest & 0x3f));
}

}  // namespace

bool JsonCursor::accept(std::string_view word) {
  peek();
  if (!std::string_view(at_, end_).starts_with(word)) return false;
  at_ += word.size();
  return true;
}

void JsonCursor::expect_end() {
  peek();
  if (at_ != end_) fail_expecting("nothing more");
}

void JsonCursor::fail_expecting(const char* wanted) const {
  throw Error("malformed_body",
              "The JSON is not valid at " + place() + ": expected " + wanted + ".", field_);
}

double JsonCursor::read_real(const char* past_digits) {
  double value = 0;
  const auto [next, fault] = real_from_chars(at_, end_, value);
  if (*past_digits == '.' && (end_ - past_digits == 1 || !is_digit(past_digits[1]))) {
    fail_expecting("a number with a digit after its point");
  }
  if (fault != std::errc{}) {
    throw invalid_tree("The number at " + place() + " is out of range. Infinity is \"inf\".",
                       field_);
  }
  at_ = next;
  return value + 0.0;  // which turns -0 into 0
}

double JsonCursor::read_long_integer() {
  std::int64_t whole = 0;
  const auto [next, fault] = std::from_chars(at_, end_, whole);
  const auto value = static_cast<double>(whole);
  if (fault != std::errc{} || std::abs(value) >= 0x1p63 || std::int64_t(value) != whole) {
    throw invalid_tree("The integer at " + place() +
                           " is too large to hold exactly. Keep within 2^53, or write \"inf\".",
                       field_);
  }
  at_ = next;
  return value;
}

std::string JsonCursor::read_string(std::size_t room) {
  expect('"', "a string in double quotes");
  std::string text;
  text.reserve(room);
  while (at_ == end_ || *at_ != '"') {
    if (at_ == end_ || static_cast<unsigned char>(*at_) < ' ') fail_expecting("a closing quote");
    *at_ == '\\' ? read_escape(text) : read_character(text);
  }
  ++at_;
  return text;
}

void JsonCursor::read_character(std::string& text) {
  const auto lead = static_cast<unsigned char>(*at_);
  const int length = std::max(1, std::countl_one(lead));
  if (lead >= 0x80) {
    if (length > end_ - at_ || !std::all_of(at_ + 1, at_ + length, is_continuation)) {
      fail_expecting("UTF-8");
    }
    std::uint32_t code = lead & 0x7f >> length;
    for (int i = 1; i < length; ++i) code = code << 6 | (at_[i] & 0x3f);
    const bool valid = length > 1 && utf8_length(code) == length && code <= kLastCodePoint;
    if (!valid || is_surrogate(code)) fail_expecting("UTF-8");
  }
  text.append(at_, length);
  at_ += length;
}

void JsonCursor::read_escape(std::string& text) {
  constexpr std::string_view kWritten = "\"\\/bfnrt", kMeant = "\"\\/\b\f\n\r\t";
  if (const auto found = end_ - at_ > 1 ? kWritten.find(at_[1]) : kWritten.npos;
      found != kWritten.npos) {
    text += kMeant[found];
    at_ += 2;
    return;
  }
  std::uint32_t code = read_code_unit();
  if (is_surrogate(code)) {
    const std::uint32_t low = code < kLowSurrogates ? read_code_unit() : 0;
    if (low < kLowSurrogates || low >= kPastSurrogates) fail_expecting("a whole surrogate pair");
    code = 0x10000 + ((code - kHighSurrogates) << 10) + (low - kLowSurrogates);
  }
  append_utf8(text, code);
}

std::uint32_t JsonCursor::read_code_unit() {
  constexpr int kLength = 6;
  std::uint32_t code = 0;
  if (end_ - at_ < kLength || at_[0] != '\\' || at_[1] != 'u' ||
      std::from_chars(at_ + 2, at_ + kLength, code, 16).ptr != at_ + kLength) {
    fail_expecting("an escape such as \\n or \\u00e9");
  }
  at_ += kLength;
  return code;
}

std::string JsonCursor::place() const {
  const std::string_view before(start_, at_);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto column =
      1 + std::ssize(line) - std::count_if(line.begin(), line.end(), is_continuation);
  return "line " + std::to_string(1 + std::count(before.begin(), before.end(), '\n')) +
         ", column " + std::to_string(column) + " of \"" + field_ + "\"";
}

}  // namespace bestmove::tree
