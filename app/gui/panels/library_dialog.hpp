#pragma once

#include <string>
#include <vector>

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/library.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// Finds and opens a bundled scenario.
class LibraryDialog {
 public:
  void draw(const Canvas& canvas, Session& session, bool& open);

 private:
  void draw_search(const Canvas& canvas, const Rect& box);
  // Returns the entry that was clicked.
  const LibraryEntry* draw_list(const Canvas& canvas, const Rect& area,
                                const std::vector<const LibraryEntry*>& found, bool follow) const;

  std::vector<LibraryEntry> library_;  // read when it is first opened
  std::string query_;
  std::size_t marked_ = 0;  // among those found; Enter opens it
};

}  // namespace acklab::gui
