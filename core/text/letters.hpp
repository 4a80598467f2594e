#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

// UTF-8 text by the letter, where a byte is not one.
namespace acklab::text {

constexpr bool begins_letter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

constexpr std::ptrdiff_t count_letters(std::string_view text) {
  return std::ranges::count_if(text, begins_letter);
}

// The whole letters that fit in that many bytes, and "…" if there were more.
inline std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && !begins_letter(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "…";
}

}  // namespace acklab::text
