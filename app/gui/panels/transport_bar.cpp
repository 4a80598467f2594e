#include "app/gui/panels/transport_bar.hpp"

#include <cmath>

#include <fmt/format.h>

#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/scrubber.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/text/catalogue.hpp"
#include "core/text/numbers.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

void draw_play_button(const Canvas& canvas, Transport& transport, const Rect& box) {
  const Touch state = touch(canvas, "play", box, phrase("window.transport.play"));
  if (state.clicked) transport.toggle();
  canvas.fill(box, faded(canvas.strong(Tone::accent), state.hovered ? 0.86F : 1), 2);
  Icon icon = transport.is_at_end() ? Icon::replay : Icon::play;
  if (transport.is_playing()) icon = Icon::pause;
  draw_icon(icon, box.centre(), box.height() * 0.42F, canvas.palette().on_strong);
}

void draw_buttons(const Canvas& canvas, Transport& transport, Rect& row) {
  const auto pressed = [&](const std::string& id, Icon icon, bool enabled) {
    const float side = canvas.u(control_height);
    return press(canvas, row.take_left(side).with_height(side),
                 {.id = id,
                  .icon = icon,
                  .hint = phrase("window.transport." + id),
                  .emphasis = Emphasis::bare,
                  .enabled = enabled});
  };
  const bool can_go_back = !transport.is_at_start();
  const bool can_go_on = !transport.is_at_end();
  if (pressed("jump_back", Icon::jump_back, can_go_back)) transport.jump(Direction::back);
  if (pressed("step_back", Icon::step_back, can_go_back)) transport.step(Direction::back);
  draw_play_button(
      canvas, transport,
      Rect::around(row.take_left(canvas.u(3.7F)).centre(), ImVec2(3, 3) * canvas.u(1)));
  if (pressed("step_forward", Icon::step_forward, can_go_on)) transport.step(Direction::forward);
  if (pressed("jump_forward", Icon::jump_forward, can_go_on)) transport.jump(Direction::forward);
}

void draw_speed(const Canvas& canvas, Transport& transport, Rect& row) {
  const std::vector<double>& speeds = transport.speeds();
  const auto label_of = [&](std::size_t index) {
    return say("window.transport.speed",
               arg("speed", text::with_decimal_mark(fmt::format("{}", speeds[index]))));
  };
  const float width = std::max(canvas.width_of(label_of(1), type::control),
                               canvas.width_of(label_of(speeds.size() - 1), type::control));
  const Rect box = row.take_right(width + canvas.u(2.6F)).with_height(canvas.u(control_height));
  if (const auto picked = dropdown(canvas, "speed", box, label_of(transport.speed_index()),
                                   speeds.size(), transport.speed_index(), label_of)) {
    transport.set_speed(speeds[*picked]);
  }
}

void draw_zoom(const Canvas& canvas, Chrome& chrome, Rect& row) {
  const auto words = [](float zoom) {
    return say("explore.percent", arg("number", std::lround(zoom * 100)));
  };
  const Rect box = row.take_right(canvas.u(5.6F)).with_height(canvas.u(control_height));
  row.take_right(canvas.u(0.5F));
  const auto chosen = std::ranges::lower_bound(zoom_levels, chrome.zoom) - zoom_levels.begin();
  if (const auto picked = dropdown(canvas, "zoom", box, words(chrome.zoom), zoom_levels.size(),
                                   static_cast<std::size_t>(chosen), [&](std::size_t index) {
                                     return words(zoom_levels.at(index));
                                   })) {
    chrome.zoom = zoom_levels.at(*picked);
  }
  if (is_hovered(box)) canvas.hint(phrase("explore.zoom"));
}

}  // namespace

void draw_transport_bar(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
  Transport& transport = *session.transport();
  canvas.fill(area, canvas.palette().card, 0);
  canvas.line(area.min(), {area.right, area.top}, canvas.palette().border, 0);
  Rect row = area.inset(canvas.u(1.2F), 0);
  draw_buttons(canvas, transport, row);
  draw_zoom(canvas, chrome, row);
  draw_speed(canvas, transport, row);

  const std::string last = clock_words(session.comparison()->clock.end());
  const Rect clock = row.take_left(canvas.width_of(last, type::clock) + canvas.u(0.9F));
  draw_scrubber(canvas, session, row.inset(canvas.u(1.1F), 0));
  canvas.text(clock, clock_words(transport.now()), type::clock, canvas.palette().ink, Align::right);
}

}  // namespace acklab::gui
