#pragma once

#include <string>
#include <string_view>

#include "core/scenario/input.hpp"

// What editors, word processors and web pages do to a text.
namespace acklab::scenario {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Refuses a text that is too large, or is not text.
void check_is_text(const SourceText& source);
// That, and a line that is not UTF-8: for Lua and SQL, which would take any bytes for letters.
void check_is_utf8(const SourceText& source);

// With no byte-order mark, and "\n" at the ends of its lines.
std::string with_plain_lines(std::string_view text);
// With an ordinary space for each no-break one.
std::string with_plain_spaces(std::string_view text);

// Counted from 1.
std::string_view line_of(std::string_view text, std::uint32_t number);
// The message and, if the text has a character that passes for another or for none, which it is.
std::string with_lookalike_named(std::string message, std::string_view text);

}  // namespace acklab::scenario
