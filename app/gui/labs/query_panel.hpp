#pragma once

#include "app/gui/stage/scene.hpp"
#include "core/lake/query.hpp"

namespace acklab::gui {

// Which row groups a query skips in the table at the cursor, and how sorting and the size of a
// group would change that.
class QueryPanel {
 public:
  void draw(const Scene& scene, const Rect& box);

 private:
  // A scan reads every row, so it is kept until the table changes.
  std::weak_ptr<const Comparison> scanned_;
  sim::RecordId since_;
  lake::Scan scan_;
};

}  // namespace acklab::gui
