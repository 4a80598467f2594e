#pragma once

#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/export/words/doings.hpp"

// How a lane of the batch or lake lab stands at a cursor, in words.
namespace acklab::gui {

using exports::Counts;
using exports::Score;

inline Score score_of(const LaneRun& lane, analysis::Cursor cursor) {
  return exports::score_of(played(lane), cursor);
}

inline Sign standing_of(const LaneRun& lane, batch::TryId id, analysis::Cursor cursor) {
  return with_icon(exports::standing_of(played(lane), id, cursor));
}

inline Sign sign_of(const analysis::TableView& view) {
  return with_icon(exports::sign_of(view));
}

}  // namespace acklab::gui
