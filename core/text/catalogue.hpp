#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/base.h>

// Everything a person reads comes from assets/text/LANGUAGE/*.toml. The key "cli.run.help" is
// `help` under `[run]` in cli.toml. Entries are fmt patterns with named fields: "{count} lost".
namespace acklab::text {

// Unlike fmt's own, it owns a temporary, so it may be kept in a variable.
template <typename Value>
struct NamedValue {
  const char* name;
  Value value;
};

template <typename Value>
NamedValue<Value> arg(const char* name, Value&& value) {
  return {name, std::forward<Value>(value)};
}

// The entry as written; the view is null-terminated and lives as long as the program.
// A missing key is a programming error and throws std::logic_error.
std::string_view phrase(std::string_view key);

bool has_phrase(std::string_view key);
std::vector<std::string_view> all_keys();

std::string fill(std::string_view key, fmt::format_args fields);

// say("report.lost", arg("count", 3))
template <typename... Values>
std::string say(std::string_view key, const NamedValue<Values>&... fields) {
  // By value: fmt does not see the name of a const argument.
  const auto fill_with = [key](auto... named) {
    return fill(key, fmt::make_format_args(named...));
  };
  return fill_with(fmt::arg(fields.name, fields.value)...);
}

}  // namespace acklab::text
