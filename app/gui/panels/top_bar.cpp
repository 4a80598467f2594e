#include "app/gui/panels/top_bar.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"

namespace acklab::gui {
namespace {

using scenario::BrokerKind;
using text::phrase;

constexpr std::array tab_order{View::explore, View::compare};

// "No broker" is on offer only as the present choice: Undo is the way back to it.
void draw_broker_choice(const Canvas& canvas, Session& session, Rect& row) {
  const std::optional<BrokerKind> current = session.comparison()->broker();
  std::vector<std::string> labels;
  for (const BrokerKind broker :
       {BrokerKind::kafka, BrokerKind::rabbitmq, BrokerKind::sqs, BrokerKind::none}) {
    if (broker != BrokerKind::none || current == broker) labels.emplace_back(broker_name(broker));
  }
  std::optional<std::size_t> chosen;
  if (current) chosen = static_cast<std::size_t>(*current);
  const Rect box = row.take_right(canvas.u(6.6F) * static_cast<float>(labels.size()));
  if (const auto clicked =
          segments(canvas, "broker", box.with_height(canvas.u(2.35F)), labels, chosen)) {
    session.switch_broker(static_cast<BrokerKind>(*clicked));
  }
}

void draw_tabs(const Canvas& canvas, Session& session, const Rect& box) {
  std::vector<std::string> labels;
  for (const View view : tab_order) {
    labels.push_back(
        text::say("editing.view." + std::string(view_names.at(static_cast<std::size_t>(view)))));
  }
  const auto chosen = std::ranges::find(tab_order, session.view()) - tab_order.begin();
  if (const auto clicked =
          segments(canvas, "view", box, labels, static_cast<std::size_t>(chosen))) {
    session.show(tab_order.at(*clicked));
  }
}

}  // namespace

void draw_top_bar(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
  const Palette& palette = canvas.palette();
  canvas.fill(area, palette.card, 0);
  canvas.line({area.left, area.bottom}, area.max(), palette.border, 0);
  Rect row = area.inset(canvas.u(1.2F), 0);

  const auto icon_button = [](const std::string& id, Icon icon) {
    return Button{
        .id = id, .icon = icon, .hint = phrase("window.top." + id), .emphasis = Emphasis::bare};
  };
  if (press_at_right(canvas, row, icon_button("shortcuts", Icon::keyboard)))
    chrome.shortcuts_open = true;
  if (press_at_right(canvas, row, icon_button("theme", Icon::theme))) chrome.switch_theme();
  if (press_at_right(canvas, row,
                     {.id = "open",
                      .label = phrase("window.top.open"),
                      .hint = phrase("window.top.open_hint")})) {
    chrome.library_open = true;
  }

  row.take_left(canvas.u(0.2F));
  row.left =
      canvas.text(row, phrase("window.name"), type::heading, palette.ink).right + canvas.u(1.5F);
  if (session.comparison() == nullptr) return;
  row.take_right(canvas.u(1));
  if (session.view() == View::compare) draw_broker_choice(canvas, session, row);
  const Rect tabs =
      Rect::around(area.centre(), ImVec2(7.0F * tab_order.size(), 2.35F) * canvas.u(1));
  draw_tabs(canvas, session, tabs);
  row.right = tabs.left - canvas.u(1.5F);
  if (session.is_running()) {
    row.right = canvas
                    .text(row, phrase("window.top.running"), type::label,
                          canvas.strong(Tone::accent), Align::right)
                    .left -
                canvas.u(1);
  }
  canvas.text(row.moved(0, canvas.u(0.12F)), title_of(*session.comparison()),
              {Face::regular, 1.15F}, palette.muted);
}

}  // namespace acklab::gui
