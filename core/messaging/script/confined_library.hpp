#pragma once

struct lua_State;

namespace acklab::messaging {

// Gives a metered state the parts of Lua's library that are deterministic and reach nothing. What
// could take long in one instruction is charged for. Must be called from a protected function.
void open_confined_library(lua_State* lua);

// Pushes a value as `tostring` has it, with no address.
const char* push_plain_text(lua_State* lua, int index);

}  // namespace acklab::messaging
