#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace acklab::scenario {

enum class LuaToken : std::uint8_t { blank, comment, keyword, name, number, string, mark };

struct LuaPiece {
  LuaToken kind{};
  std::string_view text;
};

// Any text, cut into pieces that add up to it. Nothing is checked.
std::vector<LuaPiece> lua_pieces(std::string_view code);

}  // namespace acklab::scenario
