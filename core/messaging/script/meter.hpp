#pragma once

#include <cstddef>
#include <cstdint>

struct lua_State;

// Lua raises an error by a long jump. So a function that it calls holds no object with a
// destructor, and throws nothing.
namespace acklab::messaging {

namespace script_limits {
inline constexpr std::int64_t instructions = 200'000;  // for each delivery
inline constexpr std::int64_t sql_steps = 1'000'000;   // likewise
inline constexpr std::size_t mebibytes = 8;
inline constexpr std::size_t string_bytes = 16'000;
inline constexpr std::int64_t values = 250;  // that one function of the library returns
}  // namespace script_limits

// What a script has used, and the rule that it has broken.
struct Meter {
  std::int64_t instructions_left = 0;
  std::size_t bytes = 0;
  bool is_string_too_long = false;
  const char* breach = nullptr;  // a key of the catalogue
  std::uint32_t breach_line = 0;
};

// A state with no library, whose memory and instructions the meter counts.
lua_State* new_metered_state(Meter& meter);
Meter& meter_of(lua_State* lua);

// The innermost line of the script that is running there, or 0.
std::uint32_t current_line(lua_State* lua);
const char* memory_breach(const Meter& meter);

// These raise an error that `pcall` passes on.
int breach(lua_State* lua, const char* key);
void spend(lua_State* lua, std::int64_t instructions);

}  // namespace acklab::messaging
