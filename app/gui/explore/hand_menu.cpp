#include "app/gui/explore/hand_menu.hpp"

#include <array>
#include <utility>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::Offer;
using text::arg;
using text::phrase;
using text::say;

constexpr const char* popup_id = "by_hand";
constexpr std::array lengths{sim::milliseconds(250), sim::seconds(1),  sim::seconds(10),
                             sim::minutes(1),        sim::minutes(10), sim::forever};
constexpr std::size_t most_packets_listed = 8;
constexpr Type spelling_type{Face::mono, 0.85F};

// In units.
constexpr float least_width = 35;
constexpr float most_width = 56;
constexpr float menu_padding = 0.6F;
constexpr float heading_height = 2.8F;
constexpr float offer_height = 3.3F;
constexpr float branch_height = 2.2F;
constexpr float lengths_height = 3.0F;
constexpr float icon_width = 2.5F;

// A table's keys on one line.
std::string spelling_of(const Offer& offer) {
  const std::vector<std::string> lines = scenario::split(offer.table(), '\n');
  return scenario::join({lines.begin() + 1, lines.end()});
}

std::string packet_heading(const LaneRun& lane, sim::RecordId departure) {
  const sim::Record& sent = lane.timeline[departure];
  const messaging::Topology& topology = lane.run.topology;
  return capitalised(
      say(sent.subject ? "explore.hand.packet" : "explore.hand.bare_packet",
          arg("packet", packet_words(lane.lane.scenario.broker, sent.detail.as<sim::Site>())),
          arg("message", sent.subject.value), arg("from", node_name(topology, sent.node)),
          arg("to", node_name(topology, sent.peer))));
}

// The packet that takes the same wire just before or after this one.
const analysis::Flight* neighbour_of(const analysis::Timeline& timeline, sim::RecordId departure,
                                     Direction direction, sim::RecordId& its_departure) {
  const sim::Record& sent = timeline[departure];
  const std::span<const std::size_t> wire = timeline.flights_between(sent.node, sent.peer);
  const auto left_at = [&](std::size_t flight) { return timeline.flights.began(flight); };
  const auto same = std::ranges::equal_range(wire, departure, {}, left_at);
  const bool is_forward = direction == Direction::forward;
  if (is_forward ? same.end() == wire.end() : same.begin() == wire.begin()) return nullptr;
  const std::size_t index = is_forward ? *same.end() : *std::prev(same.begin());
  its_departure = left_at(index);
  return &timeline.flights[index];
}

Sign sign_for(const Offer& offer) {
  if (const sim::Fault* fault = offer.fault()) return sign_of(fault->verb);
  return sign_of(std::get<scenario::PlannedAction>(offer.deed).verb);
}

bool press_offer(const Canvas& canvas, const std::string& id, Rect row, const Offer& offer,
                 bool is_open) {
  const Palette& palette = canvas.palette();
  const Touch state = is_open ? touch(canvas, id, row) : Touch{};
  const Sign sign = sign_for(offer);
  if (state.hovered) canvas.fill(row, canvas.tint(sign.tone), 0.45F);
  draw_icon(sign.icon, row.take_left(canvas.u(icon_width)).centre(), canvas.u(1.05F),
            is_open ? canvas.strong(sign.tone) : palette.wire);
  row = row.with_height(canvas.u(2.7F));
  row.take_right(canvas.u(menu_padding));
  canvas.text(row.take_top(canvas.u(1.5F)),
              is_open ? offer.words() : say("explore.hand.planned", arg("fault", offer.words())),
              type::label, is_open ? palette.ink : palette.muted);
  canvas.text(row, spelling_of(offer), spelling_type, palette.muted);
  return state.clicked;
}

bool press_branch(const Canvas& canvas, const std::string& id, Rect row, std::string_view words,
                  Icon icon) {
  const Touch state = touch(canvas, id, row);
  if (state.hovered) canvas.fill(row, canvas.tint(Tone::neutral), 0.45F);
  draw_icon(icon, row.take_left(canvas.u(icon_width)).centre(), canvas.u(1),
            canvas.palette().muted);
  draw_icon(Icon::next, row.take_right(canvas.u(2)).centre(), canvas.u(0.75F),
            canvas.palette().muted);
  canvas.text(row, words, type::label, canvas.palette().ink);
  return state.clicked;
}

// Adds it to the scenario, and follows the message that it strikes.
void take(Session& session, const Offer& offer) {
  if (const sim::Fault* fault = offer.fault()) {
    if (fault->subject) session.select(fault->subject);
    session.add_fault(*fault);
  } else {
    session.add_action(std::get<scenario::PlannedAction>(offer.deed));
  }
}

}  // namespace

void HandMenu::aim_at(Session& session, const HandTarget& target) {
  const LaneRun& lane = *target.lane;
  const sim::Instant now = session.transport()->now();
  target_ = target;
  branches_.clear();
  if (target.packet) target_.packet = analysis::departure_of(lane.run, target.packet);
  if (target_.packet) {
    heading_ = packet_heading(lane, target_.packet);
    offers_ = analysis::offers_for_packet(lane.run, target_.packet, lengths.at(length_));
  } else if (target.node) {
    heading_ = say("explore.hand.node",
                   arg("node", capitalised(node_name(lane.run.topology, target.node))),
                   arg("time", clock_words(now)));
    offers_ =
        analysis::offers_for_node(lane.run, lane.timeline, target.node, now, lengths.at(length_));
  } else {
    heading_ = say("explore.hand.any", arg("time", clock_words(now)));
    offers_ = analysis::offers_for_operator(lane.run, lane.timeline, now);
    list_targets(now);
  }
}

// The latest packets, whether or not they have landed, and then every node.
void HandMenu::list_targets(sim::Instant now) {
  const LaneRun& lane = *target_.lane;
  const auto& flights = lane.timeline.flights;
  const std::size_t sent = flights.begun_by(lane.timeline.cursor_at(now));
  for (std::size_t index = sent; index-- > 0 && branches_.size() < most_packets_listed;) {
    const bool has_landed = flights[index].ends < now;
    if (!analysis::is_watched(flights[index]) || (has_landed && branches_.size() >= 3)) continue;
    const sim::RecordId departure = flights.began(index);
    branches_.push_back({packet_heading(lane, departure), {&lane, departure}});
  }
  const scenario::Cast& cast = lane.run.topology.cast;
  for (std::size_t index = 0; index < cast.roster.nodes.size(); ++index) {
    const auto node = sim::NodeId::at(index);
    if (!can_fail(cast.part_of(node).role)) continue;
    branches_.push_back({capitalised(node_name(lane.run.topology, node)), {&lane, {}, node}});
  }
}

bool HandMenu::has_lengths() const {
  return std::ranges::any_of(offers_, [](const Offer& offer) {
    return offer.fault() != nullptr && !scenario::info_of(offer.fault()->verb).duration_key.empty();
  });
}

float HandMenu::height_in_units() const {
  return std::max(offer_height, offer_height * static_cast<float>(offers_.size()) +
                                    branch_height * static_cast<float>(branches_.size()));
}

void HandMenu::draw(const Canvas& canvas, Session& session, Chrome& chrome) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (const auto wanted = std::exchange(chrome.by_hand, std::nullopt)) {
    session.transport()->pause();
    comparison_ = session.comparison();
    by_keyboard_ = !ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
                   !ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                   !ImGui::IsMouseDown(ImGuiMouseButton_Right);
    anchor_ = by_keyboard_ ? screen * ImVec2(0.45F, 0.2F) : ImGui::GetMousePos();
    wants_focus_ = true;
    aim_at(session, *wanted);
    ImGui::OpenPopup(popup_id);
  }
  if (!ImGui::IsPopupOpen(popup_id)) return;

  float width = canvas.u(least_width);
  for (const Offer& offer : offers_) {
    width = std::max({width, canvas.width_of(spelling_of(offer), spelling_type) + canvas.u(4.5F),
                      canvas.width_of(offer.words(), type::label) + canvas.u(4.5F)});
  }
  const float frame = 2 * menu_padding + heading_height + (has_lengths() ? lengths_height : 0);
  const ImVec2 size{std::min(width, canvas.u(most_width)),
                    std::min(canvas.u(frame + height_in_units()), screen.y * 0.8F)};
  // It stands clear of what was clicked: below if it fits, else above, else as near as it can.
  const float gap = canvas.u(1.4F);
  const bool fits_below = anchor_.y + gap + size.y < screen.y;
  const ImVec2 corner{
      std::max(0.0F, std::min(anchor_.x - canvas.u(6), screen.x - size.x - gap)),
      std::max(canvas.u(menu_padding), fits_below ? anchor_.y + gap : anchor_.y - gap - size.y)};
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  if (!ImGui::BeginPopup(popup_id, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar |
                                       ImGuiWindowFlags_NoScrollWithMouse)) {
    return;
  }
  if (comparison_ == session.comparison()) {
    lift_popup(canvas);
    Rect rest = Rect::at(corner, size).inset(canvas.u(menu_padding), canvas.u(menu_padding));
    const Rect heading = rest.take_top(canvas.u(heading_height));
    const Rect footer = rest.take_bottom(canvas.u(has_lengths() ? lengths_height : 0));
    draw_entries(canvas, session, rest);
    if (footer.height() > 0) draw_lengths(canvas, session, footer);
    draw_heading(canvas, session, heading);
  } else {
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void HandMenu::draw_heading(const Canvas& canvas, Session& session, Rect row) {
  row.take_bottom(canvas.u(0.3F));
  const auto offer_neighbour = [&](const std::string& id, Icon icon, Direction direction) {
    HandTarget other{target_.lane};
    const analysis::Flight* flight =
        neighbour_of(target_.lane->timeline, target_.packet, direction, other.packet);
    if (press(canvas, row.take_right(row.height()),
              {.id = "hand." + id,
               .icon = icon,
               .hint = phrase("explore.hand." + id),
               .emphasis = Emphasis::bare,
               .enabled = flight != nullptr})) {
      const bool lands = flight->ends != sim::never;
      session.transport()->seek(flight->sent +
                                (lands ? (flight->ends - flight->sent) / 2 : sim::Duration{}));
      session.select(flight->message);
      aim_at(session, other);
    }
  };
  if (target_.packet) {
    offer_neighbour("later", Icon::next, Direction::forward);
    offer_neighbour("earlier", Icon::previous, Direction::back);
  }
  canvas.text(row.inset(canvas.u(menu_padding), 0), heading_, type::strong, canvas.palette().ink);
}

void HandMenu::draw_lengths(const Canvas& canvas, Session& session, Rect row) {
  row.take_top(canvas.u(0.7F));
  canvas.text(row.take_left(canvas.u(6)).inset(canvas.u(menu_padding), 0),
              phrase("explore.hand.length"), type::note, canvas.palette().muted);
  std::vector<std::string> labels;
  labels.reserve(lengths.size());
  for (const sim::Duration length : lengths) labels.push_back(scenario::format_duration(length));
  if (const auto clicked = segments(canvas, "hand.length", row, labels, length_)) {
    length_ = *clicked;
    aim_at(session, target_);
  }
}

void HandMenu::draw_entries(const Canvas& canvas, Session& session, const Rect& area) {
  if (offers_.empty() && branches_.empty()) {
    canvas.text(area.inset(canvas.u(menu_padding), 0), phrase("explore.hand.nothing"), type::body,
                canvas.palette().muted);
    return;
  }
  const Offer* taken = nullptr;
  std::optional<HandTarget> followed;
  {
    const ScrollArea scroll("entries", area, canvas.u(height_in_units()));
    if (std::exchange(wants_focus_, false) && by_keyboard_) {
      ImGui::SetKeyboardFocusHere();
      ImGui::SetNavCursorVisible(true);
    }
    Rect rest = scroll.content();
    for (std::size_t index = 0; index < branches_.size(); ++index) {
      const Branch& branch = branches_[index];
      if (press_branch(canvas, "hand.target." + std::to_string(index),
                       rest.take_top(canvas.u(branch_height)), branch.words,
                       branch.target.packet ? Icon::envelope : Icon::node)) {
        followed = branch.target;
      }
    }
    for (std::size_t index = 0; index < offers_.size(); ++index) {
      const Offer& offer = offers_[index];
      if (press_offer(canvas, "hand.offer." + std::to_string(index),
                      rest.take_top(canvas.u(offer_height)), offer,
                      offer.fault() == nullptr || !comparison_->plans(*offer.fault()))) {
        taken = &offer;
      }
    }
  }
  if (followed) {
    aim_at(session, *followed);
    wants_focus_ = true;
  } else if (taken != nullptr) {
    take(session, *taken);
    ImGui::CloseCurrentPopup();
  }
}

void send_a_message(Session& session) {
  const LaneRun& lane = session.explored();
  if (lane.lab() != scenario::Lab::messaging) return;
  take(session,
       analysis::offers_for_operator(lane.run, lane.timeline, session.transport()->now()).front());
}

}  // namespace acklab::gui
