#pragma once

#include <string>
#include <vector>

#include "core/course/text.hpp"

namespace acklab::course {

// A change to a scenario's text.
struct Change {
  std::vector<std::string> settings;  // "key=value", as for --set
  std::string tables;                 // TOML to add at the end: [[fault]] and [[action]]

  bool empty() const { return settings.empty() && tables.empty(); }
};

// Throws scenario::BadInput.
scenario::SourceText with_change(scenario::SourceText source, LaneRef lane, const Change& change);

// A scenario as a step puts it on the stage.
struct Exhibit {
  scenario::SourceText original;  // in English, before the lesson's changes
  struct LaneChange {
    LaneRef lane;
    Change change;
  };
  std::vector<LaneChange> changes;
  Text title;                                 // for a scenario that has none
  std::vector<std::string> indonesian_lanes;  // the names of an inline scenario's lanes

  // The text to open, in the language in use.
  scenario::SourceText shown() const;
};

}  // namespace acklab::course
