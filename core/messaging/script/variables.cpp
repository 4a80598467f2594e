#include "core/messaging/script/variables.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <lua.hpp>

#include "core/text/letters.hpp"

namespace acklab::messaging {
namespace {

constexpr std::size_t most_entries_shown = 12;
constexpr std::size_t most_entries_read = 200;
constexpr std::size_t most_variables = 40;
constexpr std::size_t longest_text_shown = 60;
constexpr int deepest_table_shown = 2;
constexpr int most_frames_shown = 4;
constexpr int slots_needed = 64;

std::string value_text(lua_State* lua, int index, int depth = 0);

struct ShownEntry {
  int key_type = 0;
  lua_Number position = 0;
  std::string key;
  std::string value;
};

// Of the key and the value on top of the stack.
ShownEntry entry_on(lua_State* lua, int depth) {
  const int type = lua_type(lua, -2);
  const std::string key = value_text(lua, -2, deepest_table_shown);
  const bool is_name = type == LUA_TSTRING && key.size() > 2 &&
                       key.find_first_not_of("\"_abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  return {type, type == LUA_TNUMBER ? lua_tonumber(lua, -2) : 0,
          is_name ? key.substr(1, key.size() - 2) : "[" + key + "]", value_text(lua, -1, depth)};
}

std::string table_text(lua_State* lua, int table, int depth) {
  std::vector<ShownEntry> entries;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (depth == deepest_table_shown || entries.size() == most_entries_read) {
      lua_pop(lua, 2);
      return "{…}";
    }
    entries.push_back(entry_on(lua, depth + 1));
  }
  std::ranges::sort(entries, {}, [](const ShownEntry& entry) {
    return std::tie(entry.key_type, entry.position, entry.key, entry.value);
  });
  std::string text;
  for (std::size_t index = 0; index < std::min(entries.size(), most_entries_shown); ++index) {
    const ShownEntry& entry = entries[index];
    const bool is_in_list = entry.key == fmt::format("[{}]", index + 1) && entry.value != "true";
    text += (index > 0 ? ", " : "") + (is_in_list ? "" : entry.key + " = ") + entry.value;
  }
  return "{" + text + (entries.size() > most_entries_shown ? ", …}" : "}");
}

std::string value_text(lua_State* lua, int index, int depth) {
  switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
      return lua_isinteger(lua, index) != 0 ? std::to_string(lua_tointeger(lua, index))
                                            : fmt::format("{:.14g}", lua_tonumber(lua, index));
    case LUA_TSTRING:
      return quoted_text(lua_tostring(lua, index));
    case LUA_TTABLE:
      return table_text(lua, lua_absindex(lua, index), depth);
    default:
      return luaL_typename(lua, index);
  }
}

class VariableList {
 public:
  void add_locals(lua_State* coroutine) {
    lua_Debug frame{};
    std::vector<lua_Debug> frames;
    for (int level = 0; level <= most_frames_shown && lua_getstack(coroutine, level, &frame) != 0;
         ++level) {
      frames.insert(frames.begin(), frame);
    }
    for (const lua_Debug& each : frames) {
      for (int index = 1; const char* name = lua_getlocal(coroutine, &each, index); ++index) {
        // Lua's own have names such as "(for state)".
        if (*name != '(') add(coroutine, name, false);
        lua_pop(coroutine, 1);
      }
    }
  }

  // The globals, and the file's locals that their functions use.
  void add_memory(lua_State* lua) {
    constexpr auto given =
        std::to_array<std::string_view>({"db", "gateway", "math", "string", "table"});
    const auto locals = std::ssize(all_);
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      if (lua_type(lua, -2) != LUA_TSTRING) continue;
      const std::string_view name = lua_tostring(lua, -2);
      if (std::ranges::count(given, name) == 0) add(lua, name, true);
      add_upvalues(lua, most_frames_shown);
    }
    lua_pop(lua, 1);
    std::ranges::sort(all_.begin() + locals, all_.end(), {}, &ScriptVariable::name);
  }

  std::vector<ScriptVariable> take() && { return std::move(all_); }

 private:
  // The value is on top of the stack.
  void add(lua_State* lua, std::string_view name, bool outlasts_delivery) {
    if (lua_isfunction(lua, -1) || all_.size() == most_variables) return;
    all_.push_back({std::string(name), value_text(lua, -1), outlasts_delivery});
  }

  void add_upvalues(lua_State* lua, int depth) {
    if (depth == 0 || !lua_isfunction(lua, -1) || lua_iscfunction(lua, -1) != 0) return;
    for (int index = 1; const char* name = lua_getupvalue(lua, -1, index); ++index) {
      if (std::string_view(name) != "_ENV" && seen_.insert(lua_upvalueid(lua, -2, index)).second) {
        add(lua, name, true);
        add_upvalues(lua, depth - 1);
      }
      lua_pop(lua, 1);
    }
  }

  std::vector<ScriptVariable> all_;
  std::set<const void*> seen_;
};

}  // namespace

std::string quoted_text(std::string_view text) {
  std::string shown = text::shortened(text, longest_text_shown);
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return "\"" + shown + "\"";
}

std::vector<ScriptVariable> variables_of(lua_State* main, lua_State* coroutine) {
  VariableList list;
  if (coroutine != nullptr && lua_checkstack(coroutine, slots_needed) != 0)
    list.add_locals(coroutine);
  if (lua_checkstack(main, slots_needed) != 0) list.add_memory(main);
  return std::move(list).take();
}

}  // namespace acklab::messaging
