#pragma once

#include <string>

#include "core/analysis/lake/lake_run.hpp"

// A lake's files on disk, for --dir. Each function throws scenario::BadInput.
namespace acklab::exports {

// Refuses a folder that holds anything but what `save_lake_folder` has written before.
void check_lake_folder(const std::string& path);

// Makes the folder hold the files that the run ends with, and its log under _log.
void save_lake_folder(const std::string& path, const analysis::LakeRun& run);

}  // namespace acklab::exports
