#include "app/gui/sequence/filter_menu.hpp"

#include "app/gui/look/fields.hpp"
#include "app/gui/words/event_words.hpp"
#include "core/analysis/sequence/captions.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::sequence::Filter;
using analysis::sequence::Lifelines;
using analysis::sequence::Sequence;
using analysis::sequence::Topic;
using text::phrase;

constexpr const char* popup_id = "sequence.filters";

// In units.
constexpr float row_height = 1.95F;
constexpr float column_width = 14.5F;
constexpr float padding = 0.8F;

// Returns true if it was clicked.
bool tick_row(const Canvas& canvas, const std::string& id, Rect row, std::string_view label,
              bool is_ticked) {
  const Touch state = touch(canvas, id, row);
  if (state.hovered) canvas.fill(row, canvas.tint(Tone::neutral), 0.35F);
  const Rect box = Rect::around(row.take_left(canvas.u(2)).centre(), ImVec2(1, 1) * canvas.u(1.1F));
  if (is_ticked) {
    canvas.fill(box, canvas.strong(Tone::accent), 0.22F);
    draw_icon(Icon::tick, box.centre(), canvas.u(0.7F), canvas.palette().on_strong);
  } else {
    canvas.outline(box, canvas.palette().wire, 0.22F, 0.1F);
  }
  canvas.text(row, label, type::control, canvas.palette().ink);
  return state.clicked;
}

void draw_heading(const Canvas& canvas, Rect& column, std::string_view words) {
  canvas.text(column.take_top(canvas.u(row_height)).inset(canvas.u(0.45F), 0), words, type::caption,
              canvas.palette().muted);
}

}  // namespace

Filter FilterMenu::filter_for(const Sequence& sequence, scenario::MessageId selected) const {
  Filter filter = topics_;
  if (only_selected_) filter.message = selected;
  for (std::size_t index = 0; index < sequence.lifelines.all.size(); ++index) {
    if (hidden_lifelines_.contains(sequence.lifelines.all[index].name)) {
      filter.hidden_lifelines.insert(analysis::sequence::LifelineId::at(index));
    }
  }
  return filter;
}

bool FilterMenu::is_changed() const {
  return topics_ != Filter{} || !hidden_lifelines_.empty();
}

void FilterMenu::draw(const Scene& scene, Rect& row) {
  const Canvas& canvas = scene.canvas;
  const Rect before = row;
  if (press_at_right(canvas, row,
                     {.id = "sequence.filter",
                      .label = phrase("sequence.panel.filter"),
                      .hint = phrase("sequence.panel.filter_hint"),
                      .emphasis = is_changed() ? Emphasis::primary : Emphasis::outlined})) {
    ImGui::OpenPopup(popup_id);
  }
  if (ImGui::IsPopupOpen(popup_id)) draw_popup(scene, before);

  const scenario::MessageId selected = scene.session.selected();
  if (!selected) return;
  const std::string label = words_about(scene.lane, "sequence.panel.only", selected);
  if (press_at_right(canvas, row,
                     {.id = "sequence.only",
                      .label = label,
                      .hint = phrase("sequence.panel.only_hint"),
                      .emphasis = only_selected_ ? Emphasis::primary : Emphasis::outlined})) {
    toggle_message();
  }
}

void FilterMenu::draw_popup(const Scene& scene, const Rect& button) {
  const Canvas& canvas = scene.canvas;
  const Sequence& sequence = *scene.lane.diagram.sequence;
  const auto rows = static_cast<float>(std::max(
      sequence.topics.count(), std::min(sequence.lifelines.all.size(), sequence.topics.size())));
  const ImVec2 size =
      ImVec2(2 * (column_width + padding), (rows + 2.2F) * row_height + 2 * padding) * canvas.u(1);
  const float lowest = ImGui::GetIO().DisplaySize.y - size.y - canvas.u(padding);
  const ImVec2 corner{std::max(0.0F, button.right - size.x),
                      std::min(button.bottom + canvas.u(0.2F), lowest)};
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  if (!ImGui::BeginPopup(popup_id, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar |
                                       ImGuiWindowFlags_NoScrollWithMouse)) {
    return;
  }
  canvas.outline(Rect::at(corner, size).inset(1, 1), canvas.palette().wire, 0.5F, 0);
  Rect right = Rect::at(corner, size).inset(canvas.u(padding), canvas.u(padding));
  const Rect footer = right.take_bottom(canvas.u(row_height)).inset(canvas.u(0.45F), 0);
  Rect left = right.take_left(right.width() / 2);

  draw_heading(canvas, left, phrase("sequence.panel.topics"));
  for (std::size_t index = 0; index < sequence.topics.size(); ++index) {
    const auto topic = static_cast<Topic>(index);
    if (sequence.topics[index] &&
        tick_row(canvas, "sequence.topic." + std::to_string(index),
                 left.take_top(canvas.u(row_height)), name_of(topic, scene.lane.lane.scenario),
                 !topics_.hides(topic))) {
      topics_.toggle(topic);
    }
  }
  draw_heading(canvas, right, phrase("sequence.panel.lifelines"));
  draw_lifelines(canvas, sequence.lifelines, right);
  if (is_changed() && link(canvas, "sequence.reset", footer, phrase("sequence.panel.reset"))) {
    topics_ = {};
    hidden_lifelines_.clear();
  }
  ImGui::EndPopup();
}

void FilterMenu::draw_lifelines(const Canvas& canvas, const Lifelines& lifelines,
                                const Rect& area) {
  const ScrollArea scroll("lifelines", area,
                          canvas.u(row_height) * static_cast<float>(lifelines.all.size()));
  Rect rest = scroll.content();
  for (std::size_t index = 0; index < lifelines.all.size(); ++index) {
    const std::string& name = lifelines.all[index].name;
    if (tick_row(canvas, "sequence.shows." + std::to_string(index),
                 rest.take_top(canvas.u(row_height)), name, !hidden_lifelines_.contains(name)) &&
        hidden_lifelines_.erase(name) == 0) {
      hidden_lifelines_.insert(name);
    }
  }
}

}  // namespace acklab::gui
