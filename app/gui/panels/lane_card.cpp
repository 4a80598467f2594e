#include "app/gui/panels/lane_card.hpp"

#include "app/gui/labs/lab_stages.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/scoreboard.hpp"
#include "app/gui/stage/broker_box.hpp"
#include "app/gui/stage/stage.hpp"
#include "app/gui/stage/table_box.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float tool_size = 1.8F;
constexpr float tools_width = 0.4F + 2 * tool_size;
constexpr float strip_title_width = 21;
constexpr float strip_money_width = 19;
constexpr float roomy_strip_height = 7.4F;
constexpr float least_strip_table_width = 18;

struct Card {
  Scene scene;
  const Comparison& comparison;
  std::size_t position;
  bool shows_tools;
};

// All lanes take the scale of the fullest, so that their columns line up.
void draw_fitted_stage(const Card& card, const Rect& area) {
  const Scene& scene = card.scene;
  float unit = area.height();
  for (const auto& lane : card.comparison.lanes) {
    const float narrowed = std::min(scene.canvas.u(1), area.width() / narrow_stage_width(*lane));
    unit = std::min({unit, std::max(area.width() / stage_width, narrowed),
                     area.height() / stage_height(lane->run.topology)});
  }
  const Canvas fitted = scene.canvas.scaled(unit / scene.canvas.u(1));
  draw_stage(scene.on(fitted), area);
}

// These two take what they need off the right of the row.
void draw_ending(const Scene& scene, Rect& row, Type type) {
  const Canvas& canvas = scene.canvas;
  const std::string ending =
      scene.cursor == scene.timeline.end() ? ending_of(scene.lane.run.report) : "";
  if (ending.empty()) return;
  const float width = std::min(width_of(canvas, Icon::warning, ending, type), row.width() * 0.7F);
  icon_and_text(canvas, row.take_right(width), Icon::warning, ending, type,
                canvas.strong(Tone::danger));
  row.take_right(canvas.u(0.8F));
}

void draw_difference(const Card& card, Rect& row, Align align) {
  const Scene& scene = card.scene;
  const Canvas& canvas = scene.canvas;
  if (!scene.differing_effect) return;
  const analysis::Divergence::Lane& own = card.comparison.divergence->lanes[card.position];
  if (own.record > scene.cursor) return;
  const std::string words = say(own.message ? "editing.lane.differs" : "editing.lane.differs_none",
                                arg("message", own.message.value));
  const std::string position = count_words(*scene.differing_effect + 1);
  const float width =
      std::min(width_of(canvas, Icon::unequal, words, type::note) + canvas.u(1.2F), row.width());
  const Rect pill = (align == Align::left ? row.take_left(width) : row.take_right(width))
                        .with_height(canvas.u(1.55F));
  if (align == Align::right) row.take_right(canvas.u(0.8F));
  const Touch state = touch(canvas, "difference." + scene.lane.lane.name, pill,
                            say("editing.lane.differs_hint", arg("position", position)));
  canvas.fill(pill, canvas.tint(state.hovered ? Tone::accent : Tone::neutral), 0.8F);
  icon_and_text(canvas, pill.inset(canvas.u(0.5F), 0), Icon::unequal, words, type::note,
                canvas.palette().ink);
  if (!state.clicked) return;
  scene.session.transport()->pause_at(
      std::max(card.comparison.divergence->time, scene.timeline[own.record].time));
  scene.session.select(own.message);
}

// As many traits as fit. Returns where they end.
float draw_traits(const Card& card, const Rect& row, Type type) {
  const Canvas& canvas = card.scene.canvas;
  const Traits& all = card.comparison.traits[card.position];
  const std::string_view separator = phrase("window.trait.separator");
  Traits shown = all;
  while (shown.size() > 1 &&
         canvas.width_of(scenario::join(shown, separator), type) * 0.94F > row.width()) {
    shown.pop_back();
  }
  const Rect words =
      canvas.text(row, scenario::join(shown, separator), type, canvas.palette().muted);
  if (shown.size() < all.size() && is_hovered(words)) canvas.hint(scenario::join(all, "\n"));
  return words.right;
}

// Returns the room that is left for the traits.
Rect draw_remarks(const Card& card, Rect row) {
  draw_difference(card, row, Align::right);
  draw_ending(card.scene, row, type::label);
  return row;
}

// Leaves room for the lane's buttons. Returns where it ends.
float draw_title(const Scene& scene, Rect room, Type type) {
  const Canvas& canvas = scene.canvas;
  const std::string& name = scene.lane.lane.name;
  const Rect box =
      room.take_left(std::min(canvas.width_of(name, type), room.width() - canvas.u(tools_width)));
  const Touch state = touch(canvas, "lane." + name, box, phrase("editing.lane.explore_hint"));
  canvas.text(box, name, type, state.hovered ? canvas.strong(Tone::accent) : canvas.palette().ink);
  if (state.clicked) scene.session.explore(scene.lane);
  return box.right;
}

// They show only while the pointer is on the card or the keyboard is on the controls.
void draw_tools(const Card& card, Rect row, float left) {
  const Scene& scene = card.scene;
  const Canvas& canvas = scene.canvas;
  Session& session = scene.session;
  const std::string& name = scene.lane.lane.name;
  row.left = left + canvas.u(0.4F);
  const auto tool = [&](const std::string& id, Icon icon) {
    const Rect square = row.take_left(canvas.u(tool_size)).with_height(canvas.u(tool_size));
    const Touch over =
        touch(canvas, id + "." + name, square, phrase("editing.lane." + id + "_hint"));
    if (over.hovered) canvas.fill(square, canvas.tint(Tone::neutral), 0.4F);
    if (card.shows_tools) {
      draw_icon(icon, square.centre(), canvas.u(1),
                over.hovered ? canvas.palette().ink : canvas.palette().muted);
    }
    return over.clicked;
  };
  if (tool("edit", Icon::sliders)) {
    session.explore_lane(name);
    scene.chrome.settings_open = true;
  }
  if (session.can_remove_lane() && tool("remove", Icon::bin)) session.remove_lane(name);
}

void draw_above(const Card& card, Rect rest) {
  const Scene& scene = card.scene;
  const Canvas& canvas = scene.canvas;
  Rect banner = rest.take_top(canvas.u(card_banner_height));
  banner.take_bottom(canvas.u(0.75F));
  draw_counts(scene, banner.take_right(canvas.u(scoreboard_width)));
  banner.take_right(canvas.u(0.6F));
  banner.take_bottom(canvas.u(1.5F));
  draw_money(scene, banner.take_right(canvas.u(scoreboard_width)));
  banner.take_right(canvas.u(2));
  const Rect title = banner.take_top(canvas.u(2.6F));
  draw_tools(card, title, draw_title(scene, title, {Face::bold, 1.8F}));
  draw_traits(card, draw_remarks(card, banner), type::body);
  draw_fitted_stage(card, rest);
}

void draw_beside(const Card& card, Rect rest) {
  const Scene& scene = card.scene;
  const Canvas& canvas = scene.canvas;
  Rect board = rest.take_right(canvas.u(scoreboard_width));
  board = board.with_height(std::min(board.height(), canvas.u(12.4F)));
  const float height = board.height();
  draw_money(scene, board.take_top(std::min(canvas.u(4.3F), height * 0.4F)));
  board.take_top(height * 0.045F);
  draw_counts(scene, board);
  rest.take_right(canvas.u(1.5F));
  Rect title = rest.take_top(canvas.u(card_title_height));
  title.take_bottom(canvas.u(0.55F));
  title.left = draw_title(scene, Rect(title).take_left(title.width() * 0.55F), type::heading) +
               canvas.u(1.1F);
  const Rect room = draw_remarks(card, title.moved(0, canvas.u(0.15F)));
  draw_tools(
      card, room,
      draw_traits(card, Rect(room).take_left(room.width() - canvas.u(tools_width)), type::body));
  draw_fitted_stage(card, rest);
}

void draw_strip(const Card& card, Rect rest) {
  const Scene& scene = card.scene;
  const Canvas& canvas = scene.canvas;
  draw_counts(scene, rest.take_right(canvas.u(scoreboard_width))
                         .with_height(std::min(rest.height(), canvas.u(7))));
  rest.take_right(canvas.u(0.5F));
  draw_money(scene, rest.take_right(canvas.u(strip_money_width)).with_height(canvas.u(4.3F)));
  rest.take_right(canvas.u(1));

  Rect words = rest.take_left(canvas.u(strip_title_width)).with_height(canvas.u(5.4F));
  rest.take_left(canvas.u(0.8F));
  const Rect title = words.take_top(canvas.u(2));
  draw_tools(card, title, draw_title(scene, title, {Face::bold, 1.3F}));
  draw_traits(card, words.take_top(canvas.u(1.5F)), {Face::regular, 0.98F});
  words.take_top(canvas.u(0.2F));
  draw_ending(scene, words, type::note);
  draw_difference(card, words, Align::left);

  if (scene.lane.lab() != scenario::Lab::messaging) return draw_data_strip(scene, rest);

  // In all lanes or in none, so that their effects line up.
  const auto has_room_for_broker = [&](const auto& lane) {
    const messaging::Topology& topology = lane->run.topology;
    return canvas.u(broker_box_height(topology)) <= rest.height() &&
           canvas.u(std::max(broker_box_width(topology), least_strip_table_width) + 0.6F) <=
               rest.width() / 2;
  };
  if (card.comparison.broker() != scenario::BrokerKind::none &&
      std::ranges::all_of(card.comparison.lanes, has_room_for_broker)) {
    const Rect box = rest.take_left(rest.width() / 2 - canvas.u(0.6F));
    if (scene.broker() == scenario::BrokerKind::none) {
      canvas.outline(box, canvas.palette().border, 0.6F, 0, Stroke::dashed);
      canvas.text(box, broker_name(scene.broker()), type::note, canvas.palette().muted,
                  Align::centre);
    } else {
      draw_broker_box(scene, box);
    }
    rest.take_left(canvas.u(0.6F));
  }
  draw_table_box(scene, rest, scene.lane.last_group());
}

}  // namespace

void draw_lane_card(const Canvas& canvas, Session& session, Chrome& chrome, std::size_t position,
                    const Rect& card, Arrangement arrangement) {
  const Comparison& comparison = *session.runs()->together;
  const bool is_pointed_at =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
      ImGui::IsMouseHoveringRect(card.min(), card.max());
  Card shown{{canvas, session, chrome, *comparison.lanes[position]},
             comparison,
             position,
             is_pointed_at || ImGui::GetIO().NavVisible};
  if (comparison.divergence && comparison.divergence->time <= shown.scene.now) {
    shown.scene.differing_effect = comparison.divergence->position;
  }
  canvas.anchor("lane." + std::to_string(position), card);
  canvas.panel(card, canvas.palette().card, 0.75F);
  // A low strip gives up some of its padding.
  const float padding = std::clamp((card.height() - canvas.u(roomy_strip_height)) / 2,
                                   canvas.u(0.4F), canvas.u(card_padding.y));
  const Rect inside = card.inset(canvas.u(card_padding.x), padding);
  ImGui::PushID(static_cast<int>(position));
  if (arrangement == Arrangement::strip) draw_strip(shown, inside);
  if (arrangement == Arrangement::beside) draw_beside(shown, inside);
  if (arrangement == Arrangement::above) draw_above(shown, inside);
  ImGui::PopID();
}

}  // namespace acklab::gui
