#include "app/gui/explore/event_list.hpp"

#include <cmath>
#include <utility>

#include "app/gui/look/fields.hpp"
#include "app/gui/look/scroll_bar.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

constexpr float row_height = 1.6F;  // units
constexpr double rows_per_notch = 3;
constexpr Type sentence_type{Face::regular, 1.0F};
constexpr Type time_type{Face::mono, 0.9F};

Sign sign_at(const Scene& scene, sim::RecordId id) {
  if (const auto kind = analysis::anomaly_at(scene.lane.run, id)) return sign_of(*kind);
  const sim::Record& record = scene.timeline[id];
  if (record.kind == sim::EngineEvent::fault_struck) {
    return {{}, sign_of(record.detail.as<sim::Verb>()).icon, Tone::danger};
  }
  if (analysis::is_trouble(scene.lane.run, id)) return {{}, Icon::warning, Tone::danger};
  if (record.kind == messaging::Event::effect) return {{}, Icon::tick, Tone::good};
  return {};
}

bool is_a_departure(const sim::Record& record) {
  return record.kind == sim::EngineEvent::packet_sent &&
         sim::info_of(record.detail.as<sim::Site>()).kind != sim::SiteKind::control;
}

}  // namespace

void EventList::draw(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  draw_controls(scene, area.take_top(canvas.u(control_height)));
  area.take_top(canvas.u(0.5F));
  if (search_->size() == 0 && search_->is_done()) {
    canvas.text(area.take_top(canvas.u(4)), phrase("explore.events.none"), type::body,
                canvas.palette().muted, Align::centre);
  }

  const auto fit = static_cast<std::size_t>(std::max(area.height(), 0.0F) / canvas.u(row_height));
  const std::size_t shown = std::min(fit, search_->size());
  if (shown == 0) return;
  const float pitch = area.height() / static_cast<float>(fit);
  follow(scene, shown);
  if (is_hovered(area)) first_row_ -= ImGui::GetIO().MouseWheel * rows_per_notch;
  list_scroll_bar(canvas, "events.scroll", area.take_right(canvas.u(1)), shown, search_->size(),
                  first_row_);

  const float clock_width =
      canvas.width_of(clock_words(scene.session.comparison()->clock.end()), time_type);
  ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, true);
  for (std::size_t row = 0; row < shown; ++row) {
    draw_row(scene, area.take_top(pitch), static_cast<std::size_t>(first_row_) + row, clock_width);
  }
  ImGui::PopItemFlag();
}

void EventList::draw_controls(const Scene& scene, Rect row) {
  const Canvas& canvas = scene.canvas;
  const scenario::MessageId selected = scene.session.selected();
  if (!selected && scope_ == Scope::message) scope_ = Scope::all;
  std::vector<std::string> labels{say("explore.events.all"), say("explore.events.trouble")};
  if (selected) labels.push_back(words_about(scene.lane, "window.copy.message", selected));
  const float width = canvas.u(6.6F) * static_cast<float>(labels.size());
  if (const auto clicked = segments(canvas, "events.scope", row.take_right(width), labels,
                                    static_cast<std::size_t>(scope_))) {
    scope_ = static_cast<Scope>(*clicked);
  }
  row.take_right(canvas.u(0.8F));
  const Rect count = row.take_right(canvas.u(8));
  row.take_right(canvas.u(0.5F));

  if (std::exchange(scene.chrome.wants_search, false)) ImGui::SetKeyboardFocusHere();
  text_field(canvas, "events.search", row, query_, phrase("explore.events.search"));

  analysis::EventFilter filter{analysis::words_of(query_),
                               scope_ == Scope::message ? selected : scenario::MessageId{},
                               scope_ == Scope::trouble};
  if (!search_ || !search_->is_of(scene.session.comparison(), filter)) {
    search_.emplace(scene.session.share_explored(), std::move(filter));
    cursor_ = {};
  }
  search_->update();
  if (!search_->is_done()) scene.chrome.is_waiting = true;
  const char* key = search_->size() == 1 ? "explore.events.one" : "explore.events.count";
  canvas.text(
      count,
      say(search_->is_done() ? key : "explore.events.searching",
          arg("count", count_words(search_->size())), arg("percent", search_->percent_done())),
      {Face::regular, type::note.size}, canvas.palette().muted, Align::right);
}

// Keeps the marked row in sight when the cursor or the keyboard moves it.
void EventList::follow(const Scene& scene, std::size_t rows_shown) {
  bool has_moved = std::exchange(cursor_, scene.cursor) != scene.cursor;
  if (has_moved) marked_ = scene.cursor;
  if (const int steps = scene.chrome.take_scroll(); steps != 0) {
    const std::size_t passed = search_->rows_up_to(marked_);
    go_to(scene, (*search_)[steps > 0 ? std::min(passed, search_->size() - 1)
                                      : std::max<std::size_t>(passed, 2) - 2]);
    has_moved = true;
  }
  if (!has_moved) return;
  const auto row = static_cast<double>(search_->rows_up_to(marked_)) - 1;
  const auto rows = static_cast<double>(rows_shown);
  const double margin = std::floor(rows / 4);
  first_row_ = std::clamp(first_row_, row - rows + 1 + margin, row - margin);
}

void EventList::go_to(const Scene& scene, sim::RecordId id) {
  const sim::Record& record = scene.timeline[id];
  scene.session.transport()->pause_at(record.time);
  if (record.subject) scene.session.select(record.subject);
  cursor_ = scene.timeline.cursor_at(record.time);
  marked_ = id;
}

void EventList::draw_row(const Scene& scene, Rect row, std::size_t index, float clock_width) {
  const Canvas& canvas = scene.canvas;
  const Palette& palette = canvas.palette();
  const sim::RecordId id = (*search_)[index];
  const sim::Record& record = scene.timeline[id];
  const bool is_marked = index + 1 == search_->rows_up_to(marked_);
  const bool is_pointed_at = ImGui::IsMouseHoveringRect(row.min(), row.max());
  if (is_marked || is_hovered(row)) {
    canvas.fill(row, canvas.tint(is_marked ? Tone::accent : Tone::neutral), 0.35F);
  }
  if (is_a_departure(record) && (is_marked || is_pointed_at) &&
      press(canvas, row.take_right(canvas.u(2.2F)),
            {.id = "events.strike." + std::to_string(id.value),
             .icon = Icon::bolt,
             .hint = phrase("explore.events.strike"),
             .emphasis = Emphasis::bare})) {
    scene.chrome.by_hand = {&scene.lane, id};
  }
  if (touch(canvas, "events.row." + std::to_string(id.value), row).clicked) go_to(scene, id);

  const bool is_selected = record.subject && record.subject == scene.session.selected();
  if (is_selected) {
    canvas.fill(row.inset(0, canvas.u(0.15F)).take_left(canvas.u(0.22F)),
                canvas.strong(Tone::accent), 0.11F);
  }
  row.take_left(canvas.u(0.6F));
  const bool repeats_time = index > static_cast<std::size_t>(first_row_) &&
                            scene.timeline[(*search_)[index - 1]].time == record.time;
  canvas.text(row.take_left(clock_width), repeats_time ? "" : clock_words(record.time), time_type,
              palette.muted, Align::right);
  const Sign sign = sign_at(scene, id);
  const ImU32 colour = canvas.strong(sign.tone);
  draw_icon(sign.icon, row.take_left(canvas.u(2.1F)).centre(), canvas.u(0.85F), colour);
  row.take_right(canvas.u(0.5F));
  canvas.text(row.take_right(canvas.width_of(sign.words, type::caption) + canvas.u(0.4F)),
              sign.words, type::caption, colour, Align::right);
  canvas.text(row, analysis::sentence_of(scene.lane.run, scene.broker(), id),
              {is_selected ? Face::medium : Face::regular, sentence_type.size},
              id <= scene.cursor ? palette.ink : palette.muted);
}

}  // namespace acklab::gui
