#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace bestmove {

/// A fault in the caller's input. `code` is one of the API's error codes, and `field` is the
/// request field at fault, or empty.
struct Error : std::runtime_error {
  Error(const char* error_code, const std::string& detail, std::string field_name = {})
      : std::runtime_error(detail), code(error_code), field(std::move(field_name)) {}

  const char* code;
  std::string field;
};

inline Error invalid_position(const std::string& detail) {
  return {"invalid_position", detail, "position"};
}

inline Error bad_record(const std::string& detail) { return {"illegal_move", detail, "moves"}; }

/// `reason` continues a sentence such as: Move 3 ("8") is illegal: ...
inline Error illegal_move(const std::string& reason) { return {"illegal_move", reason, "moves"}; }

/// `reason` continues a sentence such as: Move 3 ("Rd1") is ambiguous: ...
inline Error ambiguous_move(const std::string& reason) {
  return {"ambiguous_move", reason, "moves"};
}

}  // namespace bestmove
