#include "core/messaging/script/meter.hpp"

#include <cstdlib>
#include <new>

#include <lua.hpp>

namespace acklab::messaging {
namespace {

constexpr int instructions_between_looks = 100;
constexpr std::size_t bytes_per_instruction = 64;
constexpr std::size_t string_overhead = 32;

// For a new block, `old_size` is the type of what it will hold.
void* allocate_metered(void* self, void* block, std::size_t old_size, std::size_t size) {
  Meter& meter = *static_cast<Meter*>(self);
  const std::size_t held = block == nullptr ? 0 : old_size;
  if (size == 0) {
    meter.bytes -= held;
    std::free(block);
    return nullptr;
  }
  if (block == nullptr && old_size == LUA_TSTRING) {
    // One instruction can join or compare whole strings. Short ones are shared, and so whether they
    // are allocated depends on the collector.
    if (size > script_limits::string_bytes + string_overhead) {
      meter.is_string_too_long = true;
      return nullptr;
    }
    meter.instructions_left -= static_cast<std::int64_t>(size / (2 * bytes_per_instruction)) * 2;
  }
  if (size > held && meter.bytes + (size - held) > script_limits::mebibytes << 20U) {
    // Lua then collects all its garbage and asks again, which takes long.
    meter.instructions_left -= script_limits::instructions / 20;
    return nullptr;
  }
  void* moved = std::realloc(block, size);
  if (moved != nullptr) meter.bytes = meter.bytes - held + size;
  return moved;
}

}  // namespace

lua_State* new_metered_state(Meter& meter) {
  lua_State* lua = lua_newstate(allocate_metered, &meter);
  if (lua == nullptr) throw std::bad_alloc();
  // Coroutines inherit it.
  lua_sethook(
      lua, [](lua_State* running, lua_Debug*) { spend(running, instructions_between_looks); },
      LUA_MASKCOUNT, instructions_between_looks);
  return lua;
}

Meter& meter_of(lua_State* lua) {
  void* meter = nullptr;
  lua_getallocf(lua, &meter);
  return *static_cast<Meter*>(meter);
}

std::uint32_t current_line(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "l", &frame);
    if (frame.currentline > 0) return static_cast<std::uint32_t>(frame.currentline);
  }
  return 0;
}

const char* memory_breach(const Meter& meter) {
  return meter.is_string_too_long ? "script.error.string" : "script.error.memory";
}

int breach(lua_State* lua, const char* key) {
  Meter& meter = meter_of(lua);
  if (meter.breach == nullptr) {
    meter.breach = key;
    meter.breach_line = current_line(lua);
  }
  lua_pushnil(lua);
  return lua_error(lua);
}

void spend(lua_State* lua, std::int64_t instructions) {
  Meter& meter = meter_of(lua);
  if (instructions > meter.instructions_left) {
    meter.instructions_left = 0;
    breach(lua, "script.error.instructions");
  }
  meter.instructions_left -= instructions;
}

}  // namespace acklab::messaging
