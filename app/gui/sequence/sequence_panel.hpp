#pragma once

#include <optional>
#include <utility>

#include "app/gui/sequence/filter_menu.hpp"
#include "app/gui/sequence/filtered_layout.hpp"
#include "core/export/picture/diagram.hpp"

namespace acklab::gui {

// The Sequence tab. It follows the cursor and the selected message, and a click moves both. A click
// on a packet or a lifeline also opens the by-hand menu there.
class SequencePanel {
 public:
  // `toolbar` is what the tabs leave of their row.
  void draw(const Scene& scene, Rect toolbar, Rect area);

  const FilterMenu& filters() const { return filters_; }
  // The first and the last instant that were in view when it was last drawn.
  std::pair<sim::Instant, sim::Instant> times_in_view() const { return times_in_view_; }

 private:
  using Row = exports::Row;

  void draw_toolbar(const Scene& scene, Rect row);
  void obey_keys(const Scene& scene);
  void mark_neighbour(const Scene& scene, int steps);
  void fit(const Canvas& canvas, const exports::Surface& surface, Rect& area);
  void obey_wheel(const Scene& scene, const Rect& area);
  void follow(const Scene& scene);
  void keep_in_bounds();
  void draw_scroll_bars(const Canvas& canvas, const Rect& area);

  void touch_rows(const Scene& scene, const exports::Surface& surface,
                  exports::Attention& attention);
  void touch_lifelines(const Scene& scene, exports::Attention& attention);
  void touch_background(const Scene& scene);
  void go_to(const Scene& scene, sim::Instant instant);
  void go_to(const Scene& scene, const Row& row, sim::Instant instant);
  double depth_shown() const;

  FilterMenu filters_;
  FilteredLayout layout_;
  float zoom_ = 1;
  exports::Viewport view_;
  std::pair<sim::Instant, sim::Instant> times_in_view_;

  sim::Instant now_;                   // as last seen
  scenario::MessageId selected_;       // likewise
  bool follows_ = true;                // until the cursor is in view
  std::optional<std::size_t> marked_;  // the row that the keyboard is on
};

}  // namespace acklab::gui
