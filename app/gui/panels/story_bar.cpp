#include "app/gui/panels/story_bar.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using scenario::BrokerKind;
using text::phrase;

constexpr float bar_height = 3.9F;
constexpr float most_story_height = 4.3F;
constexpr float most_error_height = 4.3F;

// "No broker" is on offer only as the present choice: Undo is the way back to it.
void draw_broker_choice(const Canvas& canvas, Session& session, BrokerKind current, Rect& row) {
  std::vector<std::string> labels;
  for (const BrokerKind broker :
       {BrokerKind::kafka, BrokerKind::rabbitmq, BrokerKind::sqs, BrokerKind::none}) {
    if (broker != BrokerKind::none || current == broker) labels.emplace_back(broker_name(broker));
  }
  const Rect box = row.take_right(canvas.u(5.6F) * static_cast<float>(labels.size()));
  if (const auto clicked = segments(canvas, "broker", box.with_height(canvas.u(2.35F)), labels,
                                    static_cast<std::size_t>(current))) {
    session.switch_broker(static_cast<BrokerKind>(*clicked));
  }
}

void draw_controls(const Canvas& canvas, Session& session, Chrome& chrome, Rect& row) {
  if (press_at_right(canvas, row,
                     {.id = "add_lane",
                      .label = phrase("editing.lane.add"),
                      .hint = phrase("editing.lane.add_hint"),
                      .enabled = session.can_add_lane()})) {
    session.add_lane();
    chrome.settings_open = true;
  }
  if (press_at_right(canvas, row,
                     {.id = "faults",
                      .label = phrase("window.story.edit_faults"),
                      .hint = phrase("window.story.edit_faults_hint")})) {
    chrome.faults_open = true;
  }
  // Where the lanes compare brokers, one for all would undo their point.
  if (const std::optional<BrokerKind> broker = session.comparison()->broker()) {
    draw_broker_choice(canvas, session, *broker, row);
  }
}

}  // namespace

void draw_story_bar(const Canvas& canvas, Session& session, Chrome& chrome, Rect& area) {
  Rect row = Rect(area).take_top(canvas.u(bar_height)).inset(canvas.u(1.2F), 0);
  draw_controls(canvas, session, chrome, row);
  row.take_left(canvas.u(0.2F));
  row.take_right(canvas.u(1));

  const std::string story = story_of(*session.comparison());
  Type size = type::lead;
  if (canvas.width_of(story, size) > row.width()) size.size = 1.15F;
  if (canvas.height_of(story, size, row.width()) > canvas.u(bar_height - 0.6F)) size.size = 1.05F;
  const float height =
      std::min(canvas.height_of(story, size, row.width()), canvas.u(most_story_height));
  const Rect bar = area.take_top(std::max(canvas.u(bar_height), height + canvas.u(1.4F)));
  canvas.paragraph(bar.across(row).with_height(height), story, size, canvas.palette().ink);
}

void draw_error(const Canvas& canvas, Session& session, Rect& area) {
  if (session.error().empty()) return;
  const std::string& words = session.error();
  const float width = area.width() - canvas.u(9);
  const float height =
      std::min(canvas.height_of(words, type::label, width), canvas.u(most_error_height));
  Rect box = area.take_top(height + canvas.u(1.4F)).inset(canvas.u(1.2F), 0);
  area.take_top(canvas.u(0.7F));
  canvas.fill(box, canvas.tint(Tone::danger), 0.6F);
  draw_icon(Icon::warning, box.take_left(canvas.u(3.2F)).centre(), canvas.u(1.3F),
            canvas.strong(Tone::danger));
  box.take_right(canvas.u(0.4F));
  const bool dismissed = press_at_right(canvas, box,
                                        {.id = "dismiss",
                                         .icon = Icon::cross,
                                         .hint = phrase("window.dialog.close"),
                                         .emphasis = Emphasis::bare});
  canvas.paragraph(box.with_height(height), words, type::label, canvas.strong(Tone::danger));
  if (dismissed) session.dismiss_error();
}

}  // namespace acklab::gui
