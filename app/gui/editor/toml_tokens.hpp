#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace acklab::gui {

struct TomlToken {
  enum class Kind : std::uint8_t { key, value, header, comment, punctuation };

  Kind kind{};
  std::size_t begin = 0;
  std::size_t end = 0;
};

// In order, and covering all but the blanks. It takes any text, since one that is being typed is
// seldom valid.
std::vector<TomlToken> tokens_of(std::string_view text);

}  // namespace acklab::gui
