#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/gui/session/comparison.hpp"

namespace acklab::gui {

// How one instance's script stands at an instant. It knows nothing of drawing.
struct ScriptState {
  enum class Phase : std::uint8_t {
    unstarted,
    working,
    calling,
    waiting,  // for the write lock
    frozen,
    idle,
    crashed,
    restarted,
    failed,
    unkept,  // the run has more notes than it keeps
  };

  Phase phase{};
  sim::NodeId node;
  const messaging::ScriptNote* note = nullptr;  // its latest
  std::uint32_t line = 0;                       // to light
  // The notes of that delivery so far, with what its calls returned and what it printed.
  std::vector<const messaging::ScriptNote*> story;

  bool is_cleared() const { return phase == Phase::crashed || phase == Phase::restarted; }
};

// With no node, for whichever instance of the group has moved last.
ScriptState script_state_at(const LaneRun& lane, scenario::GroupId group, sim::NodeId node,
                            sim::Instant now);

}  // namespace acklab::gui
