#include "core/messaging/script/script_api.hpp"

#include <array>

#include <lua.hpp>

#include "core/messaging/script/confined_library.hpp"

namespace acklab::messaging {
namespace {

constexpr std::size_t most_printed_bytes = 2000;

ScriptContext& context_of(lua_State* lua) {
  return static_cast<ScriptContext&>(meter_of(lua));
}

ScriptTask& task_of(lua_State* lua) {
  if (context_of(lua).task == nullptr) breach(lua, "script.error.outside");
  return *context_of(lua).task;
}

void push_cell(lua_State* lua, const store::Cell& cell) {
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
    lua_pushinteger(lua, *integer);
  } else if (const auto* text = std::get_if<std::string>(&cell)) {
    lua_pushlstring(lua, text->data(), text->size());
  } else if (const auto* real = std::get_if<lua_Number>(&cell)) {
    lua_pushnumber(lua, *real);
  } else {
    lua_pushnil(lua);
  }
}

void push_rows(lua_State* lua, const store::Answer& answer) {
  lua_createtable(lua, static_cast<int>(answer.rows.size()), 0);
  lua_Integer position = 0;
  for (const std::vector<store::Cell>& row : answer.rows) {
    lua_createtable(lua, 0, static_cast<int>(row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      push_cell(lua, row[column]);
      lua_setfield(lua, -2, answer.columns[column].c_str());
    }
    lua_rawseti(lua, -2, ++position);
  }
}

int raise_failure(lua_State* lua, const char* reason) {
  task_of(lua).failure = reason;
  lua_pushstring(lua, reason);
  return lua_error(lua);
}

int return_reply(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
  const ScriptReply& reply = *context_of(lua).reply;
  if (!reply.failure.empty()) return raise_failure(lua, reply.failure.c_str());
  if (!reply.error.empty()) return luaL_error(lua, "%s", reply.error.c_str());
  switch (task_of(lua).request) {
    case Request::exec:
      lua_pushinteger(lua, reply.answer.changed);
      return 1;
    case Request::value:
      lua_pushnil(lua);
      if (!reply.answer.rows.empty()) push_cell(lua, reply.answer.rows.front().front());
      return 1;
    case Request::query:
      push_rows(lua, reply.answer);
      return 1;
    case Request::charge:
    case Request::ack:
      lua_pushboolean(lua, reply.flag ? 1 : 0);
      return 1;
    default:
      return 0;
  }
}

void check_is_message_in_hand(lua_State* lua) {
  const ScriptMessage& message = task_of(lua).message;
  const auto has = [lua](const char* field, lua_Integer value) {
    const bool is_equal =
        lua_getfield(lua, 1, field) == LUA_TNUMBER && lua_tointeger(lua, -1) == value;
    lua_pop(lua, 1);
    return is_equal;
  };
  if (!lua_istable(lua, 1) || !has("id", message.id.value) || !has("amount", message.amount))
    breach(lua, "script.error.other_message");
}

template <Request Wanted>
int make_call(lua_State* lua) {
  ScriptTask& task = task_of(lua);
  if constexpr (Wanted <= Request::query) {
    luaL_checktype(lua, 1, LUA_TSTRING);
    for (int index = 2; index <= lua_gettop(lua); ++index)
      luaL_argexpected(lua, lua_type(lua, index) <= LUA_TSTRING, index, "number or string");
  } else if constexpr (Wanted == Request::charge) {
    check_is_message_in_hand(lua);
    luaL_optstring(lua, 2, nullptr);
    lua_settop(lua, 2);
    lua_remove(lua, 1);
  } else {
    if constexpr (Wanted == Request::publish) check_is_message_in_hand(lua);
    lua_settop(lua, 0);
  }
  task.request = Wanted;
  return lua_yieldk(lua, lua_gettop(lua), 0, return_reply);
}

int fail_handler(lua_State* lua) {
  return raise_failure(lua, luaL_optstring(lua, 1, "failed"));
}

int simulated_now(lua_State* lua) {
  lua_pushinteger(lua, context_of(lua).surroundings.now().since_start.micros);
  return 1;
}

int new_uuid(lua_State* lua) {
  lua_pushfstring(lua, "uuid-%I",
                  static_cast<lua_Integer>(context_of(lua).surroundings.unique_number()));
  return 1;
}

int print_values(lua_State* lua) {
  std::string& printed = context_of(lua).printed;
  const int count = lua_gettop(lua);
  spend(lua, count);
  for (int index = 1; index <= count; ++index) {
    const char* text = push_plain_text(lua, index);
    if (printed.size() < most_printed_bytes) printed.append(text) += index < count ? ' ' : '\n';
    lua_pop(lua, 1);
  }
  return 0;
}

constexpr auto database_calls = std::to_array<luaL_Reg>({{"exec", make_call<Request::exec>},
                                                         {"value", make_call<Request::value>},
                                                         {"query", make_call<Request::query>},
                                                         {"begin", make_call<Request::begin>},
                                                         {"commit", make_call<Request::commit>},
                                                         {"rollback", make_call<Request::rollback>},
                                                         {}});
constexpr auto gateway_calls =
    std::to_array<luaL_Reg>({{"charge", make_call<Request::charge>}, {}});
constexpr auto global_calls = std::to_array<luaL_Reg>({{"publish", make_call<Request::publish>},
                                                       {"ack", make_call<Request::ack>},
                                                       {"fail", fail_handler},
                                                       {"now", simulated_now},
                                                       {"uuid", new_uuid},
                                                       {"print", print_values},
                                                       {}});

}  // namespace

void open_script_api(lua_State* lua) {
  lua_pushglobaltable(lua);
  luaL_setfuncs(lua, global_calls.data(), 0);
  lua_newtable(lua);
  luaL_setfuncs(lua, database_calls.data(), 0);
  lua_setfield(lua, -2, "db");
  lua_newtable(lua);
  luaL_setfuncs(lua, gateway_calls.data(), 0);
  lua_setfield(lua, -2, "gateway");
  lua_pop(lua, 1);
}

}  // namespace acklab::messaging
