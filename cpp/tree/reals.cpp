#include "tree/reals.hpp"

#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace bestmove::tree {

std::from_chars_result real_from_chars(const char* first, const char* last, double& value) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, value);
#else
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string_view rest(first, last);
  const std::string text(rest.substr(0, rest.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  errno = 0;
  const double read = strtod_l(text.c_str(), &end, plain);
  if (end == text.c_str() || text.starts_with('+')) return {first, std::errc::invalid_argument};
  const char* const next = first + (end - text.c_str());
  if (errno == ERANGE && (read == 0 || std::isinf(read))) {
    return {next, std::errc::result_out_of_range};
  }
  value = read;
  return {next, std::errc{}};
#endif
}

}  // namespace bestmove::tree
