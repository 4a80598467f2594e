#include "app/gui/explore/why_pages.hpp"

#include <algorithm>
#include <cmath>

#include "app/gui/look/widgets.hpp"
#include "core/analysis/words.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {

int draw_pager(const Canvas& canvas, const std::string& id, Rect row, std::string_view caption) {
  const auto arrow = [&](const Rect& box, const std::string& name, Icon icon) {
    return press(canvas, box,
                 {.id = id + name,
                  .icon = icon,
                  .hint = text::phrase(id + name),
                  .emphasis = Emphasis::bare});
  };
  Rect arrows = row.take_right(2 * row.height());
  int way = 0;
  if (arrow(arrows.take_left(row.height()), ".previous", Icon::previous)) way = -1;
  if (arrow(arrows, ".next", Icon::next)) way = 1;
  canvas.text(row, analysis::in_capitals(std::string(caption)), type::caption,
              canvas.palette().muted);
  return way;
}

Pages::Pages(std::span<const float> heights, float room) {
  float used = 0;
  for (std::size_t index = 0; index < heights.size(); ++index) {
    if (index > 0 && used + heights[index] > room + 0.5F) {
      starts_.push_back(index);
      used = 0;
    }
    used += heights[index];
  }
  starts_.push_back(heights.size());
}

std::size_t Pages::turn(const Canvas& canvas, const std::string& id, const Rect& row,
                        const Rect& list, float& page) const {
  if (count() == 1) return 0;
  if (is_hovered(list)) page -= ImGui::GetIO().MouseWheel;
  page = std::clamp(page, 0.0F, static_cast<float>(count() - 1));
  const auto shown = static_cast<std::size_t>(std::lround(page));
  const bool is_single = end_of(shown) == first_on(shown) + 1;
  const int way = draw_pager(
      canvas, id, row,
      text::say(id + (is_single ? ".one" : ".range"), text::arg("first", first_on(shown) + 1),
                text::arg("last", end_of(shown)), text::arg("count", starts_.back())));
  if (way != 0) page = static_cast<float>((shown + (way > 0 ? 1 : count() - 1)) % count());
  return shown;
}

}  // namespace acklab::gui
