#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/window.hpp"
#include "core/analysis/run.hpp"
#include "core/scenario/load.hpp"
#include "core/scenario/settings/value_type.hpp"

// The command line as it was typed, and what its words stand for.
namespace acklab::cli {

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

// The number, microseconds or position among choices that an option's text stands for.
std::int64_t read_option(const std::string& option, const scenario::ValueType& type,
                         const std::string& text);
exports::Theme read_theme(const std::string& text);
scenario::LoadOptions load_options(const Options& options);
// The argument of --message or --date. None if there is none.
sim::Subject subject_named(const Options& options, const scenario::Scenario& scenario);
// Refuses --dir for another lab than the lake, and a folder that holds anything else.
void check_dir(const std::optional<std::string>& dir, const scenario::Scenario& scenario);
}  // namespace acklab::cli
