#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Bytes as "acklab1-LENGTH-LETTERS": deflated, then in base 62, which no markup gives a meaning to.
namespace acklab::exports::share {

inline constexpr std::size_t line_format = 1;
// Well within the 128 KiB that Linux allows one argument, even when the line was wrapped.
inline constexpr std::size_t most_letters = 100'000;
inline constexpr std::size_t most_bytes = 1U << 20U;

// Both throw BadInput, in the name of `source`.
std::string seal(std::string_view bytes, const std::string& source);
std::string unseal(std::string_view text, const std::string& source);

bool has_envelope(std::string_view text);

}  // namespace acklab::exports::share
