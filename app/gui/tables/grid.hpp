#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/gui/look/canvas.hpp"
#include "app/gui/words/event_words.hpp"

namespace acklab::gui {

struct GridColumn {
  std::string name;
  Align align = Align::right;
  bool is_aside = false;  // about the row, and not one of its cells
};

struct GridRow {
  std::vector<std::string> cells;
  Sign sign;  // a row with words is lit
  bool is_selected = false;
  bool leads_somewhere = true;
  std::vector<std::size_t> nulls;  // the columns that hold no value
};

struct GridContent {
  std::span<const GridColumn> columns;
  std::size_t rows = 0;
  std::function<GridRow(std::size_t)> row_at;
  bool has_signs = false;
  std::string_view if_empty;
};

// Rows of cells under a heading, scrolled both ways. It asks only for the rows that it shows.
class Grid {
 public:
  // Returns the row that was clicked.
  std::optional<std::size_t> draw(const Canvas& canvas, const std::string& id, Rect area,
                                  const GridContent& content);

  // Each takes effect as it is next drawn.
  void reveal(std::size_t row) { to_reveal_ = row; }
  void scroll(int rows) { first_row_ += rows; }

  bool shows_last_row() const { return shows_last_row_; }

 private:
  struct Placed {
    std::size_t column = 0;
    Rect box;
  };

  void settle_rows(const Canvas& canvas, const std::string& id, Rect& body, std::size_t rows,
                   std::size_t shown);
  std::vector<float> widths(const Canvas& canvas) const;
  std::vector<Placed> place_columns(const Canvas& canvas, Rect row) const;
  static void draw_row(const Canvas& canvas, const Rect& box, const GridRow& row,
                       const GridContent& content, const std::vector<Placed>& placed);

  double first_row_ = 0;
  double first_column_ = 0;
  std::optional<std::size_t> to_reveal_;
  bool shows_last_row_ = true;
  // The longest cell that each column has shown, so that it does not narrow as it scrolls.
  std::vector<std::size_t> letters_;
};

}  // namespace acklab::gui
