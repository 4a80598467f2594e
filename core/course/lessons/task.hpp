#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/course/lessons/exhibit.hpp"

namespace acklab::course {

// Something for the learner to bring about, by changing settings or by adding faults.
struct Task {
  LaneRef lane;
  scenario::Lane start;                     // that lane as the step gives it
  std::vector<std::string> settings;        // the only ones that may change: "consumer.handler"
  bool takes_faults = false;                // may faults be added?
  bool takes_actions = false;               // and actions?
  std::vector<scenario::Expectation> goal;  // all must hold
  std::vector<std::size_t> must_strike;     // positions in start's faults, from 0
  Text hint;
  Text done;  // said when the goal is met, with the figures of the learner's own run
  Change solution;
};

enum class Standing : std::uint8_t {
  untouched,   // nothing has been changed yet
  unmet,       // a fair try that falls short
  off_limits,  // something was changed that the task does not allow
  met,
};

struct Verdict {
  Standing standing{};
  std::vector<std::string> reasons;  // for `unmet` and `off_limits`, a sentence each
  std::vector<Span> praise;          // for `met`; may be empty
};

// Judges the task's lane of what the learner has, from its run. It simulates nothing.
Verdict judge(const Task& task, const scenario::Lane& lane, const analysis::Report& report);
// Loads the text and runs that lane first. Throws scenario::BadInput.
Verdict judge(const Task& task, const scenario::SourceText& source);

}  // namespace acklab::course
