#include "core/messaging/script/ordering.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

#include <lua.hpp>

#include "core/messaging/script/meter.hpp"

namespace acklab::messaging {
namespace {

// Of two values on the stack.
using IsBefore = bool (*)(lua_State* lua, int a, int b);

std::string_view bytes_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* bytes = lua_tolstring(lua, index, &size);
  return {bytes, size};
}

void check_key(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type != LUA_TBOOLEAN && type != LUA_TNUMBER && type != LUA_TSTRING)
    breach(lua, "script.error.key");
}

bool is_key_before(lua_State* lua, int a, int b) {
  static_assert(LUA_TBOOLEAN < LUA_TNUMBER && LUA_TNUMBER < LUA_TSTRING);
  const int type = lua_type(lua, a);
  if (type != lua_type(lua, b)) return type < lua_type(lua, b);
  if (type == LUA_TBOOLEAN) return lua_toboolean(lua, a) < lua_toboolean(lua, b);
  if (type == LUA_TSTRING) return bytes_at(lua, a) < bytes_at(lua, b);
  return lua_compare(lua, a, b, LUA_OPLT) != 0;
}

// By the function that is the second argument, if there is one.
bool is_item_before(lua_State* lua, int a, int b) {
  if (lua_isnil(lua, 2)) return lua_compare(lua, a, b, LUA_OPLT) != 0;
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, a);
  lua_pushvalue(lua, b);
  lua_call(lua, 2, 1);
  const bool is_before = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return is_before;
}

// Charged by its size alone: how many comparisons it takes depends on the order that it was in.
void merge_sort(lua_State* lua, int list, lua_Integer size, IsBefore is_before) {
  const auto rounds = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(size)));
  spend(lua, std::min<std::int64_t>(size, script_limits::instructions + 1) * rounds);
  lua_createtable(lua, static_cast<int>(size), 0);
  const int merged = lua_gettop(lua);
  for (lua_Integer width = 1; width < size; width *= 2) {
    for (lua_Integer start = 1; start <= size; start += 2 * width) {
      const lua_Integer middle = std::min(start + width, size + 1);
      const lua_Integer end = std::min(middle + width, size + 1);
      lua_Integer left = start;
      lua_Integer right = middle;
      for (lua_Integer to = start; to < end; ++to) {
        lua_rawgeti(lua, list, left);
        lua_rawgeti(lua, list, right);
        const bool takes_right =
            right < end && (left == middle || is_before(lua, merged + 2, merged + 1));
        ++(takes_right ? right : left);
        lua_remove(lua, takes_right ? -2 : -1);
        lua_rawseti(lua, merged, to);
      }
    }
    for (lua_Integer index = 1; index <= size; ++index) {
      lua_rawgeti(lua, merged, index);
      lua_rawseti(lua, list, index);
    }
  }
  lua_pop(lua, 1);
}

// Its upvalues are the table, its keys in order, and how many of them have been given.
int next_of_keys(lua_State* lua) {
  for (lua_Integer given = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++given) {
    lua_pushinteger(lua, given);
    lua_replace(lua, lua_upvalueindex(3));
    if (lua_rawgeti(lua, lua_upvalueindex(2), given) == LUA_TNIL) return 1;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(lua, 2);
  }
}

}  // namespace

int sorted_next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  if (!lua_isnil(lua, 2)) check_key(lua, 2);
  constexpr int best = 3;
  constexpr int key = 4;
  lua_pushnil(lua);
  lua_pushnil(lua);
  std::int64_t size = 0;
  for (; lua_next(lua, 1) != 0; ++size) {
    lua_pop(lua, 1);
    check_key(lua, key);
    if ((lua_isnil(lua, 2) || is_key_before(lua, 2, key)) &&
        (lua_isnil(lua, best) || is_key_before(lua, key, best))) {
      lua_copy(lua, key, best);
    }
  }
  spend(lua, size);
  if (lua_isnil(lua, best)) return 1;
  lua_pushvalue(lua, best);
  lua_rawget(lua, 1);
  return 2;
}

int sorted_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  lua_newtable(lua);
  lua_Integer size = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    check_key(lua, -2);
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, 2, ++size);
  }
  merge_sort(lua, 2, size, is_key_before);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_of_keys, 3);
  return 1;
}

int stable_sort(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  if (!lua_isnil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  merge_sort(lua, 1, luaL_len(lua, 1), is_item_before);
  return 0;
}

}  // namespace acklab::messaging
