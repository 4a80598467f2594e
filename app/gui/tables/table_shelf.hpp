#pragma once

#include <map>
#include <string>

#include "app/gui/stage/scene.hpp"
#include "app/gui/tables/grid.hpp"

namespace acklab::gui {

// The business tables at the cursor, side by side: all of them if there is room, and else those of
// one consumer or producer.
class TableShelf {
 public:
  void draw(const Scene& scene, Rect controls, Rect area);

 private:
  struct View {
    Grid grid;
    std::size_t rows = 0;  // as last drawn
    scenario::MessageId selected;
    std::size_t next_offender = 0;
  };

  sim::ActorId choose_owner(const Scene& scene, Rect& controls);
  static void draw_heading(const Scene& scene, const analysis::BusinessTable& table,
                           const std::string& id, View& view, Rect row);
  void draw_table(const Scene& scene, const analysis::BusinessTable& table, Rect area);

  // By name, so that they outlast an edit of the scenario.
  std::map<std::string, View> views_;
  std::string owner_;
};

}  // namespace acklab::gui
