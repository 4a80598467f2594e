#include "app/gui/stage/wires.hpp"

#include <cmath>
#include <ranges>

#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/shelf.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "app/gui/words/node_words.hpp"
#include "core/export/words/happenings.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::Flight;
using exports::carries_the_message;
using text::arg;
using text::say;

constexpr std::size_t most_packets = 48;
constexpr std::size_t most_losses = 4;
constexpr PlayTime loss_lingers{2.2};
constexpr Type caption_type{Face::bold, 0.85F};

enum class Way : std::uint8_t { rightward, leftward };

struct Packet {
  const Flight* flight;
  sim::RecordId departure;
  bool is_lost;  // by now
};

bool joins(const Link& link, sim::NodeId left, sim::NodeId right) {
  return std::ranges::count(link.left_nodes, left) > 0 &&
         std::ranges::count(link.right_nodes, right) > 0;
}

// Losses first and then the newest, since the first to claim a spot keeps it.
std::vector<Packet> packets_to_show(const Scene& scene) {
  const auto& flights = scene.timeline.flights;
  std::vector<Packet> packets;
  const std::span<const std::size_t> lost = scene.timeline.flights_lost_by(scene.cursor);
  for (const std::size_t index : lost | std::views::reverse | std::views::take(most_losses)) {
    if (scene.freshness(flights.ended(index), loss_lingers) > 0) {
      packets.push_back({&flights[index], flights.began(index), true});
    }
  }
  const std::vector<std::size_t> flying = flights.newest(scene.cursor, most_packets);
  for (const std::size_t index : flying | std::views::reverse) {
    if (flights[index].message) packets.push_back({&flights[index], flights.began(index), false});
  }
  return packets;
}

class Wire {
 public:
  Wire(const Scene& scene, const Link& link, Way way) : scene_(&scene), link_(&link), way_(way) {
    const ImVec2 side{0, way == Way::rightward ? -link.spread : link.spread};
    const ImVec2 margin{scene.canvas.u(0.15F), 0};
    from_ = link.left + side + margin;
    to_ = link.right + side - margin;
    if (way == Way::leftward) std::swap(from_, to_);
  }

  bool carries(const Flight& flight) const {
    return way_ == Way::rightward ? joins(*link_, flight.from, flight.to)
                                  : joins(*link_, flight.to, flight.from);
  }

  void draw_line(bool is_cut) const {
    const Canvas& canvas = scene_->canvas;
    canvas.arrow(from_, to_, is_cut ? canvas.strong(Tone::danger) : canvas.palette().wire,
                 way_ == Way::rightward ? Stroke::solid : Stroke::dashed);
    if (is_cut) draw_icon(Icon::cross, (from_ + to_) / 2, canvas.u(1), canvas.strong(Tone::danger));
  }

  void draw_packet(const Packet& packet) {
    const Canvas& canvas = scene_->canvas;
    const Flight& flight = *packet.flight;
    const float height = std::floor(link_->spread * 1.9F);
    const ImVec2 size{chip_width(*scene_, height), height};
    const ImVec2 reach = (to_ - from_) * (size.x / 2 / std::abs(to_.x - from_.x));
    const ImVec2 centre = from_ + reach + (to_ - from_ - reach * 2) * scene_->progress_of(flight);
    const Rect box = Rect::around(centre, size);
    if (!analysis::is_watched(flight)) {
      canvas.fill(Rect::around(centre, size * ImVec2(height / size.x, 1) * 0.3F),
                  canvas.palette().wire, 1);
      return;
    }
    const auto is_in_the_way = [&](const Drawn& other) { return other.box.overlaps(box); };
    if (std::ranges::any_of(drawn_, is_in_the_way)) return;
    drawn_.push_back({packet, box});

    Chip chip{.message = flight.message,
              .shape = carries_the_message(flight.site) ? Shape::solid : Shape::plain};
    if (packet.is_lost) {
      chip.tone = Tone::danger;
      chip.shape = Shape::dashed;
      const float ahead = (size.x / 2 + canvas.u(0.7F)) * (way_ == Way::rightward ? 1.0F : -1.0F);
      draw_icon(Icon::cross, centre + ImVec2(ahead, 0), canvas.u(1), canvas.strong(Tone::danger));
    }
    paint_chip(*scene_, box, chip);
  }

  // A packet is small and quick, so all of its wire stands for it, even after it has landed.
  void offer_packet(float outer_reach) const {
    const Canvas& canvas = scene_->canvas;
    const bool is_rightward = way_ == Way::rightward;
    const float along =
        std::clamp((ImGui::GetMousePos().x - from_.x) / (to_.x - from_.x), 0.0F, 1.0F);
    const float y = std::lerp(from_.y, to_.y, along);
    const Rect zone{std::min(from_.x, to_.x), y - (is_rightward ? outer_reach : link_->spread),
                    std::max(from_.x, to_.x), y + (is_rightward ? link_->spread : outer_reach)};
    const Touch state = touch(canvas, id(), zone);
    if (!state.hovered && !state.held && !state.clicked) return;
    const std::optional<Packet> packet = drawn_.empty() ? last_to_cross() : nearest_to_pointer();
    if (!packet) return;
    if (state.held) scene_->session.transport()->pause();
    if (state.clicked) scene_->chrome.by_hand = {&scene_->lane, packet->departure};
    highlight(*packet);
  }

 private:
  struct Drawn {
    Packet packet;
    Rect box;
  };

  std::string id() const {
    const std::string left = node_name(scene_->topology, link_->left_nodes.front());
    const std::string right = node_name(scene_->topology, link_->right_nodes.front());
    return "wire." + (way_ == Way::rightward ? left + "." + right : right + "." + left);
  }

  Packet nearest_to_pointer() const {
    const auto distance = [](const Drawn& drawn) {
      return std::abs(drawn.box.centre().x - ImGui::GetMousePos().x);
    };
    return std::ranges::min(drawn_, {}, distance).packet;
  }

  // Or else, the first that will.
  std::optional<Packet> last_to_cross() const {
    const analysis::Timeline& timeline = scene_->timeline;
    const auto left_at = [&](std::size_t index) { return timeline.flights.began(index); };
    std::optional<std::size_t> last;
    std::optional<std::size_t> next;
    for (const sim::NodeId left : link_->left_nodes) {
      for (const sim::NodeId right : link_->right_nodes) {
        const auto wire = way_ == Way::rightward ? timeline.flights_between(left, right)
                                                 : timeline.flights_between(right, left);
        const auto after = std::ranges::upper_bound(wire, scene_->cursor, {}, left_at);
        if (after != wire.begin()) last = std::max(last.value_or(0), *std::prev(after));
        if (after != wire.end()) next = std::min(next.value_or(*after), *after);
      }
    }
    const std::optional<std::size_t> index = last ? last : next;
    if (!index) return std::nullopt;
    return Packet{&timeline.flights[*index], left_at(*index), false};
  }

  void highlight(const Packet& packet) const {
    const Canvas& canvas = scene_->canvas;
    const Flight& flight = *packet.flight;
    const auto drawn =
        std::ranges::find(drawn_, &flight, [](const Drawn& other) { return other.packet.flight; });
    const float height = std::floor(link_->spread * 1.9F);
    Rect box = Rect::around((from_ + to_) / 2, {chip_width(*scene_, height), height});
    if (drawn == drawn_.end()) {
      paint_chip(*scene_, box, {.message = flight.message, .shape = Shape::dashed});
    } else {
      box = drawn->box;
    }
    canvas.outline(box.inset(-canvas.u(0.25F), -canvas.u(0.25F)), canvas.strong(Tone::accent), 0.5F,
                   0.12F);
    canvas.hint(
        text::say(flight.message ? "explore.stage.wire_hint" : "explore.stage.bare_wire_hint",
                  arg("packet", capitalised(packet_words(scene_->broker(), flight.site))),
                  arg("message", flight.message.value), arg("time", clock_words(flight.sent))));
  }

  const Scene* scene_;
  const Link* link_;
  Way way_;
  ImVec2 from_;
  ImVec2 to_;
  std::vector<Drawn> drawn_;
};

bool is_cut(const Scene& scene, const Link& link) {
  const auto& cuts = scene.timeline.cuts;
  return std::ranges::any_of(cuts.newest(scene.cursor, most_packets), [&](std::size_t index) {
    return joins(link, cuts[index].one, cuts[index].other) ||
           joins(link, cuts[index].other, cuts[index].one);
  });
}

void draw_one_way(const Scene& scene, const Bundle& bundle, Way way,
                  std::span<const Packet> packets) {
  const Packet* named = nullptr;
  bool any_cut = false;
  for (const Link& link : bundle.links) {
    Wire wire(scene, link, way);
    const bool cut = is_cut(scene, link);
    any_cut = any_cut || cut;
    wire.draw_line(cut);
    for (const Packet& packet : packets) {
      if (!wire.carries(*packet.flight)) continue;
      wire.draw_packet(packet);
      if (analysis::is_watched(*packet.flight) && (named == nullptr || &packet < named)) {
        named = &packet;
      }
    }
    wire.offer_packet(link.spread * (bundle.links.size() == 1 ? 2.4F : 1));
  }
  const Canvas& canvas = scene.canvas;
  const Rect& caption = way == Way::rightward ? bundle.rightward_caption : bundle.leftward_caption;
  const Rect box = caption.inset(canvas.u(0.1F), 0);
  if (named != nullptr) {
    canvas.text(box, exports::flight_words(scene.broker(), *named->flight, named->is_lost),
                caption_type, canvas.strong(named->is_lost ? Tone::danger : Tone::accent),
                Align::centre);
  } else if (any_cut && way == Way::rightward) {
    canvas.text(box, say("window.wire.cut"), caption_type, canvas.strong(Tone::danger),
                Align::centre);
  }
}

// The partitions that a consumer reads stand between its two wires.
void draw_assignment(const Scene& scene, const Link& link) {
  if (link.right_nodes.size() != 1) return;
  const Rect box{link.left.x, link.left.y - link.spread, link.right.x, link.left.y + link.spread};
  scene.canvas.text(box, assignment_of(scene.lane, link.right_nodes.front(), scene.cursor),
                    {Face::regular, 0.8F}, scene.canvas.palette().muted, Align::centre);
}

}  // namespace

void draw_wires(const Scene& scene, std::span<const Bundle> bundles) {
  const std::vector<Packet> packets = packets_to_show(scene);
  for (const Bundle& bundle : bundles) {
    for (const Link& link : bundle.links) draw_assignment(scene, link);
    draw_one_way(scene, bundle, Way::rightward, packets);
    draw_one_way(scene, bundle, Way::leftward, packets);
  }
}

}  // namespace acklab::gui
