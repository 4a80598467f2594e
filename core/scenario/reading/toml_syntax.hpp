#pragma once

#include <cstddef>
#include <string_view>

#include "core/scenario/input.hpp"

// What the TOML library leaves undone: limits on its work, and errors that say what to do.
namespace acklab::scenario {

// Of the string at the start of the text, with its quotes.
std::size_t toml_string_length(std::string_view text);

// The parser recurses for each part of a dotted key, and searches a list of the tables that dots
// have made. It limits neither.
void check_nesting(const SourceText& source);

// The parser's own words, with the likely fix where this format has a usual one.
[[noreturn]] void refuse_syntax(const SourceText& source, std::uint32_t line_number,
                                std::string_view cause);

}  // namespace acklab::scenario
