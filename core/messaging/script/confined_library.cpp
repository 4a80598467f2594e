#include "core/messaging/script/confined_library.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include <lua.hpp>

#include "core/messaging/script/meter.hpp"
#include "core/messaging/script/ordering.hpp"

namespace acklab::messaging {
namespace {

constexpr std::int64_t steps_per_instruction = 16;
constexpr std::int64_t past_any_budget = (script_limits::instructions + 1) * steps_per_instruction;

// A wrapper has Lua's own function as its upvalue, and hands it the frame.
int call_original(lua_State* lua) {
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void spend_steps(lua_State* lua, std::int64_t steps) {
  spend(lua, std::max<std::int64_t>(steps, 0) / steps_per_instruction);
}

std::string_view text_argument(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

bool has_address(lua_State* lua, int index) {
  return lua_type(lua, index) > LUA_TSTRING;
}

int plain_tostring(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_plain_text(lua, 1);
  return 1;
}

int finish_pcall(lua_State* lua, int status, lua_KContext /*context*/) {
  if (status == LUA_ERRMEM) return breach(lua, memory_breach(meter_of(lua)));
  if (meter_of(lua).breach != nullptr) return lua_error(lua);
  luaL_checkstack(lua, 1, nullptr);
  lua_pushboolean(lua, status == LUA_OK || status == LUA_YIELD ? 1 : 0);
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

int confined_pcall(lua_State* lua) {
  // Each error that is caught takes a walk down the whole stack.
  constexpr int deepest_pcall = 200;
  lua_Debug frame{};
  if (lua_getstack(lua, deepest_pcall, &frame) != 0) breach(lua, "script.error.depth");
  luaL_checkany(lua, 1);
  return finish_pcall(lua, lua_pcallk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, 0, finish_pcall),
                      0);
}

// For work that grows with the length of a text, or with the values returned.
int charged_by_size(lua_State* lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) spend_steps(lua, std::ssize(text_argument(lua, 1)));
  const int results = call_original(lua);
  if (results > script_limits::values) breach(lua, "script.error.values");
  return results;
}

int charged_by_length(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  spend_steps(lua, luaL_len(lua, 1));
  return call_original(lua);
}

int charged_concat(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const auto last = static_cast<lua_Unsigned>(luaL_optinteger(lua, 4, luaL_len(lua, 1)));
  const auto count =
      static_cast<std::int64_t>(last - static_cast<lua_Unsigned>(luaL_optinteger(lua, 3, 1)));
  spend(lua, std::max<std::int64_t>(count, 0));
  return call_original(lua);
}

// Nothing has to move at the end of a list.
int charged_insert(lua_State* lua) {
  return lua_gettop(lua) > 2 ? charged_by_length(lua) : call_original(lua);
}

int charged_remove(lua_State* lua) {
  return lua_gettop(lua) > 1 ? charged_by_length(lua) : call_original(lua);
}

int charged_rep(lua_State* lua) {
  spend_steps(lua, luaL_checkinteger(lua, 2));
  return call_original(lua);
}

int plain_format(lua_State* lua) {
  const std::string_view pattern = text_argument(lua, 1);
  for (std::size_t at = pattern.find('%'); at < pattern.size(); at = pattern.find('%', at + 1)) {
    at = pattern.find_first_not_of("-+ #0123456789.", at + 1);
    if (at >= pattern.size()) break;
    if (pattern[at] == 'p') breach(lua, "script.error.address");
  }
  for (int index = 2; index <= lua_gettop(lua); ++index) {
    if (!has_address(lua, index)) continue;
    push_plain_text(lua, index);
    lua_replace(lua, index);
  }
  return charged_by_size(lua);
}

// A match cannot be interrupted, so it pays beforehand for every way in which its repetitions
// could divide the text.
std::int64_t worst_match(std::string_view text, std::string_view pattern, bool is_plain) {
  std::int64_t ways = 1;
  std::int64_t cuts = 0;
  const auto add_cut = [&] {
    ++cuts;
    ways = ways * (std::ssize(text) + cuts) / cuts;
  };
  if (is_plain || !pattern.starts_with('^')) add_cut();
  for (std::size_t at = 0; !is_plain && at < pattern.size() && ways < past_any_budget; ++at) {
    const char mark = pattern[at];
    if (mark == '%' && at + 1 < pattern.size()) {
      const char next = pattern[++at];
      if (next == 'b' || (next >= '1' && next <= '9')) add_cut();
    } else if (mark == '?') {
      ways *= 2;
    } else if (mark == '*' || mark == '+' || mark == '-') {
      add_cut();
    }
  }
  return std::min(ways, past_any_budget) * (std::ssize(pattern) + 1);
}

int charged_match(lua_State* lua) {
  spend_steps(lua, worst_match(text_argument(lua, 1), text_argument(lua, 2), false));
  return call_original(lua);
}

int charged_find(lua_State* lua) {
  spend_steps(
      lua, worst_match(text_argument(lua, 1), text_argument(lua, 2), lua_toboolean(lua, 4) != 0));
  return call_original(lua);
}

int charged_gsub(lua_State* lua) {
  if (lua_type(lua, 3) == LUA_TSTRING)
    spend_steps(lua, std::ssize(text_argument(lua, 1)) * std::ssize(text_argument(lua, 3)));
  return charged_match(lua);
}

// An iterator that has run out searches the rest of its text again at every call.
int next_match(lua_State* lua) {
  lua_settop(lua, 0);
  if (lua_isnil(lua, lua_upvalueindex(1))) return 0;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_call(lua, 0, LUA_MULTRET);
  if (lua_gettop(lua) > 0) return lua_gettop(lua);
  lua_pushnil(lua);
  lua_replace(lua, lua_upvalueindex(1));
  return 0;
}

int charged_gmatch(lua_State* lua) {
  charged_match(lua);
  lua_pushcclosure(lua, next_match, 1);
  return 1;
}

// With no function, Lua's own is kept as it is.
constexpr auto basic_functions = std::to_array<luaL_Reg>({{"assert"},
                                                          {"error"},
                                                          {"ipairs"},
                                                          {"next", sorted_next},
                                                          {"pairs", sorted_pairs},
                                                          {"pcall", confined_pcall},
                                                          {"select"},
                                                          {"tonumber", charged_by_size},
                                                          {"tostring", plain_tostring},
                                                          {"type"}});
constexpr auto string_functions = std::to_array<luaL_Reg>({{"byte", charged_by_size},
                                                           {"char"},
                                                           {"find", charged_find},
                                                           {"format", plain_format},
                                                           {"gmatch", charged_gmatch},
                                                           {"gsub", charged_gsub},
                                                           {"len"},
                                                           {"lower"},
                                                           {"match", charged_match},
                                                           {"rep", charged_rep},
                                                           {"reverse"},
                                                           {"sub"},
                                                           {"upper"}});
constexpr auto table_functions = std::to_array<luaL_Reg>({{"concat", charged_concat},
                                                          {"insert", charged_insert},
                                                          {"pack"},
                                                          {"remove", charged_remove},
                                                          {"sort", stable_sort},
                                                          {"unpack", charged_by_size}});
constexpr auto math_members = std::to_array<luaL_Reg>({{"abs"},
                                                       {"ceil"},
                                                       {"floor"},
                                                       {"fmod"},
                                                       {"huge"},
                                                       {"max"},
                                                       {"maxinteger"},
                                                       {"min"},
                                                       {"mininteger"},
                                                       {"modf"},
                                                       {"sqrt"},
                                                       {"tointeger"},
                                                       {"type"}});

// Pushes a table of these members of one of Lua's libraries.
void push_part_of(lua_State* lua, lua_CFunction open, std::span<const luaL_Reg> members) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  lua_createtable(lua, 0, static_cast<int>(members.size()));
  for (const auto& [name, wrapper] : members) {
    lua_getfield(lua, -2, name);
    if (wrapper != nullptr) lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
  }
  lua_remove(lua, -2);
}

}  // namespace

const char* push_plain_text(lua_State* lua, int index) {
  return has_address(lua, index) ? lua_pushstring(lua, luaL_typename(lua, index))
                                 : luaL_tolstring(lua, index, nullptr);
}

void open_confined_library(lua_State* lua) {
  push_part_of(lua, luaopen_base, basic_functions);
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  push_part_of(lua, luaopen_table, table_functions);
  lua_setglobal(lua, "table");
  push_part_of(lua, luaopen_math, math_members);
  lua_setglobal(lua, "math");
  push_part_of(lua, luaopen_string, string_functions);
  // As methods too: ("a"):rep(3).
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 2);
  lua_setglobal(lua, "string");
}

}  // namespace acklab::messaging
