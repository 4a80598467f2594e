#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/gui/look/canvas.hpp"

// Lists in the Why panel turn pages rather than scroll, so that no edge ever cuts a sentence.
namespace acklab::gui {

inline constexpr float pager_height = 1.8F;  // units

// A caption, with arrows whose ids and hints are `id`.previous and `id`.next. Returns -1, 0 or 1.
int draw_pager(const Canvas& canvas, const std::string& id, Rect row, std::string_view caption);

// Items of these heights, as many to a page as fit in `room`, and at least one.
class Pages {
 public:
  Pages(std::span<const float> heights, float room);

  std::size_t count() const { return starts_.size() - 1; }
  std::size_t first_on(std::size_t page) const { return starts_.at(page); }
  std::size_t end_of(std::size_t page) const { return starts_.at(page + 1); }

  // Draws a pager if there is more than one page, and obeys it and the wheel over `list`. The
  // caption is the text `id`.range. Returns the page to show.
  std::size_t turn(const Canvas& canvas, const std::string& id, const Rect& row, const Rect& list,
                   float& page) const;

 private:
  std::vector<std::size_t> starts_{0};  // and then the number of items
};

}  // namespace acklab::gui
