#include "core/text/numbers.hpp"

#include <fmt/format.h>

#include "core/text/catalogue.hpp"

namespace acklab::text {

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number).substr(number < 0 ? 1 : 0);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, phrase("numbers.thousands_mark"));
  }
  return number < 0 ? "−" + digits : digits;
}

std::string decimal(double number, int places) {
  return with_decimal_mark(fmt::format("{:.{}f}", number, places));
}

std::string with_decimal_mark(std::string digits) {
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.replace(point, 1, phrase("numbers.decimal_mark"));
  }
  return digits;
}

}  // namespace acklab::text
