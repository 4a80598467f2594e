#include "app/gui/stage/layout.hpp"

#include "app/gui/labs/lab_stages.hpp"
#include "app/gui/stage/broker_box.hpp"

namespace acklab::gui {
namespace {

using messaging::Topology;
using scenario::Role;
using sim::NodeId;

// All in units.
constexpr std::size_t most_stacked = 3;
constexpr float single_height = 5.0F;
constexpr float stacked_height = 2.9F;
constexpr float crowd_height = 5.6F;
constexpr float caption_height = 1.3F;
constexpr float outbox_height = 3.9F;
constexpr float box_gap = 0.35F;

struct Columns {
  Rect producers;
  Rect broker;
  Rect consumers;
  Rect tables;
};

std::vector<sim::ActorId> actors_in(const scenario::Cast& cast, Role role) {
  std::vector<sim::ActorId> actors;
  for (std::size_t index = 0; index < cast.parts.size(); ++index) {
    if (cast.parts[index].role == role) actors.push_back(sim::ActorId::at(index));
  }
  return actors;
}

sim::ActorId relay_of(const scenario::Cast& cast, sim::ActorId producer) {
  return cast.actor_of(Role::relay, cast.parts[producer.value].owner);
}

float stack_height(std::size_t instances) {
  if (instances > most_stacked) return crowd_height;
  return static_cast<float>(instances) * (stacked_height + box_gap) - box_gap;
}

// The least height of an actor's band: its boxes, with a line for captions above and below.
float band_height(const scenario::Cast& cast, sim::ActorId actor) {
  if (cast.parts[actor.value].role == Role::producer && relay_of(cast, actor)) {
    return 2 * stacked_height + outbox_height + 2 * box_gap + caption_height;
  }
  return std::max(stack_height(cast.roster.nodes_of(actor).size()), 3.1F) + 2 * caption_height;
}

float column_height(const scenario::Cast& cast, Role role) {
  float height = -box_gap;
  for (const sim::ActorId actor : actors_in(cast, role))
    height += band_height(cast, actor) + box_gap;
  return height;
}

// The least widths of a narrow stage's parts.
struct Widths {
  float producers;
  float wire;
  float broker;
  float consumers;
  float to_table;
  float tables;

  float total() const { return producers + 2 * wire + broker + consumers + to_table + tables; }
};

Widths narrow_widths(const Topology& topology) {
  const scenario::Cast& cast = topology.cast;
  const bool has_gateway = static_cast<bool>(cast.actor_of(Role::gateway));
  return {.producers = actors_in(cast, Role::relay).empty() ? 7.0F : 9.2F,
          .wire = 6.6F,
          .broker = cast.actor_of(Role::broker) ? broker_box_width(topology) : 0,
          .consumers = 7.4F,
          .to_table = has_gateway ? 5.0F : 1.7F,
          .tables = has_gateway || topology.groups.size() > 1 ? 11.0F : 9.2F};
}

class Planner {
 public:
  Planner(const LaneRun& lane, const Rect& area, float unit)
      : scenario_(lane.lane.scenario),
        topology_(lane.run.topology),
        cast_(topology_.cast),
        unit_(unit),
        servers_(cast_.nodes_of(Role::broker)),
        columns_(split_into_columns(area)) {
    for (const NodeId node : cast_.nodes_of(Role::controller)) servers_.push_back(node);
  }

  StageLayout plan() && {
    if (!servers_.empty()) out_.broker = columns_.broker;
    for (const auto& [actor, band] : bands_of(Role::producer, columns_.producers)) {
      place_producer(actor, band);
    }
    const std::size_t senders = out_.stations.size();
    for (const auto& [actor, band] : bands_of(Role::consumer, columns_.consumers)) {
      place_group(actor, band);
    }
    if (servers_.empty()) link_directly(senders);
    return std::move(out_);
  }

 private:
  float u(float units) const { return units * unit_; }

  Columns split_narrowly(Rect area) const {
    const Widths least = narrow_widths(topology_);
    const float spare = area.width() - u(least.total());
    Columns columns;
    columns.producers = area.take_left(u(least.producers) + spare * 0.05F);
    columns.tables = area.take_right(u(least.tables) + spare * 0.2F);
    area.take_right(u(least.to_table));
    columns.consumers = area.take_right(u(least.consumers) + spare * 0.05F);
    columns.broker = area.inset(u(least.wire) + spare * 0.1F, 0);
    return columns;
  }

  Columns split_into_columns(Rect area) const {
    if (area.width() < u(stage_width - 0.5F)) return split_narrowly(area);
    const bool has_gateway = static_cast<bool>(cast_.actor_of(Role::gateway));
    const bool has_relay = !actors_in(cast_, Role::relay).empty();
    const float wire = u(6.8F) + std::max(0.0F, area.width() - u(stage_width)) * 0.12F;
    // Whatever a lane adds comes out of a box, so that lanes keep their consumers in one line.
    const float boxes = area.width() - u(7.6F + 8.2F + 2.0F) - 2 * wire;
    Columns columns;
    columns.producers = area.take_left(u(has_relay ? 9.5F : 7.6F));
    columns.tables = area.take_right(boxes * 0.53F + u(2.0F));
    columns.tables.take_left(u(has_gateway ? 5.4F : 2.0F));
    columns.consumers = area.take_right(u(8.2F));
    columns.broker = area.inset(wire, 0);
    return columns;
  }

  std::vector<std::pair<sim::ActorId, Rect>> bands_of(Role role, Rect column) const {
    const std::vector<sim::ActorId> actors = actors_in(cast_, role);
    const float spare =
        (column.height() - u(column_height(cast_, role))) / static_cast<float>(actors.size());
    std::vector<std::pair<sim::ActorId, Rect>> bands;
    for (const sim::ActorId actor : actors) {
      bands.emplace_back(actor, column.take_top(u(band_height(cast_, actor)) + spare));
      column.take_top(u(box_gap));
    }
    return bands;
  }

  // Centres an actor's boxes in its band, and returns them.
  std::span<const Station> place_stations(sim::ActorId actor, const Rect& band) {
    const std::vector<NodeId> nodes = cast_.roster.nodes_of(actor);
    const std::size_t first = out_.stations.size();
    const float room = band.height() - u(2 * caption_height);
    if (nodes.size() == 1 || nodes.size() > most_stacked) {
      const float wanted = nodes.size() == 1 ? single_height : 1.5F * crowd_height;
      out_.stations.push_back({nodes, band.with_height(std::min(u(wanted), room))});
    } else {
      Rect stack = band.with_height(std::min(u(stack_height(nodes.size())) * 1.45F, room));
      const float height =
          (stack.height() + u(box_gap)) / static_cast<float>(nodes.size()) - u(box_gap);
      for (const NodeId node : nodes) {
        out_.stations.push_back({{node}, stack.take_top(height)});
        stack.take_top(u(box_gap));
      }
    }
    const float bottom = out_.stations.back().box.bottom;
    out_.notes.push_back({actor, {band.left, bottom, band.right, band.bottom}});
    return std::span(out_.stations).subspan(first);
  }

  float spread_for(const Rect& box) const { return std::min(u(1.05F), box.height() * 0.26F); }

  void add_bundle(std::vector<Link> links) {
    float top = links.front().left.y;
    float bottom = top;
    for (const Link& link : links) {
      top = std::min({top, link.left.y - 2 * link.spread, link.right.y - 2 * link.spread});
      bottom = std::max({bottom, link.left.y + 2 * link.spread, link.right.y + 2 * link.spread});
    }
    const Rect wires{links.front().left.x, top, links.front().right.x, bottom};
    out_.bundles.push_back({std::move(links),
                            {wires.left, top - u(caption_height), wires.right, top},
                            {wires.left, bottom, wires.right, bottom + u(caption_height)}});
  }

  // Level wires from the stations to a box that stands at `x`, on either side of them.
  void link(std::span<const Station> stations, const std::vector<NodeId>& others, float x) {
    if (others.empty()) return;
    std::vector<Link> links;
    for (const auto& [nodes, box] : stations) {
      const float y = box.centre().y;
      links.push_back(x > box.right ? Link{nodes, others, {box.right, y}, {x, y}, spread_for(box)}
                                    : Link{others, nodes, {x, y}, {box.left, y}, spread_for(box)});
    }
    add_bundle(std::move(links));
  }

  void place_producer(sim::ActorId producer, Rect band) {
    const sim::ActorId relay = relay_of(cast_, producer);
    if (!relay) {
      link(place_stations(producer, band), servers_, columns_.broker.left);
      return;
    }
    band = band.with_height(u(band_height(cast_, producer)));
    out_.stations.push_back({cast_.roster.nodes_of(producer), band.take_top(u(stacked_height))});
    band.take_top(u(box_gap));
    out_.outboxes.push_back({next_outbox(), band.take_top(u(outbox_height))});
    band.top += u(box_gap - caption_height);
    link(place_stations(relay, band), servers_, columns_.broker.left);
  }

  // Outboxes are in the order of the producers that have one.
  sim::PlaceId next_outbox() const {
    std::size_t earlier = out_.outboxes.size();
    for (std::size_t index = 0; index < topology_.places.size(); ++index) {
      if (topology_.places[index].kind == messaging::PlaceKind::outbox && earlier-- == 0) {
        return sim::PlaceId::at(index);
      }
    }
    return {};
  }

  void place_group(sim::ActorId actor, const Rect& band) {
    const scenario::GroupId group{cast_.parts[actor.value].owner};
    const std::span<const Station> stations = place_stations(actor, band);
    out_.tables.push_back({group, band.across(columns_.tables)});
    link(stations, servers_, columns_.broker.right);
    if (scenario::calls_gateway(scenario_.consumers[group.value].handler)) {
      link(stations, cast_.nodes_of(Role::gateway), columns_.tables.left);
      return;
    }
    for (const Station& station : stations) {
      const float y = station.box.centre().y;
      out_.writes.push_back({{station.box.right, y}, {columns_.tables.left, y}});
    }
  }

  // With no broker, every sender has wires to every consumer.
  void link_directly(std::size_t senders) {
    std::vector<Link> links;
    for (const Station& from : std::span(out_.stations).first(senders)) {
      const sim::ActorId actor = cast_.roster[from.nodes.front()].actor;
      if (cast_.parts[actor.value].role == Role::producer && relay_of(cast_, actor)) continue;
      for (const Station& to : std::span(out_.stations).subspan(senders)) {
        links.push_back({from.nodes,
                         to.nodes,
                         {from.box.right, from.box.centre().y},
                         {to.box.left, to.box.centre().y},
                         std::min(spread_for(from.box), spread_for(to.box))});
      }
    }
    add_bundle(std::move(links));
  }

  const scenario::Scenario& scenario_;
  const Topology& topology_;
  const scenario::Cast& cast_;
  float unit_;
  std::vector<NodeId> servers_;  // all that the broker's box stands for
  Columns columns_;
  StageLayout out_;
};

}  // namespace

float narrow_stage_width(const LaneRun& lane) {
  if (lane.lab() != scenario::Lab::messaging) return data_stage_width(lane);
  return std::max(narrow_widths(lane.run.topology).total(), 48.0F);
}

float stage_height(const Topology& topology) {
  if (topology.lab() != scenario::Lab::messaging) return data_stage_height;
  return std::max({column_height(topology.cast, Role::producer), broker_box_height(topology),
                   column_height(topology.cast, Role::consumer)});
}

StageLayout lay_out_stage(const LaneRun& lane, const Rect& area, float unit) {
  return Planner(lane, area, unit).plan();
}

}  // namespace acklab::gui
