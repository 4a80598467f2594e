#include "app/gui/panels/scrubber.hpp"

#include <cmath>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"

namespace acklab::gui {
namespace {

using analysis::Fold;
using analysis::Marker;

constexpr Type label_type{Face::medium, 0.9F};
constexpr float label_gap = 0.7F;
constexpr float closest_markers = 3.0F;
constexpr float closest_folds = 4.5F;
constexpr float fold_reach = 1.3F;
constexpr float furthest_marker = 6.5F;
constexpr float furthest_fold = 4.5F;
constexpr sim::Duration short_fold = sim::seconds(5);
constexpr std::size_t most_unthinned = 16;

struct Track {
  Rect line;
  PlayTime length;

  float x_of(PlayTime position) const {
    const auto part = static_cast<float>(length > PlayTime{} ? position / length : 1);
    return line.left + line.width() * part;
  }
  PlayTime position_at(float x) const { return length * ((x - line.left) / line.width()); }
};

struct Label {
  float left;
  float width;
};

float total_width(std::span<const Label> labels, float gap) {
  float total = -gap;
  for (const Label& label : labels) total += label.width + gap;
  return total;
}

// Moves labels as little as it takes for none to touch: each run that collides is centred on where
// its members wanted to be. They must be in order. Returns false if they do not fit the row, or if
// one had to move further than `reach`.
bool spread(std::span<Label> labels, const Rect& row, float gap, float reach) {
  bool fits = total_width(labels, gap) <= row.width();
  struct Block {
    std::size_t count;
    float wanted;  // the sum of where each member would have the block start
    float width;
  };
  const auto left_of = [&](const Block& block) {
    const float left = block.wanted / static_cast<float>(block.count);
    return std::max(row.left, std::min(left, row.right + gap - block.width));
  };
  std::vector<Block> blocks;
  for (const Label& label : labels) {
    Block block{1, label.left, label.width + gap};
    while (!blocks.empty() && left_of(blocks.back()) + blocks.back().width > left_of(block)) {
      const Block before = blocks.back();
      blocks.pop_back();
      block = {before.count + block.count,
               before.wanted + block.wanted - before.width * static_cast<float>(block.count),
               before.width + block.width};
    }
    blocks.push_back(block);
  }
  for (const Block& block : blocks) {
    float left = left_of(block);
    for (Label& label : labels.first(block.count)) {
      fits = fits && std::abs(left - label.left) <= reach;
      label.left = left;
      left += label.width + gap;
    }
    labels = labels.subspan(block.count);
  }
  return fits;
}

// All of a few items. Of many, the first in each stretch of the track, at a cost set by its width.
template <typename Item>
std::vector<const Item*> thin_out(std::span<const Item> items, PlayTime Item::* position,
                                  const Track& track, float spacing) {
  std::vector<const Item*> kept;
  for (auto item = items.begin(); item != items.end();) {
    kept.push_back(&*item);
    const PlayTime next = track.position_at(track.x_of((*item).*position) + spacing);
    item = items.size() <= most_unthinned
               ? item + 1
               : std::ranges::upper_bound(item + 1, items.end(), next, {}, position);
  }
  return kept;
}

void draw_markers(const Canvas& canvas, Session& session, const Track& track, const Rect& row) {
  const Comparison& comparison = *session.comparison();
  const std::vector<const Marker*> markers =
      thin_out<Marker>(comparison.markers, &Marker::position, track, canvas.u(closest_markers));
  const float icon = canvas.u(label_type.size);
  std::vector<Sign> signs;
  signs.reserve(markers.size());
  for (const Marker* marker : markers) signs.push_back(sign_of(comparison, *marker));

  // Words go, first those of harm and then those of faults, until the rest fit.
  std::vector<Label> labels(markers.size());
  for (int round = markers.size() < comparison.markers.size() ? 2 : 0; round <= 2; ++round) {
    for (std::size_t index = 0; index < markers.size(); ++index) {
      Sign& sign = signs[index];
      if (round == 2 || (round == 1 && markers[index]->anomaly)) sign.words.clear();
      labels[index] = {
          track.x_of(markers[index]->position) - icon / 2,
          sign.words.empty() ? icon : width_of(canvas, sign.icon, sign.words, label_type)};
    }
    if (spread(labels, row, canvas.u(label_gap), canvas.u(furthest_marker))) break;
  }

  for (std::size_t index = 0; index < markers.size(); ++index) {
    const Marker& marker = *markers[index];
    const Sign& sign = signs[index];
    Rect box = {labels[index].left, row.top, labels[index].left + labels[index].width, row.bottom};
    const Touch state = touch(canvas, "marker." + std::to_string(index), box);
    if (state.hovered) canvas.hint(marker_hint(comparison, marker));
    if (state.clicked) {
      session.transport()->pause_at(marker.time);
      if (marker.anomaly) session.select(marker.message);
    }
    const ImU32 colour = canvas.strong(sign.tone);
    const ImVec2 centre = box.take_left(icon).centre();
    draw_icon(sign.icon, centre, icon, colour);
    canvas.line({centre.x, row.bottom - canvas.u(0.1F)},
                {track.x_of(marker.position), track.line.top}, faded(colour, 0.6F), 0);
    const bool has_passed = marker.time <= session.transport()->now();
    canvas.text(box, sign.words, label_type,
                has_passed || state.hovered ? canvas.palette().ink : canvas.palette().muted,
                Align::right);
  }
}

void draw_break(const Canvas& canvas, ImVec2 centre) {
  canvas.fill(Rect::around(centre, ImVec2(0.9F, 0.7F) * canvas.u(1)), canvas.palette().card, 0);
  const ImVec2 slant = ImVec2(0.16F, -0.48F) * canvas.u(1);
  for (const float side : {-0.2F, 0.2F}) {
    const ImVec2 middle = centre + ImVec2(canvas.u(side), 0);
    canvas.line(middle - slant, middle + slant, canvas.palette().muted, 0.1F);
  }
}

void draw_folds(const Canvas& canvas, Session& session, const Track& track, const Rect& row) {
  const Comparison& comparison = *session.comparison();
  std::vector<const Fold*> folds =
      thin_out(comparison.clock.folds(), &Fold::middle, track, canvas.u(closest_folds));
  for (const Fold* fold : folds) {
    const ImVec2 centre{track.x_of(fold->middle), track.line.centre().y};
    draw_break(canvas, centre);
    if (is_hovered(Rect::around(centre, ImVec2(1, 1) * canvas.u(fold_reach)))) {
      canvas.hint(fold_words(comparison, *fold));
    }
  }

  // Short waits lose their labels, then the rest their causes, and then their labels too, until
  // what is left fits. The wait that the cursor is in is always told in full.
  const Fold* current = comparison.clock.fold_at(session.transport()->now());
  const float padding = canvas.u(0.55F);
  std::vector<std::string> words;
  std::vector<Label> labels;
  for (int round = comparison.clock.folds().size() > most_unthinned ? 3 : 0; round <= 3; ++round) {
    if (round == 3) folds.assign(current != nullptr ? 1 : 0, current);
    std::erase_if(folds, [&](const Fold* fold) {
      return round > 0 && fold != current && fold->until - fold->from < short_fold;
    });
    words.clear();
    labels.clear();
    for (const Fold* fold : folds) {
      words.push_back(round < 2 || fold == current ? fold_words(comparison, *fold)
                                                   : fold_length_words(*fold));
      const float width =
          std::min(canvas.width_of(words.back(), label_type) + 2 * padding, row.width());
      labels.push_back({track.x_of(fold->middle) - width / 2, width});
    }
    if (spread(labels, row, 0, canvas.u(furthest_fold))) break;
  }
  for (std::size_t index = 0; index < folds.size(); ++index) {
    const Rect box{labels[index].left, row.top, labels[index].left + labels[index].width,
                   row.bottom};
    const bool is_current = folds[index] == current;
    if (is_current) canvas.fill(box, canvas.palette().ink, 0.7F);
    canvas.text(box, words[index], label_type,
                is_current ? canvas.palette().card : canvas.palette().muted, Align::centre);
  }
}

}  // namespace

void draw_scrubber(const Canvas& canvas, Session& session, const Rect& area) {
  Transport& transport = *session.transport();
  const float knob = canvas.u(0.62F);
  const Rect grip = area.with_height(canvas.u(1.7F));
  const Track track{grip.inset(knob, 0).with_height(canvas.u(0.32F)),
                    session.comparison()->clock.length()};
  const Touch state = touch(canvas, "scrubber", grip);
  if (state.held) {
    transport.pause_at(track.position_at(ImGui::GetMousePos().x));
  }

  const ImVec2 cursor{track.x_of(transport.position()), track.line.centre().y};
  const ImU32 accent = canvas.strong(Tone::accent);
  canvas.fill(track.line, canvas.palette().border, 0.16F);
  canvas.fill({track.line.left, track.line.top, cursor.x, track.line.bottom}, accent, 0.16F);
  draw_markers(canvas, session, track,
               {area.left, grip.top - canvas.u(1.4F), area.right, grip.top});
  draw_folds(canvas, session, track,
             {area.left, grip.bottom, area.right, grip.bottom + canvas.u(1.4F)});
  const float size = 2 * knob * (state.hovered || state.held ? 1.15F : 1);
  canvas.fill(Rect::around(cursor, {size, size}), accent, 1);
}

}  // namespace acklab::gui
