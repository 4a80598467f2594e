#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/session/comparison.hpp"

// What a presentation of a scenario shows, one click at a time.
namespace acklab::gui {

// One link of a chain of causes.
struct Cause {
  std::size_t number = 0;  // from 1
  std::string sentence;
  bool is_fault = false;
};

struct Slide {
  sim::Instant at;
  std::string caption;
  bool shows_results = false;
  std::optional<std::size_t> lane;  // that it singles out
  sim::Subject subject;             // likewise
  std::vector<Cause> causes;        // only if it answers a "why"
};

// The scenario's stops in order of time or, if it has none, one for each fault. The first slide is
// at the start, and the last is at the end and shows the results. A stop at something that does not
// happen is left out.
std::vector<Slide> slides_of(const Comparison& comparison);

// Why each lane came to each kind of harm. It reads whole traces, so keep it off the frame thread.
std::vector<Slide> why_slides_of(const Comparison& comparison);

}  // namespace acklab::gui
