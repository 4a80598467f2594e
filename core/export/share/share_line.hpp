#pragma once

#include <string>
#include <string_view>

#include "core/export/run_file/inputs.hpp"

// A scenario, with the files that it names and the settings on top of it, as one line for a chat.
namespace acklab::exports {

// Credentials and the names of folders are left out. Throws BadInput if the scenario does not load,
// is too large, or names a file outside its own folder.
std::string share_line(const RunInputs& inputs);

// Whether a line begins anywhere in the text, be it sound or not.
bool has_share_line(std::string_view text);
// The same for a command's FILE, where a file of that very name comes first.
bool is_share_argument(const std::string& argument);

// The first sound line in the text. What it gives loads, and reads no file of this machine: its
// folder is scenario::no_folder. Throws BadInput with the cause.
RunInputs open_share_line(std::string_view text);

}  // namespace acklab::exports
