#pragma once

#include "app/gui/tables/sql_panel.hpp"
#include "app/gui/tables/table_shelf.hpp"

namespace acklab::gui {

// The Tables and SQL tab.
class TablesPanel {
 public:
  void draw(const Scene& scene, Rect area);

 private:
  enum class Page : std::uint8_t { tables, sql };

  Page page_ = Page::tables;
  TableShelf shelf_;
  SqlPanel sql_;
};

}  // namespace acklab::gui
