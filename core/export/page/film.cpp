#include "core/export/page/film.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

namespace acklab::exports {
namespace {

double to_the_millisecond(analysis::PlayTime time) {
  return std::round(time.count() * 1000) / 1000;
}

}  // namespace

Film::Film(const analysis::PlaybackClock& clock) : clock_(&clock), beats_{sim::Instant{}} {
  while (beats_.back() < clock.end()) beats_.push_back(clock.beat_after(beats_.back()));
}

std::size_t Film::beat_of(sim::Instant instant) const {
  const auto beat = std::ranges::lower_bound(beats_, instant) - beats_.begin();
  return std::min(static_cast<std::size_t>(beat), beats_.size() - 1);
}

std::size_t Film::number_of(const Html& piece) {
  return pieces_.try_emplace(piece, pieces_.size()).first->second;
}

Html Film::slot_by_beat(std::string_view selector,
                        const std::function<Pieces(std::size_t)>& pieces_at) {
  std::vector<Frame> frames;
  Pieces shown;
  for (std::size_t beat = 0; beat < beats_.size(); ++beat) {
    Pieces pieces = pieces_at(beat);
    if (beat > 0 && pieces == shown) continue;
    shown = std::move(pieces);
    Frame& frame = frames.emplace_back(beat);
    for (const Html& piece : shown) frame.pieces.push_back(number_of(piece));
  }
  slots_.push_back(std::move(frames));
  return element(selector, joined(shown), {{"data-slot", std::to_string(slots_.size() - 1)}});
}

Html Film::slot(std::string_view selector, const analysis::Timeline& timeline,
                const std::function<Pieces(analysis::Cursor)>& pieces_at) {
  analysis::Cursor last;
  Pieces pieces;
  return slot_by_beat(selector, [&](std::size_t beat) {
    const analysis::Cursor cursor = timeline.cursor_at(beats_[beat]);
    if (std::exchange(last, cursor) != cursor) pieces = pieces_at(cursor);
    return pieces;
  });
}

void Film::add_wire(BoxId from, BoxId to) {
  const std::pair wire{from, to};
  if (from != to && std::ranges::count(wires_, wire) == 0) wires_.push_back(wire);
}

void Film::add_packet(const Packet& packet) {
  add_wire(packet.from, packet.to);
  Hop hop{packet.from, packet.to, to_the_millisecond(packet.leaves),
          to_the_millisecond(packet.ends), number_of(packet.look)};
  if (!packet.look_when_lost.empty()) hop.lost_piece = number_of(packet.look_when_lost);
  hops_.push_back(hop);
}

std::size_t Film::add_depths(std::vector<int> depths) {
  depths_.push_back(std::move(depths));
  return depths_.size() - 1;
}

Html Film::stock() const {
  Pieces in_order(pieces_.size());
  for (const auto& [piece, number] : pieces_) in_order[number] = piece;
  return element("template", joined(in_order), {{"id", "pieces"}});
}

std::string Film::json() const {
  using Json = nlohmann::json;
  Json film{{"beats", Json::array()},
            {"slots", Json::array()},
            {"wires", Json::array()},
            {"hops", Json::array()},
            {"depths", depths_}};
  for (const sim::Instant beat : beats_) {
    film["beats"].push_back(to_the_millisecond(clock_->position_of(beat)));
  }
  for (const std::vector<Frame>& frames : slots_) {
    Json& slot = film["slots"].emplace_back(Json::array());
    for (const Frame& frame : frames) slot.push_back(Json::array({frame.beat, frame.pieces}));
  }
  for (const auto& [from, to] : wires_) film["wires"].push_back({from.value, to.value});
  for (const Hop& hop : hops_) {
    film["hops"].push_back({hop.from.value, hop.to.value, hop.leaves, hop.ends, hop.piece,
                            hop.lost_piece ? Json(*hop.lost_piece) : Json()});
  }
  return film.dump();
}

}  // namespace acklab::exports
