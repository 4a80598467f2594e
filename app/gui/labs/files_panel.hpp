#pragma once

#include "app/gui/stage/scene.hpp"
#include "app/gui/tables/grid.hpp"
#include "core/lake/events.hpp"

namespace acklab::gui {

// One Parquet file as its footer tells it: its parts to scale, and each row group's statistics.
class FilesPanel {
 public:
  void draw(const Scene& scene, Rect area);

 private:
  void draw_groups(const Scene& scene, const Rect& area, const lake::ParquetFile& file,
                   scenario::SaleColumn column);

  std::optional<scenario::SaleColumn> column_;  // otherwise the query's
  Grid grid_;
};

}  // namespace acklab::gui
