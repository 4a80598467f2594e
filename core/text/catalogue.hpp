#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/base.h>

// Everything a person reads comes from assets/text/LANGUAGE/*.toml. The key "cli.run.help" is
// `help` under `[run]` in cli.toml. Entries are fmt patterns with named fields: "{count} lost".
namespace acklab::text {

using fmt::arg;

// The entry as written; the view is null-terminated and lives as long as the program.
// A missing key is a programming error and throws std::logic_error.
std::string_view phrase(std::string_view key);

bool has_phrase(std::string_view key);
std::vector<std::string_view> all_keys();

std::string fill(std::string_view key, fmt::format_args fields);

// say("report.lost", arg("count", 3)). By value: fmt does not see the name of a const field.
template <typename... Fields>
std::string say(std::string_view key, Fields... fields) {
  return fill(key, fmt::make_format_args(fields...));
}

}  // namespace acklab::text
