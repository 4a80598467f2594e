#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/gui/look/canvas.hpp"

namespace acklab::gui {

// A few rows of words in fixed columns. The first column is set left, and the others right.
class PlainTable {
 public:
  // The widths are shares of the area's.
  PlainTable(const Canvas& canvas, Rect& area, std::vector<float> shares, float row_height)
      : canvas_(canvas), area_(area), shares_(std::move(shares)), row_height_(row_height) {}

  // Each takes its row off the area. The heading's are keys under lake.column.
  void heading(std::initializer_list<std::string_view> columns);
  // Returns the box of each cell.
  std::vector<Rect> row(std::span<const std::string> cells);

 private:
  std::vector<Rect> take_cells();

  const Canvas& canvas_;
  Rect& area_;
  std::vector<float> shares_;
  float row_height_;
};

}  // namespace acklab::gui
