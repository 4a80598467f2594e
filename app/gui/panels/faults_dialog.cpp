#include "app/gui/panels/faults_dialog.hpp"

#include <array>

#include <fmt/format.h>

#include "app/gui/editor/code_view.hpp"
#include "app/gui/editor/plan_list.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

constexpr auto percents =
    std::to_array<std::optional<std::uint32_t>>({std::nullopt, 1, 5, 10, 25, 50});

std::string attempt_words(std::size_t attempt) {
  return say(attempt == 0 ? "window.faults.every_attempt" : "window.faults.attempt",
             arg("number", attempt));
}

void draw_plan(const Canvas& canvas, Session& session, Rect area) {
  draw_caption(canvas, area, phrase("window.faults.plan"));
  const float width = area.width() - ImGui::GetStyle().ScrollbarSize;
  const PlanList plan(canvas, session, width, type::label);
  if (plan.height() == 0) {
    canvas.text(area.take_top(canvas.u(2.3F)), phrase("window.story.no_faults"), type::body,
                canvas.palette().muted);
  }
  const ScrollArea scroll("plan", area, plan.height());
  plan.draw(Rect(scroll.content()).take_left(width), area);
}

std::string spot_words(const Comparison& comparison, const FaultSpot& spot) {
  const bool is_step = sim::info_of(spot.site).kind == sim::SiteKind::step;
  std::string site = is_step ? scenario::step_words(spot.site, "window.step.")
                             : common_packet_words(comparison, spot.site);
  if (!is_step && !spot.is_ambiguous) return site;
  return say(is_step ? "window.faults.step_of" : "window.faults.packet_of", arg("site", site),
             arg("actor", spot.actor));
}

void draw_spelling(const Canvas& canvas, Rect area, const sim::Fault& fault) {
  canvas.panel(area, canvas.palette().inset, 0.5F);
  area = area.inset(canvas.u(0.9F), canvas.u(0.6F));
  draw_toml(canvas, scenario::to_toml(fault),
            {.view = area, .corner = area.min(), .wrap_width = area.width()});
}

}  // namespace

void FaultsDialog::draw(const Canvas& canvas, Session& session, bool& open) {
  const Dialog dialog(canvas, "faults", phrase("window.faults.heading"), {74, 43}, open);
  if (!dialog) return;
  Rect rest = dialog.body();
  const Rect plan = rest.take_left(canvas.u(32));
  const Rect gutter = rest.take_left(canvas.u(3.6F));
  canvas.line({gutter.centre().x, gutter.top}, {gutter.centre().x, gutter.bottom},
              canvas.palette().border, 0);
  draw_plan(canvas, session, plan);
  // An error shows behind the dialog, and a new fault is there to be watched.
  if (draw_form(canvas, session, rest) ||
      (!session.error().empty() && !ImGui::IsWindowAppearing())) {
    open = false;
  }
  if (ImGui::IsWindowAppearing()) session.dismiss_error();
}

bool FaultsDialog::draw_form(const Canvas& canvas, Session& session, Rect area) {
  draw_caption(canvas, area, phrase("window.faults.add_heading"));
  const Comparison& comparison = *session.comparison();
  const FaultMenu menu = fault_menu(comparison.fault_spots, choice_);
  if (menu.verbs.empty()) {
    canvas.text(area.take_top(canvas.u(2.3F)), phrase("window.faults.nothing"), type::body,
                canvas.palette().muted);
    return false;
  }
  choice_ = menu.choice;
  Rect footer = area.take_bottom(canvas.u(2.9F));
  area.take_bottom(canvas.u(0.7F));
  draw_spelling(canvas, area.take_bottom(canvas.u(9.6F)), menu.fault);
  Rect caption = area.take_bottom(canvas.u(1.8F));
  draw_caption(canvas, caption, phrase("window.faults.spelling"));
  draw_fields(canvas, comparison, menu, area);

  const bool is_planned = comparison.plans(menu.fault);
  const bool added = press_at_right(canvas, footer,
                                    {.id = "add",
                                     .label = phrase("window.faults.add"),
                                     .emphasis = Emphasis::primary,
                                     .enabled = !is_planned});
  canvas.paragraph(footer,
                   is_planned ? say("window.faults.planned") : fault_words(comparison, menu.fault),
                   type::label, is_planned ? canvas.palette().muted : canvas.palette().ink);
  if (added) session.add_fault(menu.fault);
  return added;
}

void FaultsDialog::draw_fields(const Canvas& canvas, const Comparison& comparison,
                               const FaultMenu& menu, Rect& area) {
  std::vector<std::string> verbs;
  verbs.reserve(menu.verbs.size());
  for (const sim::Verb verb : menu.verbs) verbs.push_back(capitalised(sign_of(verb).words));
  const auto verb =
      static_cast<std::size_t>(std::ranges::find(menu.verbs, choice_.verb) - menu.verbs.begin());
  if (const auto picked = segments(canvas, "verb", area.take_top(canvas.u(2.35F)), verbs, verb)) {
    choice_.verb = menu.verbs[*picked];
  }

  const auto field = [&](const std::string& name, std::size_t count, std::size_t chosen,
                         const std::function<std::string(std::size_t)>& label_of) {
    area.take_top(canvas.u(0.7F));
    Rect row = area.take_top(canvas.u(control_height));
    canvas.text(row.take_left(canvas.u(6.5F)), phrase("window.faults.field." + name), type::body,
                canvas.palette().muted);
    return dropdown(canvas, name, row, label_of(chosen), count, chosen, label_of);
  };
  if (const auto picked = field("where", menu.spots.size(), menu.spot, [&](std::size_t index) {
        return spot_words(comparison, *menu.spots[index]);
      })) {
    choice_.site = menu.spots[*picked]->site;
    choice_.actor = menu.spots[*picked]->actor;
  }
  const std::vector<FaultSpot::Arrival>& arrivals = menu.spots[menu.spot]->arrivals;
  const sim::Noun noun = sim::info_of(menu.choice.site).noun;
  // The first entry is one chosen message, and the rest are chances.
  const auto chance =
      static_cast<std::size_t>(std::ranges::find(percents, choice_.percent) - percents.begin());
  if (const auto picked = field("which", percents.size(), chance, [](std::size_t index) {
        return say(index == 0 ? "window.faults.chosen" : "window.faults.by_chance",
                   arg("percent", percents.at(index).value_or(0)));
      })) {
    choice_.percent = percents.at(*picked);
  }
  if (!menu.choice.percent && menu.choice.message) {
    if (const auto picked = field(std::string(scenario::key_of(noun)), arrivals.size(),
                                  menu.arrival, [&](std::size_t index) {
                                    return scenario::subject_words(noun, arrivals[index].message);
                                  })) {
      choice_.message = arrivals[*picked].message;
    }
  }
  if (!menu.choice.percent) {
    if (const auto picked = field("attempt", arrivals[menu.arrival].attempts + 1,
                                  menu.choice.attempt, attempt_words)) {
      choice_.attempt = static_cast<sim::Attempt>(*picked);
    }
  }
  if (menu.durations.empty()) return;
  const auto duration = static_cast<std::size_t>(
      std::ranges::find(menu.durations, menu.choice.duration) - menu.durations.begin());
  if (const auto picked = field(std::string(scenario::info_of(menu.choice.verb).duration_key),
                                menu.durations.size(), duration, [&](std::size_t index) {
                                  return scenario::format_duration(menu.durations[index]);
                                })) {
    choice_.duration = menu.durations[*picked];
  }
}

}  // namespace acklab::gui
