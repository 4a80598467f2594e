#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/run.hpp"
#include "core/export/run_file/inputs.hpp"

// A run in a SQLite file: docs/run-files.md. Each function throws scenario::BadInput.
namespace acklab::exports {

// The trace is held in memory, at a few dozen records a message.
inline constexpr std::uint32_t most_messages_saved = 100'000;

inline constexpr std::string_view run_file_ending = ".db";

// Is it a SQLite database, or named as one? Opening it says whether it is a sound run file.
bool is_run_file(const std::string& path);

// Refuses a path that holds anything but a sound run file of a format that this release knows.
void check_may_replace(const std::string& path);

// The run must have kept its trace. Credentials in the inputs are left out.
void save_run_file(const std::string& path, const RunInputs& inputs, const scenario::Lane& lane,
                   const analysis::Run& run);

struct StoredRun {
  std::string path;
  std::int64_t model_revision = 0;
  RunInputs inputs;
  scenario::ScenarioFile file;  // what the inputs load to
  scenario::Lane lane;          // of that file
  analysis::Run run;
  // A table that is not as it was saved. Only `read_run_file` returns one.
  std::optional<std::string> altered_table;

  // Is it still the run that is asked for, with these on top of its inputs?
  bool is_run_of(const scenario::LoadOptions& options,
                 const std::optional<std::string>& lane_name) const;
};

// Simulates nothing, and never writes. The run is safe to fold, draw and explain.
StoredRun open_run_file(const std::string& path);

// Ready to show, if the model has changed since the run was saved.
std::optional<std::string> revision_warning(const StoredRun& stored);

// For a replay, which must read an edited file to say where it differs. Its records can be spelled,
// but the run may make no sense.
StoredRun read_run_file(const std::string& path);

// Refuses a file that was edited, and a run that no simulation could have made.
void check_is_sound(const StoredRun& stored);

}  // namespace acklab::exports
