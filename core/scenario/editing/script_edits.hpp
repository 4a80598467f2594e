#pragma once

#include <string>
#include <string_view>

#include "core/scenario/load.hpp"

// Changes to the scripts that a scenario keeps beside its text. They throw BadInput.
namespace acklab::scenario {

// The group's handler in Lua: its script, or one that does what its built-in handler does. The
// handlers that keep a row for each key have no such twin, and get that of `append`.
std::string script_for(const Scenario& scenario, GroupId group);
bool has_twin_in_lua(HandlerKind handler);

// Gives that lane's group this code: in its script's file, or in a new one if it had none.
SourceText with_script(SourceText source, std::string_view lane, GroupId group,
                       const std::string& code);

bool keeps_the_same_files(const SourceText& one, const SourceText& other);

}  // namespace acklab::scenario
