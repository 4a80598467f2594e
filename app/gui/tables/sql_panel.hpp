#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/stage/scene.hpp"
#include "app/gui/tables/grid.hpp"
#include "app/gui/tables/query_runner.hpp"

namespace acklab::gui {

// The SQL console: examples, the query, and its answer, which follows the run and the cursor.
class SqlPanel {
 public:
  void draw(const Scene& scene, Rect controls, Rect area);

 private:
  struct Asked {
    std::string sql;
    std::weak_ptr<const Comparison> of;
    analysis::Cursor cursor;
    bool by_hand = false;
  };

  void ask(const Scene& scene, std::string sql, bool by_hand);
  void keep_up(const Scene& scene);
  void take(exports::QueryResult result);

  void draw_examples(const Scene& scene, Rect row, Rect& area);
  void draw_editor(const Scene& scene, Rect area);
  std::string status() const;
  void draw_answer(const Scene& scene, Rect area);
  std::optional<std::int64_t> number_in(std::size_t row, std::string_view column) const;

  std::string text_;
  std::optional<Asked> asked_;
  std::optional<exports::QueryResult> answer_;
  std::vector<GridColumn> columns_;
  Grid grid_;
  QueryRunner runner_;
};

}  // namespace acklab::gui
