#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/gui/window.hpp"
#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/run.hpp"
#include "core/scenario/load.hpp"
#include "core/scenario/settings/value_type.hpp"

// The commands, and what they share. Each throws scenario::BadInput.
namespace acklab::cli {

enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

// Results go to `out`, and everything else to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;

  void warn(std::string_view message) const;
  void error(std::string_view message) const;
};

struct ExportArguments {
  std::string out;
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> theme;
  bool housekeeping = false;
  bool worksheet = false;
};

struct GradeArguments {
  std::vector<std::string> hidden;
  std::optional<std::string> csv;
  std::optional<std::string> counterexamples;
};

struct SearchArguments {
  std::string faults = "1";
  std::optional<std::string> most_runs;
  std::optional<std::string> out;
};

struct SweepArguments {
  std::optional<std::string> seeds;
  std::vector<std::string> variations;
  std::optional<std::string> out;
  bool csv = false;
};

struct Options {
  std::string file;
  std::vector<std::string> paths;
  std::vector<std::string> overrides;
  std::optional<std::string> seed;
  std::vector<std::string> configs;
  std::optional<std::string> save;
  std::optional<std::string> lane;
  std::vector<std::string> lanes;
  std::optional<std::string> junit;
  std::optional<std::string> message;
  std::optional<std::string> date;
  std::optional<std::string> dir;
  std::optional<std::string> jobs;
  std::optional<std::string> lab;
  std::optional<std::string> language;
  std::vector<std::string> courses;
  ExportArguments exported;
  GradeArguments grade;
  SearchArguments search;
  SweepArguments sweep;
  store::Backend store = store::Backend::sqlite;
  bool json = false;
  bool trace = false;
};

struct WindowArguments {
  std::optional<std::string> file;
  std::optional<std::string> screenshot;
  std::optional<std::string> view;
  std::optional<std::string> lane;
  std::optional<std::string> at;
  std::optional<std::string> size;
  std::optional<std::string> theme;
  std::optional<std::string> lesson;
  std::optional<std::string> challenge;
  bool present = false;

  friend bool operator==(const WindowArguments&, const WindowArguments&) = default;
};

struct LaneResult {
  const scenario::Lane* lane = nullptr;
  analysis::Report report;
  // For each consumer group, those of its first anomalies. Empty if none were asked for.
  std::vector<std::vector<analysis::Explanation>> explanations;
};

Exit replay_command(const Options& options, const Console& console);
Exit run_command(const Options& options, const Console& console);
Exit compare_command(const Options& options, const Console& console);
Exit explain_command(const Options& options, const Console& console);
Exit files_command(const Options& options, const Console& console);
Exit course_command(const Options& options, const Console& console);
Exit grade_command(const Options& options, const Console& console);
Exit share_command(const Options& options, const Console& console);
Exit new_command(const Options& options, const Console& console);
Exit list_command(const Options& options, const Console& console);
Exit export_command(const Options& options, const Console& console);
Exit search_command(const Options& options, const Console& console);
Exit show_command(const Options& options, const Console& console);
Exit sweep_command(const Options& options, const Console& console);
Exit test_command(const Options& options, const Console& console);
gui::WindowOptions window_options(const WindowArguments& window, const Options& options);

// The number, microseconds or position among choices that an option's text stands for.
std::int64_t read_option(const std::string& option, const scenario::ValueType& type,
                         const std::string& text);
exports::Theme read_theme(const std::string& text);
scenario::LoadOptions load_options(const Options& options);
// Opens a file, a bundled scenario or the scenario in a run file, and prints its warnings.
scenario::ScenarioFile load_file(const std::string& path_or_name,
                                 const scenario::LoadOptions& options, const Console& console);
// The base scenario, if there is no name.
const scenario::Lane& lane_named(const scenario::ScenarioFile& file,
                                 const std::optional<std::string>& name);
// The argument of --message or --date. None if there is none.
sim::Subject subject_named(const Options& options, const scenario::Scenario& scenario);
// Refuses --dir for another lab than the lake, and a folder that holds anything else.
void check_dir(const std::optional<std::string>& dir, const scenario::Scenario& scenario);
// Runs it and keeps the trace, or refuses a workload too long for that in the name of `asker`.
analysis::Run traced_run(const scenario::Scenario& scenario, const std::string& asker,
                         store::Backend backend = store::Backend::sqlite);
void warn_of_unfired_faults(const scenario::ScenarioFile& file,
                            const std::vector<LaneResult>& results, const Console& console);

}  // namespace acklab::cli
