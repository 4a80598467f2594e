#include "app/gui/present/large_type.hpp"

#include <algorithm>

namespace acklab::gui {
namespace {

constexpr float least_large_type = 0.9F;  // units

}  // namespace

Type fitted_to_line(const Canvas& canvas, std::string_view words, Type largest, float width) {
  const float share = width / std::max(canvas.width_of(words, largest), 1.0F);
  return {largest.face,
          std::min(largest.size, std::max(largest.size * share * 0.97F, least_large_type))};
}

void draw_fitted_paragraph(const Canvas& canvas, const Rect& box, std::string_view words,
                           Type largest, ImU32 colour) {
  Type type = largest;
  while (type.size > least_large_type &&
         canvas.height_of(words, type, box.width()) > box.height()) {
    type.size -= 0.1F;
  }
  canvas.paragraph(box, words, type, colour);
}

}  // namespace acklab::gui
