#include "app/gui/tables/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "app/gui/look/scroll_bar.hpp"
#include "app/gui/look/widgets.hpp"
#include "core/text/letters.hpp"

namespace acklab::gui {
namespace {

// In units.
constexpr float row_height = 1.7F;
constexpr float column_gap = 1.3F;
constexpr float widest_gap = 4;
constexpr float row_padding = 0.7F;
constexpr float sign_width = 6.4F;
constexpr float bar_width = 1;

constexpr Type cell_type{Face::mono, 1.0F};
constexpr Type name_type{Face::mono, 0.9F};
constexpr double rows_per_notch = 3;
constexpr std::size_t most_letters = 40;

std::size_t letters_in(std::string_view utf8) {
  return static_cast<std::size_t>(text::count_letters(utf8));
}

// How many of the last columns fit.
std::size_t last_that_fit(const std::vector<float>& widths, float room) {
  std::size_t count = 0;
  for (auto width = widths.rbegin(); width != widths.rend() && *width <= room; ++width, ++count) {
    room -= *width;
  }
  return std::max<std::size_t>(count, 1);
}

}  // namespace

// Each with the gap that follows it.
std::vector<float> Grid::widths(const Canvas& canvas) const {
  const float letter = canvas.width_of("0000000000", cell_type) / 10;
  std::vector<float> all;
  all.reserve(letters_.size());
  for (const std::size_t letters : letters_) {
    all.push_back(letter * static_cast<float>(std::min(letters, most_letters)) +
                  canvas.u(column_gap));
  }
  return all;
}

std::vector<Grid::Placed> Grid::place_columns(const Canvas& canvas, Rect row) const {
  const std::vector<float> all = widths(canvas);
  const float gap = canvas.u(column_gap);
  row.right += gap;
  const float spare = std::max(row.width() - std::accumulate(all.begin(), all.end(), 0.0F), 0.0F);
  const bool last_is_long = letters_.back() > most_letters;
  const float extra =
      last_is_long ? 0
                   : std::min(spare / static_cast<float>(all.size()), canvas.u(widest_gap) - gap);
  std::vector<Placed> placed;
  for (auto column = static_cast<std::size_t>(first_column_); column < all.size(); ++column) {
    const bool takes_rest = last_is_long && column + 1 == all.size();
    // Only a long column is cut short, since a number that is would mislead.
    if (!placed.empty() && row.width() < std::min(all[column], canvas.u(14))) break;
    Rect box = row.take_left(takes_rest ? row.width() : all[column]);
    box.take_right(gap);
    row.take_left(extra);
    placed.push_back({column, box});
  }
  return placed;
}

void Grid::settle_rows(const Canvas& canvas, const std::string& id, Rect& body, std::size_t rows,
                       std::size_t shown) {
  const auto span = static_cast<double>(shown);
  if (const auto row = std::exchange(to_reveal_, std::nullopt); row && shown > 0) {
    first_row_ =
        std::clamp(first_row_, static_cast<double>(*row) + 1 - span, static_cast<double>(*row));
  }
  const ImGuiIO& io = ImGui::GetIO();
  if (is_hovered(body)) {
    first_row_ -= io.KeyShift ? 0 : io.MouseWheel * rows_per_notch;
    first_column_ -= io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0);
  }
  list_scroll_bar(canvas, id + ".scroll", body.take_right(canvas.u(bar_width)), shown, rows,
                  first_row_);
  shows_last_row_ = static_cast<std::size_t>(first_row_) + shown >= rows;
}

void Grid::draw_row(const Canvas& canvas, const Rect& box, const GridRow& row,
                    const GridContent& content, const std::vector<Placed>& placed) {
  const bool is_lit = !row.sign.words.empty();
  const Rect band = box.inset(0, canvas.u(0.06F));
  if (is_lit || row.is_selected) {
    canvas.fill(band, canvas.tint(is_lit ? row.sign.tone : Tone::accent), 0.35F);
  } else if (row.leads_somewhere && is_hovered(box)) {
    canvas.fill(band, canvas.tint(Tone::neutral), 0.35F);
  }
  if (row.is_selected) canvas.outline(band, canvas.strong(Tone::accent), 0.35F, 0.11F);
  const ImU32 ink = is_lit ? canvas.strong(row.sign.tone) : canvas.palette().ink;
  for (const auto& [column, cell] : placed) {
    const GridColumn& of = content.columns[column];
    ImU32 colour = of.is_aside && !is_lit ? canvas.palette().muted : ink;
    if (std::ranges::count(row.nulls, column) > 0) colour = canvas.palette().wire;
    canvas.text(box.across(cell), row.cells[column], of.is_aside ? name_type : cell_type, colour,
                of.align);
  }
  if (!is_lit) return;
  Rect sign = box.inset(canvas.u(row_padding), 0);
  sign.left = std::min(placed.back().box.right + canvas.u(2 * column_gap),
                       sign.right - canvas.u(sign_width - 0.6F));
  icon_and_text(canvas, sign, row.sign.icon, row.sign.words, type::note, ink, Align::left);
}

std::optional<std::size_t> Grid::draw(const Canvas& canvas, const std::string& id, Rect area,
                                      const GridContent& content) {
  if (content.columns.empty()) return std::nullopt;
  const float pitch = std::round(canvas.u(row_height));
  const Rect heading = area.take_top(pitch);
  area.take_top(canvas.u(0.25F));
  Rect columns = area.inset(canvas.u(row_padding), 0);
  columns.take_right(canvas.u(bar_width + (content.has_signs ? sign_width : 0)));

  letters_.resize(content.columns.size());
  const std::size_t fit = last_that_fit(widths(canvas), columns.width() + canvas.u(column_gap));
  const Rect across = area.take_bottom(fit < letters_.size() ? canvas.u(bar_width) : 0);
  const auto shown = std::min(static_cast<std::size_t>(area.height() / pitch), content.rows);
  settle_rows(canvas, id, area, content.rows, shown);
  list_scroll_bar(canvas, id + ".across", across, fit, letters_.size(), first_column_);

  const auto first = static_cast<std::size_t>(first_row_);
  std::vector<GridRow> rows;
  rows.reserve(shown);
  while (rows.size() < shown) rows.push_back(content.row_at(first + rows.size()));
  for (std::size_t column = 0; column < letters_.size(); ++column) {
    std::size_t& letters = letters_[column];
    letters = std::max(letters, letters_in(content.columns[column].name) * 9 / 10 + 1);
    for (const GridRow& row : rows) letters = std::max(letters, letters_in(row.cells[column]));
  }

  const std::vector<Placed> placed = place_columns(canvas, columns);
  for (const auto& [column, box] : placed) {
    const GridColumn& of = content.columns[column];
    canvas.text(heading.across(box), of.name,
                of.is_aside ? Type{Face::regular, name_type.size} : name_type,
                canvas.palette().muted, of.align);
  }
  canvas.line({area.left, heading.bottom}, {area.right, heading.bottom}, canvas.palette().border,
              0.07F);
  if (content.rows == 0) {
    canvas.text(area.take_top(2 * pitch), content.if_empty, type::body, canvas.palette().muted,
                Align::centre);
  }

  std::optional<std::size_t> clicked;

  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Rect box = area.take_top(pitch);
    const std::string row_id = id + ".row." + std::to_string(first + index);
    if (rows[index].leads_somewhere && touch_by_pointer(canvas, row_id, box).clicked)
      clicked = first + index;
    draw_row(canvas, box, rows[index], content, placed);
  }
  return clicked;
}

}  // namespace acklab::gui
