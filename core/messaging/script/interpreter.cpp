#include "core/messaging/script/interpreter.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <lua.hpp>

#include "core/messaging/script/confined_library.hpp"
#include "core/messaging/script/variables.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/sim/site.hpp"
#include "core/text/catalogue.hpp"
#include "core/text/letters.hpp"

namespace acklab::messaging {
namespace {

using Stopped = ScriptStop::Kind;

// A script can read its name in an error, and a run must not depend on that of its file.
constexpr const char* chunk_name = "=script";
constexpr std::string_view place_prefix = "script:";
constexpr std::size_t longest_error = 300;

// Takes a task, and gives it a coroutine that the registry keeps.
lua_State* new_coroutine(lua_State* lua) {
  auto* task = static_cast<ScriptTask*>(lua_touserdata(lua, 1));
  task->coroutine = lua_newthread(lua);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, task);
  return task->coroutine;
}

int prepare_file(lua_State* lua) {
  const auto& code = *static_cast<const std::string*>(lua_touserdata(lua, 2));
  open_confined_library(lua);
  open_script_api(lua);
  lua_State* coroutine = new_coroutine(lua);
  // Text only: Lua does not check bytecode.
  if (luaL_loadbufferx(lua, code.data(), code.size(), chunk_name, "t") != LUA_OK) lua_error(lua);
  lua_xmove(lua, coroutine, 1);
  return 0;
}

int prepare_handler(lua_State* lua) {
  const ScriptMessage& message = static_cast<ScriptTask*>(lua_touserdata(lua, 1))->message;
  lua_State* coroutine = new_coroutine(lua);
  if (lua_getglobal(lua, "handle") != LUA_TFUNCTION) breach(lua, "script.error.no_handle");
  lua_createtable(lua, 0, 4);
  lua_pushinteger(lua, message.id.value);
  lua_setfield(lua, -2, "id");
  lua_pushlstring(lua, message.key.data(), message.key.size());
  lua_setfield(lua, -2, "key");
  lua_pushinteger(lua, message.amount);
  lua_setfield(lua, -2, "amount");
  lua_pushinteger(lua, message.attempt);
  lua_setfield(lua, -2, "attempt");
  lua_xmove(lua, coroutine, 2);
  return 0;
}

int call_protected(lua_State* lua, lua_CFunction function, ScriptTask& task, std::string* code) {
  lua_pushcfunction(lua, function);
  lua_pushlightuserdata(lua, &task);
  lua_pushlightuserdata(lua, code);
  return lua_pcall(lua, 2, 0, 0);
}

store::Cell cell_at(lua_State* lua, int index) {
  std::size_t size = 0;
  switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
      return std::int64_t{lua_toboolean(lua, index)};
    case LUA_TNUMBER:
      if (lua_isinteger(lua, index) != 0) return std::int64_t{lua_tointeger(lua, index)};
      return lua_tonumber(lua, index);
    case LUA_TSTRING: {
      const char* bytes = lua_tolstring(lua, index, &size);
      return std::string(bytes, size);
    }
    default:
      return {};
  }
}

// Takes "script:12: " off the front, and returns that line or 0.
std::uint32_t take_line(std::string& error) {
  std::uint32_t line = 0;
  while (error.starts_with(place_prefix)) {
    const char* const end = std::to_address(error.end());
    const char* after = std::from_chars(&error[place_prefix.size()], end, line).ptr;
    error.erase(
        0, std::min<std::size_t>(static_cast<std::size_t>(after - error.data()) + 2, error.size()));
  }
  return line;
}

// A script chooses these bytes, and they go to terminals and into JSON.
std::string printable(std::string_view raised) {
  std::string text = text::shortened(raised, longest_error);
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
  return text;
}

// What a student who knows Lua reaches for first, as Lua's errors name it.
constexpr auto withheld_names = std::to_array<std::string_view>(
    {"global 'os'", "global 'io'", "global 'require'", "global 'dofile'", "global 'load'",
     "global 'loadfile'", "global 'debug'", "global 'coroutine'", "global 'setmetatable'",
     "global 'getmetatable'", "global 'xpcall'", "global '_G'", "field 'random'",
     "field 'randomseed'"});

// Lua's error, in plainer words where it would puzzle.
std::string explained(std::string error) {
  if (error == "C stack overflow") return text::say("script.error.nesting");
  const bool is_withheld = std::ranges::any_of(withheld_names, [&](std::string_view name) {
    return error.ends_with(fmt::format("a nil value ({})", name));
  });
  return is_withheld ? text::say("script.error.withheld", text::arg("error", error)) : error;
}

}  // namespace

std::string breach_words(std::string_view key) {
  using text::arg;
  return text::say(key, arg("instructions", script_limits::instructions),
                   arg("steps", script_limits::sql_steps), arg("rows", store::most_script_rows),
                   arg("bytes", script_limits::string_bytes),
                   arg("mebibytes", script_limits::mebibytes), arg("values", script_limits::values),
                   arg("calls", sim::most_calls));
}

void Interpreter::Close::operator()(lua_State* lua) const {
  lua_close(lua);
}

Interpreter::Interpreter(ScriptSurroundings surroundings) : lua_(new_metered_state(context_)) {
  context_.surroundings = std::move(surroundings);
}

ScriptStop Interpreter::load(const scenario::Script& script) {
  ScriptTask task{.instructions_left = script_limits::instructions};
  // As Lua's own program does, it passes over a "#!" line.
  std::string code = (script.text.starts_with("#!") ? "--" : "") + script.text;
  const int status = call_protected(lua_.get(), prepare_file, task, &code);
  if (status != LUA_OK) {
    ScriptStop stop = error_on(lua_.get(), status);
    stop.error = scenario::with_lookalike_named(stop.error, scenario::line_of(code, stop.line));
    return stop;
  }
  ScriptStop stop = run(task, 0);
  forget(task);
  if (stop.kind != Stopped::returned) return stop;
  // Not left to the first delivery, which may never come.
  const int found = call_protected(lua_.get(), prepare_handler, task, nullptr);
  if (found != LUA_OK) stop = error_on(lua_.get(), found);
  forget(task);
  return stop;
}

ScriptStop Interpreter::start(ScriptTask& task) {
  task.instructions_left = script_limits::instructions;
  task.failure.reset();
  const int status = call_protected(lua_.get(), prepare_handler, task, nullptr);
  return status == LUA_OK ? run(task, 1) : error_on(lua_.get(), status);
}

ScriptStop Interpreter::resume(ScriptTask& task, const ScriptReply& reply) {
  context_.reply = &reply;
  return run(task, 0);
}

ScriptStop Interpreter::run(ScriptTask& task, int arguments) {
  context_.task = task.message.id ? &task : nullptr;
  context_.instructions_left = task.instructions_left;
  lua_State* coroutine = task.coroutine;
  int yielded = 0;
  const int status = lua_resume(coroutine, lua_.get(), arguments, &yielded);
  task.instructions_left = context_.instructions_left;
  if (status == LUA_OK) return {Stopped::returned};
  if (status == LUA_YIELD) {
    ScriptStop stop{Stopped::call, current_line(coroutine)};
    for (int index = -yielded; index < 0; ++index)
      stop.arguments.push_back(cell_at(coroutine, index));
    lua_pop(coroutine, yielded);
    return stop;
  }
  ScriptStop stop = error_on(coroutine, status);
  // `error` puts a line in front of a failure that was caught and is raised again.
  const bool is_failure = context_.breach == nullptr && task.failure &&
                          lua_type(coroutine, -1) == LUA_TSTRING &&
                          std::string_view(lua_tostring(coroutine, -1)).ends_with(*task.failure);
  if (is_failure) stop.kind = Stopped::failed;
  return stop;
}

ScriptStop Interpreter::error_on(lua_State* thread, int status) const {
  if (context_.breach != nullptr)
    return {Stopped::error, context_.breach_line, {}, breach_words(context_.breach)};
  const std::uint32_t running = current_line(thread);
  if (status == LUA_ERRMEM)
    return {Stopped::error, running, {}, breach_words(memory_breach(context_))};
  const store::Cell raised = cell_at(thread, -1);
  std::string error = std::holds_alternative<std::monostate>(raised) ? luaL_typename(thread, -1)
                                                                     : store::text_of(raised);
  const std::uint32_t named = take_line(error);
  return {Stopped::error, named > 0 ? named : running, {}, explained(printable(error))};
}

void Interpreter::forget(ScriptTask& task) {
  if (std::exchange(task.coroutine, nullptr) == nullptr) return;
  lua_pushnil(lua_.get());
  lua_rawsetp(lua_.get(), LUA_REGISTRYINDEX, &task);
}

std::vector<ScriptVariable> Interpreter::variables(const ScriptTask& task) const {
  return variables_of(lua_.get(), task.coroutine);
}

}  // namespace acklab::messaging
