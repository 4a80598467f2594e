#pragma once

#include <string>

#include "app/cli/commands.hpp"

// The --out of a search or a sweep.
namespace acklab::cli {

// Call it before the work, so that a refusal comes at once.
void check_may_write_scenario(const std::string& path, const std::string& input_path);
// `lane` is the one that the plan breaks, or empty.
void save_found_scenario(const std::string& path, const std::string& text,
                         const scenario::Lane& lane, const Console& console);

}  // namespace acklab::cli
