#include "app/gui/labs/plain_table.hpp"

#include <fmt/format.h>

#include "core/text/catalogue.hpp"

namespace acklab::gui {

std::vector<Rect> PlainTable::take_cells() {
  Rect line = area_.take_top(row_height_);
  const float width = line.width();
  std::vector<Rect> cells;
  cells.reserve(shares_.size());
  for (const float share : shares_)
    cells.push_back(line.take_left(width * share).inset(cells.empty() ? 0 : canvas_.u(0.2F), 0));
  return cells;
}

void PlainTable::heading(std::initializer_list<std::string_view> columns) {
  const std::vector<Rect> cells = take_cells();
  for (std::size_t index = 0; const std::string_view column : columns) {
    canvas_.text(cells[index], text::phrase(fmt::format("lake.column.{}", column)),
                 {Face::medium, 0.85F}, canvas_.palette().muted,
                 index == 0 ? Align::left : Align::right);
    ++index;
  }
  canvas_.line(area_.min(), {area_.right, area_.top}, canvas_.palette().border, 0.07F);
}

std::vector<Rect> PlainTable::row(std::span<const std::string> cells) {
  std::vector<Rect> boxes = take_cells();
  for (std::size_t index = 0; index < cells.size() && boxes[index].height() > row_height_ / 2;
       ++index) {
    canvas_.text(boxes[index], cells[index], {Face::regular, 0.95F}, canvas_.palette().ink,
                 index == 0 ? Align::left : Align::right);
  }
  return boxes;
}

}  // namespace acklab::gui
