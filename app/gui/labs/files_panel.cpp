#include "app/gui/labs/files_panel.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/gui/look/widgets.hpp"
#include "core/analysis/lake/file_words.hpp"
#include "core/analysis/words.hpp"

namespace acklab::gui {
namespace {

using analysis::bytes_words;
using analysis::number_words;
using text::arg;
using text::say;

constexpr Type part_type{Face::medium, 0.8F};

// From its first byte to its last: each row group's column chunks, and then the footer.
void draw_anatomy(const Canvas& canvas, Rect bar, const lake::ParquetFile& file,
                  scenario::SaleColumn chosen) {
  std::int64_t bytes = file.footer_bytes;
  for (const lake::RowGroup& group : file.groups) bytes += group.bytes;
  const float per_byte = bar.width() / static_cast<float>(bytes);
  const auto draw_part = [&](std::int64_t size, std::string_view name, Tone tone, bool is_solid) {
    const Rect whole = bar.take_left(per_byte * static_cast<float>(size));
    const Rect part = whole.inset(std::min(0.5F, whole.width() / 4), 0);
    canvas.fill(part, is_solid ? canvas.strong(tone) : canvas.tint(tone), 0.1F);
    if (canvas.width_of(name, part_type) + canvas.u(0.3F) < part.width())
      canvas.text(part, name, part_type,
                  is_solid ? canvas.palette().on_strong : canvas.strong(tone), Align::centre);
    if (is_hovered(whole))
      canvas.hint(say("lake.anatomy.part", arg("name", name), arg("bytes", number_words(size))));
  };
  for (const lake::RowGroup& group : file.groups) {
    const float left = bar.left;
    for (std::size_t column = 0; column < group.columns.size(); ++column) {
      draw_part(group.columns.at(column).bytes, scenario::sale_columns.at(column), Tone::accent,
                column == static_cast<std::size_t>(chosen));
    }
    canvas.line({left + 1, bar.bottom + canvas.u(0.25F)},
                {std::max(bar.left - 2, left + 1), bar.bottom + canvas.u(0.25F)},
                canvas.palette().wire, 0.12F);
  }
  draw_part(file.footer_bytes, text::phrase("lake.anatomy.footer"), Tone::neutral, false);
}

}  // namespace

void FilesPanel::draw_groups(const Scene& scene, const Rect& area, const lake::ParquetFile& file,
                             scenario::SaleColumn column) {
  std::vector<GridColumn> columns;
  for (const char* name : {"group", "rows", "bytes", "min", "max"})
    columns.push_back({say(fmt::format("lake.column.{}", name))});
  const auto row_at = [&](std::size_t index) {
    const lake::RowGroup& group = file.groups[index];
    GridRow row{.cells = {std::to_string(index), number_words(group.rows),
                          number_words(group.bytes), analysis::value_words(group[column].min),
                          analysis::value_words(group[column].max)},
                .leads_somewhere = false};
    if (lake::can_skip(group, scene.lane.lane.scenario.lake.query))
      row.sign = {say("lake.query.skipped"), Icon::next, Tone::neutral};
    return row;
  };
  grid_.scroll(scene.chrome.take_scroll());
  grid_.draw(scene.canvas, "groups", area, {columns, file.groups.size(), row_at, true});
}

void FilesPanel::draw(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const analysis::LakeRun& lake = *scene.lane.run.lake;
  const auto written = static_cast<std::size_t>(
      std::ranges::upper_bound(lake.files, scene.cursor, {}, &analysis::FileLife::written) -
      lake.files.begin());
  if (written == 0) {
    canvas.text(area, text::phrase("lake.anatomy.none"), type::body, canvas.palette().muted,
                Align::centre);
    return;
  }
  const std::size_t chosen = std::min(scene.chrome.file.value_or(written), written - 1);
  const lake::ParquetFile& file = *lake.pool.files[chosen].parquet;
  const scenario::SaleColumn column = column_.value_or(lake.settings.query.column);

  Rect row = area.take_top(canvas.u(control_height));
  const auto name_of = [&](std::size_t index) { return lake.pool.files[index].name; };
  if (const auto picked = dropdown(canvas, "file", row.take_left(canvas.u(16)), name_of(chosen),
                                   written, chosen, name_of))
    scene.chrome.file = picked;
  const std::vector<std::string> names(scenario::sale_columns.begin(),
                                       scenario::sale_columns.end());
  if (const auto clicked = segments(
          canvas, "column", row.take_right(std::min(canvas.u(23), row.width() - canvas.u(0.6F))),
          names, static_cast<std::size_t>(column))) {
    column_ = static_cast<scenario::SaleColumn>(*clicked);
  }
  canvas.text(area.take_top(canvas.u(1.9F)),
              say("lake.anatomy.summary", arg("bytes", number_words(file.size())),
                  arg("rows", analysis::so_many("labs.count.rows", std::ssize(file.rows))),
                  arg("groups", analysis::so_many("labs.count.groups", std::ssize(file.groups))),
                  arg("footer", bytes_words(file.footer_bytes)),
                  arg("percent", file.footer_bytes * 100 / file.size())),
              {Face::regular, 0.95F}, canvas.palette().ink);
  draw_anatomy(canvas, area.take_top(canvas.u(1.8F)), file, column);
  area.take_top(canvas.u(0.7F));
  draw_groups(scene, area, file, column);
}

}  // namespace acklab::gui
