#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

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

// phrase(), whatever the language in use. English stands in for an entry that is not translated.
std::string_view phrase_in(Language language, std::string_view key);

// The keys that a language's own catalogue has, in order: those of one file, or of all.
std::vector<std::string_view> keys_in(Language language, std::string_view file = {});

}  // namespace acklab::text
