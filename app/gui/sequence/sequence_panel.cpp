#include "app/gui/sequence/sequence_panel.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "app/gui/look/fields.hpp"
#include "app/gui/look/scroll_bar.hpp"
#include "app/gui/sequence/canvas_surface.hpp"
#include "core/analysis/sequence/captions.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::sequence::depth_per_em;
using analysis::sequence::Form;
using analysis::sequence::Item;
using exports::Attention;
using exports::Layout;
using text::arg;
using text::phrase;

constexpr std::array zooms{0.6F, 0.72F, 0.85F, 1.0F, 1.2F, 1.45F, 1.75F};
constexpr double share_above_cursor = 0.15;
constexpr double share_below_cursor = 0.3;
constexpr double easing_per_second = 9;
constexpr float least_fitted_share = 0.72F;
constexpr float least_fitted_pixels = 10.5F;

// In units.
constexpr float usual_em = 0.95F;
constexpr float bar_width = 1;
constexpr float least_toolbar_width = 18;

// In ems.
constexpr float roomy_column = 9.5F;
constexpr float narrowest_column = 7.5F;
constexpr float lifeline_reach = 0.55F;  // of the pointer, on each side
constexpr float wheel_notch = 5;

float next_zoom(float zoom, bool larger) {
  const auto* same = std::ranges::lower_bound(zooms, zoom);
  if (larger) return zoom == zooms.back() ? zoom : *std::next(same);
  return zoom == zooms.front() ? zoom : *std::prev(same);
}

Rect columns_of(const exports::Viewport& view) {
  return {view.box.left + view.gutter, view.box.top, view.box.right, view.box.bottom};
}

float width_of(const exports::Viewport& view) {
  return view.column_width * static_cast<float>(view.layout->columns.size());
}

std::string id_of(std::string_view part, std::size_t number) {
  return fmt::format("sequence.{}.{}", part, number);
}

struct Scale {
  float em;
  float least_column;  // in ems
};

// Smaller type, and then narrower columns, where that brings every lifeline into view.
Scale fitting_scale(const Layout& layout, const exports::Surface& surface, float usual,
                    float width) {
  const float gutter = gutter_for(layout, surface, usual) / usual + 0.5F;
  const auto columns = static_cast<float>(layout.columns.size());
  const float smallest = std::min(usual, std::max(usual * least_fitted_share, least_fitted_pixels));
  const float em = std::clamp(width / (gutter + roomy_column * columns), smallest, usual);
  const float column = std::min(roomy_column, (width / em - gutter) / columns);
  return column >= narrowest_column ? Scale{em, column} : Scale{usual, roomy_column};
}

bool wants_hint() {
  return ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip) && !ImGui::IsItemActive();
}

// What the by-hand menu opens on for that item: its packet, or the node that writes.
std::optional<HandTarget> target_of(const Scene& scene, const Item& item) {
  const sim::Record& record = scene.timeline[item.record];
  if (item.form == Form::write) return HandTarget{&scene.lane, {}, record.node};
  if (!item.is_packet() ||
      sim::info_of(record.detail.as<sim::Site>()).kind == sim::SiteKind::control) {
    return std::nullopt;
  }
  return HandTarget{&scene.lane, item.departure()};
}

std::string hint_for(const Scene& scene, const Layout& layout, const exports::Row& row) {
  const Item& item = layout.item_of(row);
  if (row.is_fold) return text::say("sequence.hint.fold");
  std::string_view key = "sequence.hint.plain";
  if (target_of(scene, item))
    key = item.is_packet() ? "sequence.hint.packet" : "sequence.hint.write";
  return text::say(
      key, arg("time", analysis::clock_words(layout.time_of(row))),
      arg("what", analysis::capitalised(caption_of(layout, row))),
      arg("sentence", analysis::sentence_of(scene.lane.run, scene.broker(), item.record)));
}

// A packet is shown on its way, so that the stage shows it too.
sim::Instant best_moment_of(const Layout& layout, const exports::Row& row) {
  const Item& item = layout.item_of(row);
  const sim::Instant time = layout.sequence->time_of(item);
  if (row.is_fold || item.form != Form::packet || !item.other_end) return time;
  return time + ((*layout.sequence)[item.other_end].time - time) / 2;
}

}  // namespace

void SequencePanel::draw(const Scene& scene, Rect toolbar, Rect area) {
  const Canvas& canvas = scene.canvas;
  if (toolbar.width() < canvas.u(least_toolbar_width)) {
    toolbar = area.take_top(canvas.u(control_height));
  }
  draw_toolbar(scene, toolbar);
  if (layout_.update(scene.session.share_explored(),
                     filters_.filter_for(*scene.lane.diagram.sequence, scene.session.selected()))) {
    marked_.reset();
    follows_ = true;
  }
  if (layout_.is_waiting()) scene.chrome.is_waiting = true;
  if (std::exchange(now_, scene.now) != scene.now) {
    marked_.reset();
    follows_ = true;
  }
  if (std::exchange(selected_, scene.session.selected()) != scene.session.selected())
    marked_.reset();
  obey_keys(scene);
  const Layout& layout = layout_.shown();
  if (layout.rows.empty()) {
    canvas.text(area, phrase("sequence.panel.empty"), type::body, canvas.palette().muted,
                Align::centre);
    return;
  }

  CanvasSurface surface(canvas);
  const Rect whole = area;
  obey_wheel(scene, whole);
  fit(canvas, surface, area);
  if (view_.box.height() < view_.em || columns_of(view_).width() < view_.em) return;
  follow(scene);
  draw_scroll_bars(canvas, whole);

  Attention attention{.hovered_row = marked_ ? &layout.rows[*marked_] : nullptr};
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav, true);
  touch_rows(scene, surface, attention);
  touch_lifelines(scene, attention);
  touch_background(scene);
  ImGui::PopItemFlag();
  attention.now = now_;
  attention.selected = scene.session.selected();

  const exports::DiagramPainter painter(surface, view_, canvas.palette(), attention);
  const auto clipped = [](const Rect& clip, const auto& paint) {
    ImGui::PushClipRect(clip.min(), clip.max(), true);
    paint();
    ImGui::PopClipRect();
  };
  clipped(area.across(columns_of(view_)), [&] { painter.paint_heads(area.top); });
  clipped(columns_of(view_), [&] { painter.paint_columns(); });
  clipped(rect_of(view_.box), [&] { painter.paint_clock(); });
  // The edge that the rows scroll under.
  if (view_.scrolled_down > 0) {
    canvas.line({view_.box.left, view_.box.top}, {view_.box.right, view_.box.top},
                canvas.palette().border, 0.07F);
  }
  times_in_view_ = {layout.instant_at(view_.depth_at(view_.box.top)),
                    layout.instant_at(view_.depth_at(view_.box.bottom))};
}

void SequencePanel::draw_toolbar(const Scene& scene, Rect row) {
  for (const bool larger : {true, false}) {
    const std::string name = larger ? "zoom_in" : "zoom_out";
    const Rect box = row.take_right(scene.canvas.u(1.9F)).with_height(scene.canvas.u(1.9F));
    if (press(scene.canvas, box,
              {.id = "sequence." + name,
               .label = phrase("sequence.panel." + name + ".label"),
               .hint = phrase("sequence.panel." + name + ".hint"),
               .emphasis = Emphasis::bare,
               .enabled = next_zoom(zoom_, larger) != zoom_})) {
      zoom_ = next_zoom(zoom_, larger);
    }
  }
  row.take_right(scene.canvas.u(0.4F));
  filters_.draw(scene, row);
}

void SequencePanel::obey_keys(const Scene& scene) {
  if (const int steps = scene.chrome.take_scroll(); steps != 0) {
    mark_neighbour(scene, steps);
  }
  // In a dialog, a field or a round of Tab, the keys are theirs.
  const ImGuiIO& io = ImGui::GetIO();
  if ((io.ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0 || io.WantTextInput) return;
  if (ImGui::IsKeyChordPressed(ImGuiKey_M)) filters_.toggle_message();
  if (ImGui::IsKeyChordPressed(ImGuiKey_LeftBracket)) zoom_ = next_zoom(zoom_, false);
  if (ImGui::IsKeyChordPressed(ImGuiKey_RightBracket)) zoom_ = next_zoom(zoom_, true);
  if (marked_ && is_enter_pressed()) {
    const Layout& layout = layout_.shown();
    scene.chrome.by_hand = target_of(scene, layout.item_of(layout.rows[*marked_]));
  }
}

// A fold is never first, last or beside another, so one more step always passes it.
void SequencePanel::mark_neighbour(const Scene& scene, int steps) {
  const Layout& layout = layout_.shown();
  if (layout.rows.empty()) return;
  // With no mark, the keyboard starts between what has happened and what has not.
  const std::size_t before = marked_ ? *marked_ : layout.rows_begun_by(now_);
  std::size_t index = steps > 0 ? std::min(before + (marked_ ? 1 : 0), layout.rows.size() - 1)
                                : std::max<std::size_t>(before, 1) - 1;
  if (layout.rows[index].is_fold) index = steps > 0 ? index + 1 : index - 1;
  go_to(scene, layout.rows[index], layout.time_of(layout.rows[index]));
  marked_ = index;
  follows_ = true;
}

void SequencePanel::obey_wheel(const Scene& scene, const Rect& area) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!is_hovered(area) || (io.MouseWheel == 0 && io.MouseWheelH == 0)) return;
  if (io.KeyCtrl) {
    if (io.MouseWheel != 0) zoom_ = next_zoom(zoom_, io.MouseWheel > 0);
    return;
  }
  // Otherwise the diagram would scroll back to the cursor.
  scene.session.transport()->pause();
  follows_ = false;
  view_.scrolled_right -=
      (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * wheel_notch * view_.em;
  if (!io.KeyShift) view_.scrolled_down -= io.MouseWheel * wheel_notch * depth_per_em;
}

double SequencePanel::depth_shown() const {
  return view_.box.height() * depth_per_em / view_.em;
}

// Leaves the area with the heads and the rows, and without the scroll bars.
void SequencePanel::fit(const Canvas& canvas, const exports::Surface& surface, Rect& area) {
  const Layout& layout = layout_.shown();
  area.take_right(canvas.u(bar_width));
  const Scale scale = fitting_scale(layout, surface, canvas.u(usual_em), area.width());
  const float em = scale.em * zoom_;
  if (std::exchange(view_.em, em) != em && view_.layout != nullptr) follows_ = true;
  view_.layout = &layout;
  view_.gutter = gutter_for(layout, surface, em);
  const float even = (area.width() - view_.gutter) / static_cast<float>(layout.columns.size());
  view_.column_width = std::max(even, scale.least_column * em);
  if (view_.column_width > even) area.take_bottom(canvas.u(bar_width));
  const float old_height = view_.box.height();
  view_.box = {area.left, std::round(area.top + exports::heads_height * em), area.right,
               area.bottom};
  if (view_.box.height() < old_height) follows_ = true;
}

void SequencePanel::follow(const Scene& scene) {
  if (!follows_) return;
  const Layout& layout = *view_.layout;
  const double depth = marked_ ? layout.rows[*marked_].top : layout.depth_at(now_);
  const double wanted =
      std::clamp(view_.scrolled_down, depth - depth_shown() * (1 - share_below_cursor),
                 depth - depth_shown() * share_above_cursor);
  const double way = wanted - view_.scrolled_down;
  // While it plays it glides, unless it has fallen far behind.
  follows_ = scene.session.transport()->is_playing() && std::abs(way) < depth_shown() / 2;
  view_.scrolled_down +=
      follows_ ? way * std::min(1.0, ImGui::GetIO().DeltaTime * easing_per_second) : way;

  const std::size_t begun = marked_ ? *marked_ + 1 : layout.rows_begun_by(now_);
  if (begun == 0 || (follows_ && !marked_)) return;
  const auto column =
      static_cast<float>(layout.column_of[layout.item_of(layout.rows[begun - 1]).from.value]);
  const float left = (column - 0.5F) * view_.column_width;
  view_.scrolled_right = std::min(
      std::max(view_.scrolled_right, left + 2 * view_.column_width - columns_of(view_).width()),
      left);
}

void SequencePanel::keep_in_bounds() {
  view_.scrolled_down =
      std::max(0.0, std::min(view_.scrolled_down, view_.layout->height - depth_shown()));
  view_.scrolled_right =
      std::max(0.0F, std::min(view_.scrolled_right, width_of(view_) - columns_of(view_).width()));
}

void SequencePanel::draw_scroll_bars(const Canvas& canvas, const Rect& area) {
  const Layout& layout = *view_.layout;
  const Rect columns = columns_of(view_);
  keep_in_bounds();
  view_.scrolled_down = scroll_bar(canvas, "sequence.scroll",
                                   {columns.right, columns.top, area.right, columns.bottom},
                                   view_.scrolled_down, depth_shown(), layout.height);
  view_.scrolled_right = static_cast<float>(scroll_bar(
      canvas, "sequence.scroll_across", {columns.left, columns.bottom, columns.right, area.bottom},
      view_.scrolled_right, columns.width(), width_of(view_)));
}

void SequencePanel::go_to(const Scene& scene, sim::Instant instant) {
  Transport& transport = *scene.session.transport();
  transport.pause_at(instant);
  // What was clicked is in view, and must stay under the pointer.
  now_ = transport.now();
  follows_ = false;
  marked_.reset();
}

void SequencePanel::go_to(const Scene& scene, const Row& row, sim::Instant instant) {
  go_to(scene, instant);
  const Layout& layout = layout_.shown();
  const Item& item = layout.item_of(row);
  if (row.is_fold || item.message_count == 0) return;
  if (!layout.sequence->is_about(item, scene.session.selected())) {
    scene.session.select(layout.sequence->messages_of(item).front());
  }
  selected_ = scene.session.selected();
}

void SequencePanel::touch_rows(const Scene& scene, const exports::Surface& surface,
                               Attention& attention) {
  const Layout& layout = *view_.layout;
  for (const Row& row : view_.rows()) {
    const Item& item = layout.item_of(row);
    const bool is_arrow = !row.is_fold && item.form != Form::note;
    const Rect box =
        rect_of(view_.box_of(row, surface)).inset(is_arrow ? lifeline_reach * view_.em : 0, 0);
    const Touch state = touch(scene.canvas, id_of(row.is_fold ? "fold" : "item", row.item),
                              box.within(columns_of(view_)));
    if (!state.hovered && !state.clicked) continue;
    attention.hovered_row = &row;
    if (wants_hint()) scene.canvas.hint(hint_for(scene, layout, row));
    if (!state.clicked) continue;
    go_to(scene, row, best_moment_of(layout, row));
    if (row.is_fold) continue;
    marked_ = layout.index_of(row);
    scene.chrome.by_hand = target_of(scene, item);
  }
}

void SequencePanel::touch_lifelines(const Scene& scene, Attention& attention) {
  const Layout& layout = *view_.layout;
  Rect bounds = columns_of(view_);
  bounds.top -= exports::heads_height * view_.em;
  for (std::size_t column = 0; column < layout.columns.size(); ++column) {
    const auto& [name, node] = layout.sequence->lifelines[layout.columns[column].lifeline];
    if (!node || !can_fail(scene.topology.cast.part_of(node).role)) continue;
    const float x = view_.x_of(column);
    const auto offer = [&](std::string_view part, float reach, float top, float bottom,
                           sim::Instant instant) {
      const Touch state = touch(scene.canvas, id_of(part, column),
                                Rect{x - reach, top, x + reach, bottom}.within(bounds));
      if (!state.hovered && !state.clicked) return;
      attention.hovered_column = column;
      if (wants_hint()) {
        scene.canvas.hint(text::say("sequence.hint.lifeline", arg("node", name),
                                    arg("time", analysis::clock_words(instant))));
      }
      if (!state.clicked) return;
      go_to(scene, instant);
      scene.chrome.by_hand = {&scene.lane, {}, node};
    };
    const float pointer = std::clamp(ImGui::GetMousePos().y, view_.box.top, view_.box.bottom);
    offer("head", view_.column_width * 0.35F, bounds.top, view_.box.top, now_);
    offer("lifeline", lifeline_reach * view_.em, view_.box.top, view_.box.bottom,
          layout.instant_at(view_.depth_at(pointer)));
  }
}

// A drag moves the diagram, and a click the cursor.
void SequencePanel::touch_background(const Scene& scene) {
  const Touch state = touch(scene.canvas, "sequence.background", rect_of(view_.box));
  if (!state.hovered && !state.held) return;
  const ImGuiIO& io = ImGui::GetIO();
  const bool has_dragged = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >
                           io.MouseDragThreshold * io.MouseDragThreshold;
  ImGui::SetMouseCursor(state.held && has_dragged ? ImGuiMouseCursor_ResizeAll
                                                  : ImGuiMouseCursor_Arrow);
  if (state.held && has_dragged) {
    scene.session.transport()->pause();
    view_.scrolled_right -= io.MouseDelta.x;
    view_.scrolled_down -= io.MouseDelta.y * depth_per_em / view_.em;
    keep_in_bounds();
  } else if (state.clicked && !has_dragged) {
    go_to(scene, view_.layout->instant_at(view_.depth_at(io.MousePos.y)));
  }
}

}  // namespace acklab::gui
