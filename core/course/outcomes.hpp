#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/run.hpp"
#include "core/scenario/load.hpp"

namespace acklab::course {

// One run of a scenario file, by position, since a lane's name changes with the language.
struct LaneRef {
  std::optional<std::size_t> position;  // in ScenarioFile::lanes; none for the base scenario

  const scenario::Lane& in(const scenario::ScenarioFile& file) const {
    return position ? file.lanes.at(*position) : file.base;
  }
  friend auto operator<=>(const LaneRef&, const LaneRef&) = default;
};

// A scenario and what each of its lanes comes to. A lane is run when it is first asked about, so
// this is for one thread at a time.
class Outcomes {
 public:
  // Throws scenario::BadInput.
  explicit Outcomes(scenario::SourceText source);

  const scenario::SourceText& source() const { return source_; }
  const scenario::ScenarioFile& file() const { return file_; }

  // The first of the file's own lanes, or else the base scenario.
  LaneRef usual_lane() const;
  // A lane that the file only implies also goes by its setting's value, such as "at-least-once".
  LaneRef lane_named(std::string_view name, const scenario::Location& where) const;

  const scenario::Lane& settings(LaneRef lane) const { return lane.in(file_); }
  const analysis::Run& run(LaneRef lane) const;  // with its trace

 private:
  scenario::SourceText source_;
  scenario::ScenarioFile file_;
  mutable std::map<LaneRef, analysis::Run> runs_;
};

}  // namespace acklab::course
