#pragma once

#include <span>

#include "core/scenario/input.hpp"

namespace acklab::exports {

// Saves a scenario, and copies the files that it names beside it if they are not there or have been
// edited. Throws CannotSave, before it writes anything, if another file has one of their names.
void save_scenario(const std::string& path, std::string_view text,
                   std::span<const scenario::Attachment> attachments);

}  // namespace acklab::exports
