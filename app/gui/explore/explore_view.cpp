#include "app/gui/explore/explore_view.hpp"

#include <array>

#include "app/gui/explore/stage_card.hpp"
#include "app/gui/labs/cost_panel.hpp"
#include "app/gui/labs/runs_panel.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/scoreboard.hpp"
#include "app/gui/panels/settings_panel.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::phrase;

// In units.
constexpr float panel_gap = 0.7F;
constexpr ImVec2 card_padding{1.1F, 0.8F};
constexpr float why_width = 23;
constexpr float roomy_middle_width = 50;
constexpr float rail_width = 1.8F;
constexpr float least_card_height = 9;
constexpr float tabs_height = 2.5F;
constexpr float scoreboard_height = 12.4F;
constexpr float tallest_ending = 3.8F;

// Returns its inside.
Rect draw_card(const Canvas& canvas, const Rect& card) {
  canvas.panel(card, canvas.palette().card, 0.75F);
  return card.inset(canvas.u(card_padding.x), canvas.u(card_padding.y));
}

// Returns what is left of the row.
Rect draw_tabs(const Canvas& canvas, Chrome& chrome, Rect row) {
  draw_enlarge_button(canvas, chrome, Enlarged::panel, row);
  for (int number = 1; const Tab tab : tabs_of(chrome.lab)) {
    const std::string name(name_of(tab));
    const std::string_view label = phrase("explore.tab." + name + ".name");
    const Rect box = row.take_left(canvas.width_of(label, type::strong) + canvas.u(1.6F))
                         .moved(-canvas.u(0.8F), 0);
    const Touch state =
        touch(canvas, "tab." + name, box,
              text::say("explore.tab." + name + ".hint", text::arg("key", number++)));
    if (state.clicked) chrome.show(tab);
    const bool is_shown = chrome.tab == tab;
    const ImU32 accent = canvas.strong(Tone::accent);
    const ImU32 idle = state.hovered ? canvas.palette().ink : canvas.palette().muted;
    canvas.text(box, label, {is_shown ? Face::bold : Face::regular, type::strong.size},
                is_shown ? accent : idle, Align::centre);
    if (!is_shown) continue;
    canvas.fill(box.inset(canvas.u(0.8F), canvas.u(0.1F)).take_bottom(canvas.u(0.18F)), accent,
                0.1F);
  }
  return row;
}

// What is left of a side column that has no room. Returns true if it is clicked.
bool press_rail(const Canvas& canvas, const Rect& box, const std::string& name, Icon icon) {
  const Touch state = touch(canvas, "rail." + name, box, phrase("explore.rail." + name));
  canvas.panel(box, state.hovered ? canvas.tint(Tone::neutral) : canvas.palette().card, 0.6F);
  draw_icon(icon, box.centre(), canvas.u(0.9F), canvas.palette().muted);
  return state.clicked;
}

// Takes both side columns off the area, and returns the one for Why, unless that is a rail.
std::optional<Rect> draw_sides(const Canvas& canvas, Session& session, Chrome& chrome, Rect& area) {
  const bool is_enlarged = chrome.enlarged != Enlarged::nothing;
  const bool both_fit = area.width() >= canvas.u(settings_panel_width + why_width + 2 * panel_gap +
                                                 roomy_middle_width);
  const bool has_settings = !is_enlarged && (both_fit || chrome.favours_settings);
  const bool has_why = both_fit || !has_settings;
  const Rect left = area.take_left(canvas.u(has_settings ? settings_panel_width : rail_width));
  const Rect right = area.take_right(canvas.u(has_why ? why_width : rail_width));
  area = area.inset(canvas.u(panel_gap), 0);
  if (has_settings) {
    draw_settings_panel(canvas, session, chrome, left);
  } else if (press_rail(canvas, left, "settings", Icon::next)) {
    chrome.favours_settings = true;
    chrome.enlarged = Enlarged::nothing;
  }
  if (has_why) return right;
  if (press_rail(canvas, right, "why", Icon::previous)) chrome.favours_settings = false;
  return std::nullopt;
}

// Takes its card off the top of the column. A run that ends badly has room kept for saying so.
void draw_scoreboard(const Scene& scene, Rect& column) {
  const Canvas& canvas = scene.canvas;
  const std::string ending = ending_of(scene.lane.run.report);
  const float icon = canvas.u(1.4F);
  const float lines = std::min(
      canvas.height_of(ending, type::note, column.width() - canvas.u(2 * card_padding.x) - icon),
      canvas.u(tallest_ending));
  const float extra = ending.empty() ? 0 : lines + canvas.u(0.4F);
  Rect area = draw_card(canvas, column.take_top(canvas.u(scoreboard_height) + extra));
  Rect foot = area.take_bottom(extra).take_bottom(lines);
  if (!ending.empty() && scene.cursor == scene.timeline.end()) {
    const ImU32 red = canvas.strong(Tone::danger);
    draw_icon(Icon::warning, foot.take_left(icon).take_left(canvas.u(1)).centre(), canvas.u(0.9F),
              red);
    canvas.paragraph(foot, ending, type::note, red);
  }
  draw_money(scene, area.take_top(canvas.u(4.0F)));
  area.take_top(canvas.u(0.3F));
  draw_counts(scene, area);
}

}  // namespace

void ExploreView::draw_tab(const Canvas& canvas, Session& session, Chrome& chrome,
                           const Rect& toolbar, const Rect& area) {
  const Scene scene(canvas, session, chrome, session.explored());
  ImGui::PushID(static_cast<int>(chrome.tab));
  switch (chrome.tab) {
    case Tab::sequence:
      sequence_.draw(scene, toolbar, area);
      break;

    case Tab::plots:
      plots_.draw(scene, area);
      break;

    case Tab::tables:
      tables_.draw(scene, area);
      break;

    case Tab::events:
      events_.draw(scene, area);
      break;
    case Tab::runs:
      draw_runs_panel(scene, area);
      break;
    case Tab::rows:
      rows_.draw(scene, area);
      break;
    case Tab::handler:
      handler_.draw(scene, area);
      break;
    case Tab::job:
      job_.draw(scene, area);
      break;
    case Tab::files:
      files_.draw(scene, area);
      break;
    case Tab::query:
      query_.draw(scene, area);
      break;
    case Tab::cost:
      draw_cost_panel(scene, area);
      break;
  }
  ImGui::PopID();
}

Rect ExploreView::split(const Canvas& canvas, const LaneRun& lane, Rect& column) {
  const Rect whole = column;
  const float least = std::min(canvas.u(least_card_height), whole.height() * 0.4F);
  const float wanted = stage_share_ ? *stage_share_ * whole.height()
                                    : std::min(stage_card_height(canvas, lane, whole.width()),
                                               whole.height() * 0.6F);
  const Rect card = column.take_top(std::clamp(wanted, least, whole.height() - least));
  const Rect bar = column.take_top(canvas.u(panel_gap));

  const Touch state = touch_by_pointer(canvas, "splitter", bar, phrase("explore.splitter"));
  if (state.hovered || state.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (state.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    stage_share_ = (ImGui::GetMousePos().y - bar.height() / 2 - whole.top) / whole.height();
  }
  if (state.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) stage_share_.reset();
  canvas.fill(Rect::around(bar.centre(), ImVec2(3, 0.22F) * canvas.u(1)),
              state.hovered || state.held ? canvas.strong(Tone::accent)
                                          : faded(canvas.palette().wire, 0.6F),
              0.11F);
  return card;
}

void ExploreView::draw(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
  Rect middle = area.inset(canvas.u(panel_gap), canvas.u(panel_gap));
  // First, since the settings can choose another lane.
  std::optional<Rect> right = draw_sides(canvas, session, chrome, middle);
  const LaneRun& lane = session.explored();
  const Scene scene(canvas, session, chrome, lane);

  const Enlarged enlarged = chrome.enlarged;
  if (enlarged != Enlarged::panel) {
    const Rect card = enlarged == Enlarged::stage ? middle : split(canvas, lane, middle);
    draw_card(canvas, card);
    draw_stage_card(scene, card);
  }
  if (enlarged != Enlarged::stage) {
    canvas.anchor("panel", middle);
    Rect inside = draw_card(canvas, middle);
    inside.top -= canvas.u(0.4F);
    const Rect toolbar = draw_tabs(canvas, chrome, inside.take_top(canvas.u(tabs_height)));
    inside.take_top(canvas.u(0.5F));
    draw_tab(canvas, session, chrome, toolbar, inside);
  }

  if (!right) return;
  draw_scoreboard(scene, *right);
  right->take_top(canvas.u(panel_gap));
  canvas.anchor("why", *right);
  why_.draw(scene, draw_card(canvas, *right));
}

}  // namespace acklab::gui
