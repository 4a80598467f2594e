#pragma once

#include <string>

#include "core/analysis/sequence/sequence.hpp"
#include "core/analysis/timeline/timeline.hpp"
#include "core/export/picture/look.hpp"
#include "core/scenario/load.hpp"

// This folder says how a run stands, in the same words for the window and for an exported page.
namespace acklab::exports {

using analysis::sequence::Mark;

// Words, with the shape and the colour that go with them.
struct Sign {
  std::string words;
  Mark mark = Mark::none;
  Tone tone = Tone::neutral;
};

// A lane that has been run and folded. It owns nothing.
struct PlayedLane {
  const scenario::Lane& lane;
  const analysis::Run& run;
  const analysis::Timeline& timeline;

  scenario::Lab lab() const { return lane.scenario.lab; }
};

}  // namespace acklab::exports
