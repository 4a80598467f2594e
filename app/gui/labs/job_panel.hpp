#pragma once

#include "app/gui/stage/scene.hpp"
#include "app/gui/tables/grid.hpp"

namespace acklab::gui {

// The job's SQL, to read or to make one's own, and whether running it again changes anything.
class JobPanel {
 public:
  void draw(const Scene& scene, Rect area);

 private:
  void draw_editor(const Scene& scene, Rect area);
  void draw_verdict(const Scene& scene, Rect area);

  std::string running_;  // the SQL of the run on show
  std::string typed_;
  Grid grid_;
};

}  // namespace acklab::gui
