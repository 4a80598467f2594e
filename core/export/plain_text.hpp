#pragma once

#include <string>
#include <string_view>

namespace acklab::exports {

// Whatever bytes a title or a file's name has, as one line: each control character becomes a space,
// and what is not UTF-8 becomes U+FFFD.
std::u32string letters_of(std::string_view text);
std::string utf8_of(std::u32string_view letters);

}  // namespace acklab::exports
