#include "app/gui/stage/place_shelf.hpp"

#include <numeric>

#include "app/gui/words/event_words.hpp"
#include "core/scenario/durations.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::StoredCopy;
using messaging::PlaceKind;
using text::arg;
using text::say;

Chip marker_chip(const sim::Record& stored) {
  const bool committed = stored.detail == messaging::TransactionEnd::committed;
  return {.tone = Tone::neutral,
          .shape = Shape::faint,
          .hint = say(committed ? "window.copy.commit_marker" : "window.copy.abort_marker",
                      arg("offset", stored.value)),
          .icon = committed ? Icon::tick : Icon::cross};
}

bool is_above_watermark(const Scene& scene, sim::PlaceId place, const StoredCopy& copy) {
  const sim::PlaceId first = scene.topology[place].first_replica;
  if (!first || scene.timeline[first].leader.at(scene.cursor) != place) return false;
  const auto& watermark = scene.timeline[place].high_watermark;
  // A leader that took over has a high watermark that the trace has yet to mention.
  const std::optional<std::int64_t> known = watermark.at(scene.cursor);
  return known ? copy.position >= *known : place == first && watermark.latest();
}

std::string checkout_hint(const Scene& scene, const analysis::Checkout& checkout) {
  const std::string holder = node_name(scene.topology, checkout.holder);
  if (checkout.deadline == sim::never) return say("window.copy.held", arg("node", holder));
  return say("window.copy.held_until", arg("node", holder),
             arg("left", scenario::format_duration(checkout.deadline - scene.now)));
}

// An invisible message counts down to its return. An unacked one has no timer to speak of.
void show_checkout(const Scene& scene, const analysis::Checkout& checkout, Chip& chip) {
  chip.shape = Shape::solid;
  chip.word = say(scene.broker() == scenario::BrokerKind::sqs ? "window.copy.invisible"
                                                              : "window.copy.unacked");
  if (checkout.deadline == sim::never) return;
  const sim::Duration left = std::max(checkout.deadline - scene.now, sim::Duration{});
  const sim::Duration whole = checkout.deadline - scene.timeline[checkout.from].time;
  const float share = static_cast<float>(left.micros) / static_cast<float>(whole.micros);
  if (scene.broker() != scenario::BrokerKind::sqs && share > 0.99F) return;
  chip.time_left = share;
  const sim::Duration seconds = sim::next_tick({}, sim::seconds(1), {left}).since_start;
  chip.word = say("explore.stage.time_left", arg("state", chip.word),
                  arg("left", scenario::format_duration(seconds)));
}

Chip copy_chip(const Scene& scene, sim::PlaceId place, std::size_t index) {
  const auto& copies = scene.timeline[place].copies;
  const StoredCopy& copy = copies[index];
  if (!copy.message) return marker_chip(scene.timeline[copies.began(index)]);

  const PlaceKind kind = scene.topology[place].kind;
  Chip chip{.message = copy.message,
            .tone = kind == PlaceKind::dead_letters && !scene.chrome.hides_results ? Tone::danger
                                                                                   : Tone::accent,
            .freshness = scene.freshness(copies.began(index), PlayTime{0.7})};
  std::string detail;
  const bool is_repeat = copy.repeat && !scene.chrome.hides_results;
  if (is_repeat) {
    chip.tone = Tone::duplicate;
    chip.shape = Shape::stacked;
    chip.word = say("window.copy.repeat");
  }
  if (!copies.is_alive(index, scene.cursor)) {
    const auto cause = scene.timeline[copies.ended(index)].detail.as<messaging::Cause>();
    const bool deleted =
        cause == messaging::Cause::acked && scene.broker() == scenario::BrokerKind::sqs;
    detail = deleted ? say("window.copy.deleted") : cause_words(cause);
    if (!is_repeat) chip.word = detail;
    if (!is_repeat) chip.tone = Tone::neutral;
    chip.shape = Shape::faint;
    chip.freshness = 0;
  } else if (copy.is_aborted(scene.cursor)) {
    chip = {copy.message, Tone::neutral, Shape::dashed, say("window.copy.aborted")};
  } else if (const analysis::Checkout* checkout = copy.checkout_at(scene.cursor)) {
    show_checkout(scene, *checkout, chip);
    detail = checkout_hint(scene, *checkout);
  } else if (is_above_watermark(scene, place, copy)) {
    chip.shape = Shape::dashed;
    detail = say("window.copy.above_watermark");
  }

  chip.hint = say(kind == PlaceKind::log ? "window.copy.in_log" : "window.copy.message",
                  arg("message", copy.message.value), arg("offset", copy.position));
  if (detail.empty()) detail = chip.word;
  if (!detail.empty())
    chip.hint = say("window.copy.hint", arg("what", chip.hint), arg("how", detail));
  if (chip.word.empty() && kind == PlaceKind::log) {
    chip.word = std::to_string(copy.position);
    chip.word_is_aside = true;
  }
  return chip;
}

// The gap before the first record at or past that offset. None if it has scrolled off.
std::optional<Rect> gap_before(const Scene& scene, const Shelf& shelf, sim::PlaceId place,
                               std::span<const std::size_t> shown, std::size_t first_slot,
                               std::int64_t offset) {
  const auto& copies = scene.timeline[place].copies;
  if (offset < copies[shown.front()].position) return std::nullopt;
  std::size_t before = 0;
  for (std::size_t slot = 0; slot < shown.size(); ++slot) {
    if (copies[shown[slot]].position < offset) before = slot + 1;
  }
  const Rect chip = shelf.slot(first_slot + std::max<std::size_t>(before, 1) - 1);
  const float x =
      before == 0 ? chip.left - scene.canvas.u(0.15F) : chip.right + scene.canvas.u(0.12F);
  return Rect{x, chip.top, x, chip.bottom};
}

// A leader's high watermark is a bar, and each group's committed offset a pointer.
void draw_offsets(const Scene& scene, const Shelf& shelf, sim::PlaceId place,
                  std::span<const std::size_t> shown, std::size_t first_slot) {
  const sim::PlaceId first = scene.topology[place].first_replica;
  if (!first || shown.empty() || scene.timeline[first].leader.at(scene.cursor) != place) return;
  const Canvas& canvas = scene.canvas;
  const auto gap_at = [&](std::optional<std::int64_t> offset) {
    return offset ? gap_before(scene, shelf, place, shown, first_slot, *offset) : std::nullopt;
  };
  const auto explain = [&](const Rect& box, const auto& words) {
    if (scene.pointer_is_taken || !is_hovered(box)) return;
    scene.pointer_is_taken = true;
    canvas.hint(words());
  };
  const std::optional<std::int64_t> watermark =
      scene.timeline[place].high_watermark.at(scene.cursor);
  if (const auto gap = gap_at(watermark)) {
    canvas.fill(gap->inset(-canvas.u(0.09F), -canvas.u(0.12F)), canvas.strong(Tone::good), 0);
    explain(gap->inset(-canvas.u(0.4F), 0),
            [&] { return say("explore.stage.watermark_at", arg("offset", *watermark)); });
  }
  for (const auto& [group, history] : scene.timeline[first].committed) {
    const std::optional<std::int64_t> offset = history.at(scene.cursor);
    const auto gap = gap_at(offset);
    if (!gap) continue;
    const float size = gap->height() * 0.36F;
    const bool has_headroom = shelf.headroom() > size / 2;
    const ImVec2 pointer{gap->left, gap->top - size * (has_headroom ? 0.6F : 0.1F)};
    draw_icon(Icon::pointer, pointer, size, canvas.palette().ink);
    explain(Rect::around(pointer, {size, size}), [&] {
      return say("window.broker.committed_by", arg("offset", *offset),
                 arg("group", scene.lane.run.report.groups[group.value].name));
    });
  }
}

}  // namespace

Shelf shelf_for(const Scene& scene, const Rect& area, sim::PlaceId place, float tallest) {
  const auto& copies = scene.timeline[place].copies;
  const Shelf whole(scene, area, copies.size(), tallest);
  return whole.capacity() >= copies.size() ? whole : Shelf(scene, area, copies.peak(), tallest);
}

float chip_height_for_all_lanes(const Scene& scene, const Rect& area, sim::PlaceId place) {
  float height = any_height;
  for (const auto& lane : scene.session.comparison()->lanes) {
    const messaging::Topology& topology = lane->run.topology;
    if (place.value >= topology.places.size() || topology[place].kind != scene.topology[place].kind)
      continue;
    const Scene other(scene.canvas, scene.session, scene.chrome, *lane);
    height = std::min(height, shelf_for(other, area, place).slot(0).height() + 0.01F);
  }
  return height;
}

void draw_place(const Scene& scene, const Rect& area, sim::PlaceId place, float tallest) {
  const auto& copies = scene.timeline[place].copies;
  const bool is_log = static_cast<bool>(scene.topology[place].first_replica);
  // Where a whole run's copies fit, those that have gone stay on as outlines.
  const Shelf shelf = shelf_for(scene, area, place, tallest);
  std::vector<std::size_t> shown;
  std::size_t hidden = 0;
  if (shelf.capacity() >= copies.size()) {
    shown.resize(copies.begun_by(scene.cursor));
    std::iota(shown.begin(), shown.end(), std::size_t{0});
  } else {
    const std::size_t alive = copies.alive_at(scene.cursor);
    const std::size_t room = shelf.room_for(alive);
    shown = is_log ? copies.newest(scene.cursor, room) : copies.oldest(scene.cursor, room);
    hidden = alive - shown.size();
  }
  std::vector<Chip> chips;
  chips.reserve(shown.size());
  for (const std::size_t index : shown) chips.push_back(copy_chip(scene, place, index));
  if (is_log) {
    draw_offsets(scene, shelf, place, shown, shelf.draw_latest(chips, hidden));
  } else {
    shelf.draw_first(chips, hidden);
  }
}

}  // namespace acklab::gui
