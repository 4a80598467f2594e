#include "core/scenario/action_text.hpp"

#include <fmt/format.h>

#include "core/scenario/durations.hpp"
#include "core/scenario/editing/toml_text.hpp"

namespace acklab::scenario {
namespace {

std::string_view name_of(ActionVerb verb) {
  return action_verbs.at(static_cast<std::size_t>(verb));
}

}  // namespace

std::string to_toml(const PlannedAction& action) {
  std::string key(name_of(action.verb));
  std::string value = action.object.empty() ? "true" : toml_string(action.object);
  if (action.verb == ActionVerb::send && !action.object.empty()) key += ".producer";
  if (action.verb == ActionVerb::add_partitions && parse_integer(action.object)) {
    value = action.object;
  }
  return fmt::format("[[action]]\nat = \"{}\"\n{} = {}\n", spell_duration(action.at.since_start),
                     key, value);
}

std::string describe(const PlannedAction& action) {
  const std::string key =
      fmt::format("editing.action.{}{}", name_of(action.verb), action.object.empty() ? "_any" : "");
  return text::say(key, text::arg("object", action.object),
                   text::arg("time", format_duration(action.at.since_start)));
}

}  // namespace acklab::scenario
