#include "app/gui/stage/shelf.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"

namespace acklab::gui {
namespace {

constexpr std::array chip_sizes{2.3F, 2.15F, 2.0F, 1.8F, 1.6F};
constexpr float chip_gap = 0.3F;
constexpr float word_height = 1.25F;
constexpr float least_height_with_words = 3.3F;
constexpr Type word_type{Face::bold, 0.82F};

Type number_type(const Canvas& canvas, float chip_height) {
  return {Face::bold, std::max(0.88F, 0.53F * chip_height / canvas.u(1))};
}

// Returns the part that the number goes on.
Rect draw_shape(const Canvas& canvas, Rect box, const Chip& chip, float rounding) {
  const ImU32 strong = canvas.strong(chip.tone);
  const ImU32 tint = canvas.tint(chip.tone);
  switch (chip.shape) {
    case Shape::solid:
      canvas.fill(box, strong, rounding);
      break;
    case Shape::dashed:
      canvas.fill(box, canvas.palette().card, rounding);
      canvas.outline(box, strong, rounding, 0.1F, Stroke::dashed);
      break;
    case Shape::faint:
      canvas.outline(box, faded(strong, 0.35F), rounding, 0);
      break;
    case Shape::stacked: {
      const float shift = box.height() * 0.11F;
      box = {box.left, box.top, box.right - shift, box.bottom};
      canvas.outline(box.moved(shift, -shift), strong, rounding, 0.1F);
      [[fallthrough]];
    }
    case Shape::plain:
    case Shape::round:
      canvas.fill(box, tint, rounding);
      canvas.outline(box, strong, rounding, 0.1F);
      break;
  }
  return box;
}

}  // namespace

float chip_width(const Scene& scene, float height) {
  const std::string widest(std::to_string(scene.topology.messages.size()).size(), '0');
  return std::max(height, scene.canvas.width_of(widest, number_type(scene.canvas, height)) +
                              std::round(height * 0.36F));
}

void paint_chip(const Scene& scene, const Rect& box, const Chip& chip) {
  const Canvas& canvas = scene.canvas;
  const float rounding = box.height() / canvas.u(1) * (chip.shape == Shape::round ? 0.5F : 0.2F);
  if (chip.freshness > 0) {
    const float halo = canvas.u(0.28F);
    canvas.fill(box.inset(-halo, -halo), faded(canvas.strong(chip.tone), 0.35F * chip.freshness),
                rounding + 0.28F);
  }
  const Rect face = draw_shape(canvas, box, chip, rounding);
  ImU32 ink = chip.shape == Shape::solid ? canvas.palette().on_strong : canvas.strong(chip.tone);
  if (chip.shape == Shape::faint) ink = faded(ink, 0.75F);
  draw_icon(chip.icon, face.centre(), face.height() * 0.42F, ink);
  if (chip.message) {
    canvas.text(face, std::to_string(chip.message.value), number_type(canvas, box.height()), ink,
                Align::centre);
  }

  if (chip.differs) {
    const Rect badge = Rect::around({face.centre().x, box.top - canvas.u(0.2F)},
                                    ImVec2(1.05F, 1.05F) * canvas.u(1));
    canvas.fill(badge, canvas.palette().ink, 0.6F);
    draw_icon(Icon::unequal, badge.centre(), badge.height() * 0.62F, canvas.palette().card);
  }
  if (chip.time_left) {
    Rect bar = face.inset(face.height() * 0.14F, face.height() * 0.09F);
    bar = bar.take_bottom(std::max(2.0F, face.height() * 0.08F));
    canvas.fill(bar, faded(ink, 0.35F), 0);
    canvas.fill(bar.take_left(bar.width() * *chip.time_left), ink, 0);
  }
  if (chip.message && chip.message == scene.session.selected()) {
    const float ring = canvas.u(0.14F);
    canvas.outline(box.inset(-ring, -ring), canvas.palette().ink, rounding + 0.14F, 0.16F);
  }
}

void draw_chip(const Scene& scene, const Rect& box, const Chip& chip) {
  paint_chip(scene, box, chip);
  touch_chip(scene, box, chip);
}

void touch_chip(const Scene& scene, const Rect& box, const Chip& chip) {
  if (chip.message) scene.canvas.anchor("message." + std::to_string(chip.message.value), box);
  if (!is_hovered(box)) return;
  scene.pointer_is_taken = true;
  scene.canvas.hint(chip.hint);
  if (chip.message) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const bool is_selected = chip.message == scene.session.selected();
    scene.session.select(is_selected ? scenario::MessageId{} : chip.message);
  }
}

Shelf::Shelf(const Scene& scene, const Rect& area, std::size_t most, float tallest)
    : scene_(&scene),
      area_(area),
      has_words_(area.height() >= scene.canvas.u(least_height_with_words)) {
  const Canvas& canvas = scene.canvas;
  const float spacing = std::floor(canvas.u(chip_gap));
  const float below = canvas.u(has_words_ ? word_height : chip_gap);
  const auto how_many = [](float room, float pitch) {
    return static_cast<std::size_t>(std::max(1.0F, room / pitch));
  };
  const auto try_size = [&](float size) {
    const float height = std::floor(std::min({canvas.u(size), area.height() - below, tallest}));
    chip_ = {chip_width(scene, height), height};
    pitch_ = chip_ + ImVec2(spacing, below);
    columns_ = how_many(area.width() + spacing, pitch_.x);
    rows_ = how_many(area.height(), pitch_.y);
  };
  // One row reads best, so the chips shrink a little for it before they take more.
  const auto is_one_row = [&](float size) {
    try_size(size);
    return columns_ >= most;
  };
  if (std::ranges::none_of(chip_sizes, is_one_row)) {
    for (const float size : chip_sizes) {
      try_size(size);
      if (capacity() >= most) break;
    }
  }
  rows_ = std::clamp<std::size_t>((most + columns_ - 1) / columns_, 1, rows_);
  const float spare = area.height() / static_cast<float>(rows_) - pitch_.y;
  const float air = rows_ > 1 ? std::floor(std::clamp(spare, 0.0F, canvas.u(0.5F))) : 0;
  pitch_.y += air;
  // The chips sit in the middle if they can, as most have no word under them.
  const float height = static_cast<float>(rows_) * pitch_.y - air;
  corner_ = {area.left, std::min(area.centre().y - (height - below) / 2,
                                 area.bottom - height + (has_words_ ? 0 : below))};
}

Rect Shelf::slot(std::size_t index) const {
  const std::size_t row = index / columns_;
  return Rect::at(
      corner_ + pitch_ * ImVec2(static_cast<float>(index % columns_), static_cast<float>(row)),
      chip_);
}

std::size_t Shelf::overflow_slots() const {
  const std::string widest = "+" + number_words(std::int64_t{scene_->topology.messages.size()} * 2);
  const float width = scene_->canvas.width_of(widest, word_type) + scene_->canvas.u(chip_gap);
  return std::min(columns_, static_cast<std::size_t>(std::ceil(width / pitch_.x)));
}

std::size_t Shelf::room_for(std::size_t count) const {
  return count <= capacity() ? count : capacity() - overflow_slots();
}

std::size_t Shelf::draw_latest(std::span<const Chip> chips, std::size_t earlier) const {
  const std::size_t first = earlier > 0 ? overflow_slots() : 0;
  if (earlier > 0) draw_overflow(0, earlier, text::phrase("window.shelf.earlier"));
  draw_from(first, chips);
  return first;
}

void Shelf::draw_first(std::span<const Chip> chips, std::size_t more) const {
  draw_from(0, chips);
  if (more > 0) draw_overflow(chips.size(), more, text::phrase("window.shelf.more"));
}

void Shelf::draw_overflow(std::size_t first, std::size_t count, std::string_view word) const {
  const Canvas& canvas = scene_->canvas;
  Rect box = slot(first);
  box.right = slot(first + overflow_slots() - 1).right;
  const std::string number = "+" + count_words(count);
  if (box.height() >= canvas.u(1.5F) && box.width() >= canvas.width_of(word, word_type) * 0.9F) {
    canvas.text(box.take_bottom(box.height() / 2), word, {Face::regular, word_type.size},
                canvas.palette().muted, Align::centre);
  }
  canvas.text(box, number, word_type, canvas.palette().muted, Align::centre);
}

void Shelf::draw_from(std::size_t first, std::span<const Chip> chips) const {
  for (std::size_t index = 0; index < chips.size(); ++index) {
    draw_chip(*scene_, slot(first + index), chips[index]);
  }
  if (has_words_) draw_words(first, chips);
}

// Neighbours with the same word share it. A word that would touch the one before is left to hover.
void Shelf::draw_words(std::size_t first, std::span<const Chip> chips) const {
  const Canvas& canvas = scene_->canvas;
  const float margin = canvas.u(0.55F);
  float free_from = 0;
  for (std::size_t start = 0, end = 0; start < chips.size(); start = end) {
    const Chip& chip = chips[start];
    if (start == 0 || (first + start) % columns_ == 0) free_from = area_.left - margin;
    end = start + 1;
    while (end < chips.size() && chips[end].word == chip.word && (first + end) % columns_ != 0) {
      ++end;
    }
    if (chip.word.empty()) continue;
    const Rect run = {slot(first + start).left, slot(first + start).bottom,
                      slot(first + end - 1).right,
                      slot(first + start).bottom + canvas.u(word_height)};
    const float width = canvas.width_of(chip.word, word_type);
    const float left =
        std::min(std::max(run.centre().x - width / 2, free_from), area_.right + margin - width);
    if (left < free_from || left > run.centre().x - std::min(canvas.u(0.4F), width / 4)) continue;
    const bool is_shared = end - start > 1 && run.width() > width + canvas.u(1.6F);
    const ImU32 colour = canvas.strong(chip.word_is_aside ? Tone::neutral : chip.tone);
    const bool is_quiet = chip.word_is_aside || chip.shape == Shape::faint;
    canvas.text({left, run.top, left + width, run.bottom}, chip.word,
                is_quiet ? Type{Face::regular, word_type.size} : word_type, colour, Align::centre);
    if (is_shared) {
      const float y = run.centre().y;
      canvas.line({run.left + margin, y}, {left - margin / 2, y}, faded(colour, 0.35F), 0);
      canvas.line({left + width + margin / 2, y}, {run.right - margin, y}, faded(colour, 0.35F), 0);
    }
    free_from = left + width + canvas.u(0.25F);
  }
}

Rect draw_box(const Scene& scene, const Rect& box, const std::string& heading,
              std::string_view aside, Icon aside_icon, Tone aside_tone) {
  const Canvas& canvas = scene.canvas;
  canvas.anchor("box." + heading, box);
  canvas.panel(box, canvas.palette().inset, 0.6F);
  if (aside_tone == Tone::danger) canvas.outline(box, canvas.strong(aside_tone), 0.6F, 0.1F);
  Rect inside = box.inset(canvas.u(0.8F), 0);
  Rect row = inside.take_top(canvas.u(box_heading_height));
  row.take_top(canvas.u(0.35F));
  const std::string capitals = in_capitals(heading);
  if (!aside.empty()) {
    const float room = std::max(
        row.width() * 0.4F, row.width() - canvas.width_of(capitals, type::caption) - canvas.u(1));
    const float width = std::min(room, width_of(canvas, aside_icon, aside, type::note));
    icon_and_text(canvas, row.take_right(width), aside_icon, aside, type::note,
                  canvas.strong(aside_tone), Align::right);
    row.take_right(canvas.u(0.5F));
  }
  canvas.text(row, capitals, type::caption, canvas.palette().muted);
  return inside;
}

}  // namespace acklab::gui
