#pragma once

#include <optional>
#include <string>

#include "app/gui/explore/event_search.hpp"
#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// Every record of the run as a sentence, with a search. It follows the cursor, and a click on a row
// moves the cursor and the selection there.
class EventList {
 public:
  void draw(const Scene& scene, Rect area);

 private:
  enum class Scope : std::uint8_t { all, trouble, message };

  void draw_controls(const Scene& scene, Rect row);
  void follow(const Scene& scene, std::size_t rows_shown);
  void go_to(const Scene& scene, sim::RecordId id);
  void draw_row(const Scene& scene, Rect row, std::size_t index, float clock_width);

  std::string query_;
  Scope scope_ = Scope::all;
  std::optional<EventSearch> search_;
  // ImGui scrolls by a float of pixels, which is too coarse for millions of rows.
  double first_row_ = 0;
  analysis::Cursor cursor_;  // as last seen
  sim::RecordId marked_;     // the cursor's record, or another of the same instant
};

}  // namespace acklab::gui
