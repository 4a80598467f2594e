#pragma once

#include "app/gui/stage/scene.hpp"
#include "app/gui/tables/grid.hpp"
#include "core/batch/events.hpp"

namespace acklab::gui {

// The source and the result of a batch job at the cursor, in full.
class RowsPanel {
 public:
  void draw(const Scene& scene, Rect area);

 private:
  void draw_source(const Scene& scene, const Rect& area);
  void draw_result(const Scene& scene, const Rect& area);

  std::size_t page_ = 1;
  std::array<Grid, 2> grids_;
  // The result's rows in order, as they stood after so many changes.
  std::weak_ptr<const Comparison> listed_;
  std::pair<std::size_t, std::size_t> changes_;
  std::vector<std::size_t> rows_;
};

// Numbers to the right, and text to the left.
std::vector<GridColumn> columns_of(const batch::TableShape& shape, const batch::RowImage& sample);
std::vector<std::string> cells_of(const batch::RowImage& row);

}  // namespace acklab::gui
