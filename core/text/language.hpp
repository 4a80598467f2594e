#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace acklab::text {

enum class Language : std::uint8_t { english, indonesian };

inline constexpr std::array all_languages{Language::english, Language::indonesian};
inline constexpr auto language_codes = std::to_array<std::string_view>({"en", "id"});

constexpr std::string_view code_of(Language language) {
  return language_codes.at(static_cast<std::size_t>(language));
}

// The language of everything that is said from now on, on every thread. No run depends on it.
void use_language(Language language);
Language language();

}  // namespace acklab::text
