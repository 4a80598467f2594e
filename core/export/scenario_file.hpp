#pragma once

#include <span>

#include "core/scenario/input.hpp"

namespace acklab::exports {

// The name of a file that a scenario reads may be a stranger's. Saving writes under it, so it must
// lead neither out of the folder nor into a hidden one, where other programs keep what they run.
bool is_harmless_name(const std::string& name);

// Saves a scenario, and copies the files that it names beside it if they are not there or have been
// edited. Throws CannotSave, before it writes anything, if another file has one of their names,
// or an edited one cannot go there.
void save_scenario(const std::string& path, std::string_view text,
                   std::span<const scenario::Attachment> attachments);

}  // namespace acklab::exports
