#pragma once

struct lua_State;

// Lua's own `next` follows hashes of addresses, and its `sort` takes pivots from the clock.
namespace acklab::messaging {

int sorted_next(lua_State* lua);
int sorted_pairs(lua_State* lua);
int stable_sort(lua_State* lua);

}  // namespace acklab::messaging
