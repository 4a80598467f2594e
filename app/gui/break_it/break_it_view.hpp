#pragma once

#include <memory>

#include "app/gui/break_it/grid_card.hpp"
#include "app/gui/break_it/search_card.hpp"
#include "app/gui/break_it/sweep_card.hpp"

namespace acklab::gui {

// Many runs at once: a search, every single fault against every lane, and sweeps. Each starts when
// its card is first drawn.
class BreakItView {
 public:
  // Call it each frame, whatever the view: it drops all that was found for another scenario.
  void follow(const Session& session);
  void draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect area);

 private:
  std::weak_ptr<const Comparison> followed_;
  SearchCard search_;
  GridCard grid_;
  SweepCard sweep_;
};

}  // namespace acklab::gui
