#include "core/export/plain_text.hpp"

#include <array>
#include <bit>

namespace acklab::exports {
namespace {

constexpr char32_t replacement = 0xFFFD;
// The lowest letter that needs that many bytes after its first.
constexpr std::array<char32_t, 4> lowest{0, 0x80, 0x800, 0x10000};

char32_t take_letter(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  const auto ones = static_cast<unsigned>(std::countl_one(first));
  if (ones == 0) return first;
  if (ones == 1 || ones > lowest.size()) return replacement;
  char32_t letter = first & (0x7FU >> ones);
  for (unsigned more = 1; more < ones; ++more) {
    if (text.empty() || std::countl_one(static_cast<unsigned char>(text.front())) != 1) {
      return replacement;
    }
    letter = (letter << 6U) | (static_cast<unsigned char>(text.front()) & 0x3FU);
    text.remove_prefix(1);
  }
  const bool is_allowed = letter < 0xD800 || (letter > 0xDFFF && letter < 0xFFFE) ||
                          (letter > 0xFFFF && letter < 0x110000);
  return letter >= lowest.at(ones - 1) && is_allowed ? letter : replacement;
}

bool is_control(char32_t letter) {
  return letter < ' ' || (letter >= 0x7F && letter < 0xA0) || letter == 0x2028 || letter == 0x2029;
}

}  // namespace

std::u32string letters_of(std::string_view text) {
  std::u32string letters;
  while (!text.empty()) {
    const char32_t letter = take_letter(text);
    letters.push_back(is_control(letter) ? U' ' : letter);
  }
  return letters;
}

std::string utf8_of(std::u32string_view letters) {
  constexpr std::array<char32_t, 4> first_bits{0, 0xC0, 0xE0, 0xF0};
  std::string text;
  for (const char32_t letter : letters) {
    unsigned more = 3;
    while (letter < lowest.at(more)) --more;
    text.push_back(static_cast<char>(first_bits.at(more) | (letter >> (6 * more))));
    while (more-- > 0) text.push_back(static_cast<char>(0x80U | ((letter >> (6 * more)) & 0x3FU)));
  }
  return text;
}

}  // namespace acklab::exports
