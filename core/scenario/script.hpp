#pragma once

#include <string>
#include <string_view>

namespace acklab::scenario {

// A handler in Lua.
struct Script {
  std::string name;  // of its file, as the scenario spells it; empty if it is written in place
  std::string text;  // with no byte-order mark, and "\n" at the ends of its lines

  std::string label() const { return name.empty() ? "consumer.handler" : name; }
};

// Of a value that is either code or the name of a file with that ending, such as ".sql".
bool names_a_file(std::string_view value, std::string_view ending);

// Of a handler's value: whether it is a script's file, and whether it is that or the code itself.
bool names_a_script(std::string_view value);
bool is_script(std::string_view value);

}  // namespace acklab::scenario
