#pragma once

#include "app/gui/break_it/parts.hpp"
#include "app/gui/session/errand.hpp"
#include "core/analysis/sweep/fault_grid.hpp"

namespace acklab::gui {

// What each single fault does to each lane. A cell opens its run.
class GridCard {
 public:
  void draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect area);

  void forget() { errand_.forget(); }
  bool is_busy() const { return errand_.is_busy(); }

 private:
  void start(const Session& session);

  Errand<analysis::sweep::FaultGrid> errand_;
  // A lane that the scenario's own faults have already harmed would show that harm in every cell.
  OwnFaults own_ = OwnFaults::left_out;
};

}  // namespace acklab::gui
