#pragma once

#include <optional>
#include <vector>

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/errand.hpp"
#include "app/gui/session/session.hpp"
#include "core/analysis/sweep/tally.hpp"

namespace acklab::gui {

// Each lane's duplicates and losses against the rate of one fault, and what its guarantee costs.
class SweepCard {
 public:
  void draw(const Canvas& canvas, const Session& session, Chrome& chrome, Rect area);

  void forget() { errand_.forget(); }
  bool is_busy() const { return errand_.is_busy(); }

 private:
  using Tallies = std::vector<analysis::sweep::Tally>;  // lane after lane, at each rate

  void draw_controls(const Canvas& canvas, const Comparison& lanes, Chrome& chrome, Rect row);
  void start(const Session& session, const Chrome& chrome);
  void draw_costs(const Canvas& canvas, const Comparison& lanes, const Tallies& tallies, Rect area);

  Errand<Tallies> errand_;
  std::size_t hazard_ = 0;             // among analysis::sweep::hazards
  std::optional<std::size_t> picked_;  // the hazard, if it was asked for
  std::size_t cost_rate_ = 1;          // among the rates
};

}  // namespace acklab::gui
