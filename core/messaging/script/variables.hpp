#pragma once

#include <string>
#include <vector>

#include "core/messaging/script/script_log.hpp"

struct lua_State;

namespace acklab::messaging {

// The locals of a coroutine that is not running, if there is one, and then what the state keeps
// between deliveries. It runs none of the script, and raises no error.
std::vector<ScriptVariable> variables_of(lua_State* main, lua_State* coroutine);

// As a script would write it, cut short if it is long.
std::string quoted_text(std::string_view text);

}  // namespace acklab::messaging
