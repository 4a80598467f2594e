#pragma once

#include <optional>

#include "app/gui/explore/event_list.hpp"
#include "app/gui/explore/plots.hpp"
#include "app/gui/explore/why_panel.hpp"
#include "app/gui/handler/handler_panel.hpp"
#include "app/gui/labs/files_panel.hpp"
#include "app/gui/labs/job_panel.hpp"
#include "app/gui/labs/query_panel.hpp"
#include "app/gui/labs/rows_panel.hpp"
#include "app/gui/sequence/sequence_panel.hpp"
#include "app/gui/tables/tables_panel.hpp"

namespace acklab::gui {

// One run in depth: settings on the left, the stage over a tabbed panel, and on the right how it
// stands and why. Each panel is handed the inside of its card.
class ExploreView {
 public:
  void draw(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area);
  const SequencePanel& sequence() const { return sequence_; }

 private:
  void draw_tab(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& toolbar,
                const Rect& area);

  // Takes the stage's card off the top of the middle column, and works the splitter under it.
  Rect split(const Canvas& canvas, const LaneRun& lane, Rect& column);

  SequencePanel sequence_;
  Plots plots_;
  TablesPanel tables_;
  EventList events_;
  HandlerPanel handler_;
  WhyPanel why_;
  RowsPanel rows_;
  JobPanel job_;
  FilesPanel files_;
  QueryPanel query_;
  std::optional<float> stage_share_;  // of the column's height, once the splitter has been moved
};

}  // namespace acklab::gui
