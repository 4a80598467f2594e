#include "core/export/picture/diagram.hpp"

#include <algorithm>
#include <cmath>

#include "core/analysis/sequence/captions.hpp"
#include "core/analysis/words.hpp"

namespace acklab::exports {
namespace {

using analysis::sequence::depth_per_em;
using analysis::sequence::Form;
using analysis::sequence::Item;
using analysis::sequence::Outage;
using analysis::sequence::Sequence;
using analysis::sequence::Shape;
using analysis::sequence::Stretch;

// In ems.
constexpr float label_margin = 0.6F;
constexpr float pill_height = 1.6F;
constexpr float pill_padding = 0.6F;
constexpr float symbol_size = 0.85F;
constexpr float narrowest_column = 11;
constexpr float widest_column = 30;

constexpr float stub_reach = 0.62F;  // of the way across, for a packet that does not get there
constexpr float note_reach = 0.9F;   // likewise, on each side of its lifeline
constexpr float opacity_to_come = 0.55F;

Font label_font(float em, bool is_heavy = false) {
  return {is_heavy ? Face::bold : Face::medium, em};
}

Font time_font(float em) {
  return {Face::mono, em * 0.92F};
}

// Other marks are on the line, or in a tag.
Mark mark_in_label(const Item& item) {
  return item.form == Form::note || item.mark == Mark::repeated ? item.mark : Mark::none;
}

// A packet for a node that is down gets all the way there.
bool is_dropped_midway(const Sequence& sequence, const Item& item) {
  if (item.mark != Mark::dropped || item.form != Form::packet) return false;
  const sim::RecordId reason = sequence[item.other_end].reason;
  return reason && (sequence[reason].kind == sim::EngineEvent::fault_struck ||
                    sequence[reason].kind == sim::EngineEvent::link_cut);
}

// The sides of an arrow: its line, and the gap that its label is in.
struct Course {
  Point from;
  Point to;
  float label_left = 0;
  float label_right = 0;
};

Course course_of(const Viewport& view, const Row& row) {
  const Layout& layout = *view.layout;
  const Item& item = layout.item_of(row);
  const Shape shape = layout.shape_of(row);
  Course course{
      {view.x_of(layout.column_of[item.from.value]), view.y_of(row.top + shape.line_start)},
      {view.x_of(layout.column_of[item.to.value]), view.y_of(row.top + shape.line_end)}};
  const float gap = std::copysign(view.column_width, course.to.x - course.from.x);
  const float near = item.form == Form::arrival ? course.to.x - gap : course.from.x;
  course.label_left = std::min(near, near + gap);
  course.label_right = std::max(near, near + gap);
  if (item.form == Form::arrival) course.from.x = course.to.x - gap * stub_reach;
  if (item.form == Form::departure || is_dropped_midway(*layout.sequence, item)) {
    course.to.x = course.from.x + gap * stub_reach;
  } else if (item.mark == Mark::dropped && item.is_packet()) {
    course.to.x -= std::copysign(view.em, gap);
  }
  return course;
}

float pill_width(const Label& label, const Surface& surface) {
  return label.width_on(surface) + 2 * pill_padding * label.font.em + 2;
}

}  // namespace

float Viewport::x_of(std::size_t column) const {
  return std::round(box.left + gutter + (static_cast<float>(column) + 0.5F) * column_width -
                    scrolled_right);
}

float Viewport::y_of(Depth depth) const {
  return box.top + static_cast<float>(depth - scrolled_down) * em / depth_per_em;
}

Depth Viewport::depth_at(float y) const {
  return static_cast<Depth>(scrolled_down + (y - box.top) * depth_per_em / em);
}

std::span<const Row> Viewport::rows() const {
  return layout->rows_between(depth_at(box.top), depth_at(box.bottom) + 1);
}

Box Viewport::box_of(const Row& row, const Surface& surface) const {
  const float top = y_of(row.top);
  const float bottom = y_of(row.top + layout->shape_of(row).height);
  if (row.is_fold) return {box.left, top, box.right, bottom};
  const Item& item = layout->item_of(row);
  if (item.form == Form::note) {
    const float x = x_of(layout->column_of[item.from.value]);
    const std::string words = caption_of(*layout, row);
    const float left = std::max(x - note_reach * column_width, x_of(0) - column_width / 2);
    const float right = std::min(x + note_reach * column_width,
                                 x_of(layout->columns.size() - 1) + column_width / 2);
    const float width =
        std::min(pill_width({words, label_font(em), item.mark}, surface), right - left);
    const float start = std::max(left, std::min(x - width / 2, right - width));
    return {start, top, start + width, bottom};
  }
  const Course course = course_of(*this, row);
  return {std::min({course.label_left, course.from.x, course.to.x}), top,
          std::max({course.label_right, course.from.x, course.to.x}), bottom};
}

float gutter_for(const Layout& layout, const Surface& surface, float em) {
  const sim::Instant last =
      layout.rows.empty() ? sim::Instant{} : layout.time_of(layout.rows.back());
  return surface.width_of(analysis::clock_words(last), time_font(em)) + em * 1.2F;
}

float column_width_for(const Layout& layout, const Row& row, const Surface& surface, float em) {
  if (row.is_fold) return 0;
  const Item& item = layout.item_of(row);
  const std::string words = caption_of(layout, row);
  if (item.form == Form::note && layout.columns.size() > 1) {
    return (pill_width({words, label_font(em), item.mark}, surface) + em / 2) / (0.5F + note_reach);
  }
  const std::string tag = tag_of(item);
  const float tag_width = tag.empty() ? 0 : pill_width({tag, label_font(em), item.mark}, surface);
  return std::max(pill_width({words, label_font(em, true), mark_in_label(item)}, surface) + em / 2,
                  2 * (tag_width + em));
}

Colour lifeline_colour(const Palette& palette) {
  return mixed(palette.border, palette.wire, 0.3F);
}

float fitting_column_width(const Layout& layout, const Surface& ruler, float em) {
  float width = narrowest_column * em;
  for (const Row& row : layout.rows) {
    width = std::max(width, column_width_for(layout, row, ruler, em));
  }
  for (const analysis::sequence::Column& column : layout.columns) {
    const std::string& name = layout.sequence->lifelines[column.lifeline].name;
    width = std::max(width, ruler.width_of(name, head_font(em)) + em);
  }
  return std::min(width * slack, widest_column * em);
}

Font head_font(float em) {
  return {Face::bold, em * 1.12F};
}

DiagramPainter::DiagramPainter(Surface& surface, const Viewport& view, const Palette& palette,
                               const Attention& attention)
    : surface_(&surface),
      view_(view),
      palette_(&palette),
      attention_(attention),
      em_(view.em),
      now_y_(attention.now >= view.layout->sequence->run->trace.back().time
                 ? view.box.bottom
                 : view.y_of(view.layout->depth_at(attention.now))) {}

// Mixed with the background, not made transparent, so that a note still hides the line behind it.
Colour DiagramPainter::dimmed(Colour colour, bool is_to_come) const {
  return is_to_come ? mixed(palette_->card, colour, opacity_to_come) : colour;
}

DiagramPainter::Ink DiagramPainter::ink_of(const Row& row) const {
  const Layout& layout = *view_.layout;
  const Item& item = layout.item_of(row);
  const bool is_hovered = &row == attention_.hovered_row;
  const bool is_heavy =
      is_hovered || (attention_.selected && layout.sequence->is_about(item, attention_.selected));
  const Tone tone = item.mark == Mark::none && is_heavy ? Tone::accent : tone_of(item.mark);
  const ToneColours& colours = (*palette_)[tone];
  const bool is_to_come = !is_hovered && layout.time_of(row) > attention_.now;
  return {dimmed(tone == Tone::neutral ? palette_->wire : colours.strong, is_to_come),
          dimmed(colours.strong, is_to_come), dimmed(colours.tint, is_to_come), is_heavy};
}

void DiagramPainter::paint_heads(float top) const {
  const Layout& layout = *view_.layout;
  for (std::size_t column = 0; column < layout.columns.size(); ++column) {
    const float x = view_.x_of(column);
    const Box room =
        Box{x - view_.column_width / 2, top, x + view_.column_width / 2, top + heads_height * em_}
            .inset(em_ * 0.2F, em_ * 0.2F);
    if (room.right < view_.box.left || room.left > view_.box.right) continue;
    const Label name{layout.sequence->lifelines[layout.columns[column].lifeline].name,
                     head_font(em_)};
    const bool is_hovered = column == attention_.hovered_column;
    const ToneColours& accent = (*palette_)[Tone::accent];
    if (is_hovered) {
      surface_->fill(room.narrowed_to(pill_width(name, *surface_)), accent.tint, em_ / 2);
    }
    name.paint(*surface_, room, is_hovered ? accent.strong : palette_->ink);
  }
}

void DiagramPainter::paint_columns() const {
  if (const Row* row = attention_.hovered_row;
      row != nullptr && !row->is_fold && view_.layout->item_of(*row).form != Form::note) {
    surface_->fill(view_.box_of(*row, *surface_).inset(0, -em_ * 0.1F), ink_of(*row).tint,
                   em_ * 0.35F);
  }
  for (std::size_t column = 0; column < view_.layout->columns.size(); ++column) {
    const float x = view_.x_of(column);
    if (x > view_.box.left && x < view_.box.right) paint_lifeline(column);
  }
  for (const Row& row : view_.rows()) {
    if (row.is_fold) continue;
    const Item& item = view_.layout->item_of(row);
    if (item.form != Form::note) {
      paint_arrow_row(row);
      continue;
    }
    const std::string words = caption_of(*view_.layout, row);
    paint_note(view_.box_of(row, *surface_), {words, label_font(em_), item.mark}, ink_of(row));
  }
}

void DiagramPainter::paint_lifeline(std::size_t column) const {
  const float x = view_.x_of(column);
  const Box& box = view_.box;
  const float now = std::clamp(now_y_, box.top, box.bottom);
  const bool is_hovered = column == attention_.hovered_column;
  const float reach = std::max(0.5F, std::round(em_ * (is_hovered ? 0.22F : 0.12F)) / 2);
  const Colour colour = is_hovered ? (*palette_)[Tone::accent].strong : lifeline_colour(*palette_);
  if (now > box.top) surface_->fill({x - reach, box.top, x + reach, now}, colour, 0);
  if (now < box.bottom) {
    surface_->fill({x - reach, now, x + reach, box.bottom}, dimmed(colour, !is_hovered), 0);
  }
  for (const Stretch& stretch : view_.layout->columns[column].stretches_between(
           view_.depth_at(box.top), view_.depth_at(box.bottom) + 1)) {
    const float top = std::max(view_.y_of(stretch.top), box.top);
    const float bottom = std::min(view_.y_of(stretch.bottom), box.bottom);
    paint_stretch(x, top, std::min(now, bottom), stretch.outage, false);
    paint_stretch(x, std::max(now, top), bottom, stretch.outage, true);
  }
}

void DiagramPainter::paint_stretch(float x, float top, float bottom, Outage outage,
                                   bool is_to_come) const {
  if (bottom <= top) return;
  const ToneColours& danger = (*palette_)[Tone::danger];
  const float reach = std::round(em_ * 0.36F);
  const bool is_absent = outage == Outage::absent;
  surface_->fill({x - reach, top, x + reach, bottom},
                 is_absent ? palette_->card : dimmed(danger.tint, is_to_come), 0);
  Pen pen{dimmed(is_absent ? palette_->border : danger.strong, is_to_come), em_ * 0.11F};
  if (outage == Outage::frozen) {
    for (const float side : {x - reach, x + reach})
      surface_->line({side, top}, {side, bottom}, pen);
    return;
  }
  pen.dash = em_ * 0.3F;
  surface_->line({x, top}, {x, bottom}, pen);
}

void DiagramPainter::paint_note(const Box& room, const Label& label, const Ink& ink) const {
  const float height = pill_height * em_;
  const Box pill = room.inset(1, (room.height() - height) / 2);
  if (ink.is_heavy || label.mark != Mark::none) {
    const float edge = std::max(1.0F, std::round(em_ * (ink.is_heavy ? 0.14F : 0.07F)));
    surface_->fill(pill, ink.line, height / 2);
    surface_->fill(pill.inset(edge, edge), ink.tint, height / 2 - edge);
  } else {
    surface_->fill(pill, ink.tint, height / 2);
  }
  label.paint(*surface_, pill.inset(em_ * pill_padding / 2, 0), ink.words);
}

void DiagramPainter::paint_arrow_row(const Row& row) const {
  const Layout& layout = *view_.layout;
  const Item& item = layout.item_of(row);
  const Ink ink = ink_of(row);
  auto [from, to, left, right] = course_of(view_, row);
  const float symbol = symbol_size * em_;
  const Point clearance{std::copysign(symbol * 0.6F, to.x - from.x), 0};
  const bool is_dashed = item.form == Form::link || layout.sequence->is_reply(item);
  const Pen pen{ink.line, em_ * (ink.is_heavy ? 0.16F : 0.1F), is_dashed ? em_ * 0.36F : 0};

  if (item.form == Form::arrival) {
    paint_symbol(*surface_, Mark::delayed, from, symbol, ink.line);
    from = from + clearance;
  }
  if (item.form == Form::link) {
    surface_->line(from, to, pen);
    paint_symbol(*surface_, item.mark, {(left + right) / 2, from.y}, symbol, ink.line);
  } else if (item.form == Form::departure || item.mark == Mark::dropped) {
    surface_->line(from, to - clearance, pen);
    paint_symbol(*surface_, item.mark, to, symbol, ink.line);
  } else {
    paint_arrow(*surface_, from, to, pen, em_);
  }
  paint_traveller(item, from, to, ink.words);

  const std::string words = caption_of(layout, row);
  const Box room{left, view_.y_of(row.top), right,
                 view_.y_of(row.top + analysis::sequence::label_height)};
  Label{words, label_font(em_, ink.is_heavy), mark_in_label(item)}.paint(
      *surface_, room.inset(label_margin * em_, 0), ink.words);

  const std::string tag = tag_of(item);
  if (tag.empty()) return;
  const Label label{tag, label_font(em_), item.mark};
  const float gap = em_ * 0.4F;
  const float width = std::min(pill_width(label, *surface_), view_.column_width / 2 - gap);
  const float start = to.x < from.x ? to.x - gap - width : to.x + gap;
  paint_note({start, to.y - em_, start + width, to.y + em_}, label, ink);
}

void DiagramPainter::paint_traveller(const Item& item, Point from, Point to, Colour colour) const {
  if (item.form != Form::packet || !item.other_end) return;
  const Sequence& sequence = *view_.layout->sequence;
  const sim::Instant sent = sequence.time_of(item);
  const sim::Instant lands = sequence[item.other_end].time;
  if (attention_.now < sent || attention_.now >= lands) return;
  const float part = static_cast<float>((attention_.now - sent).micros) /
                     static_cast<float>((lands - sent).micros);
  const Point at = from + (to - from) * part;
  const float radius = em_ * 0.28F;
  surface_->fill({at.x - radius, at.y - radius, at.x + radius, at.y + radius}, colour, radius);
}

void DiagramPainter::paint_clock() const {
  const Layout& layout = *view_.layout;
  for (const Row& row : view_.rows()) {
    const sim::Instant time = layout.time_of(row);
    if (row.is_fold) {
      const ToneColours& colours =
          (*palette_)[&row == attention_.hovered_row ? Tone::accent : Tone::neutral];
      const bool is_to_come = time >= attention_.now && &row != attention_.hovered_row;
      const Box band = view_.box_of(row, *surface_).inset(0, em_ * 0.7F);
      surface_->fill(band, dimmed(colours.tint, is_to_come), em_ * 0.45F);
      surface_->text(band.inset(em_, 0), caption_of(layout, row), label_font(em_),
                     dimmed(colours.strong, is_to_come), Anchor::centre);
    } else if (row.shows_time) {
      const float y = view_.y_of(row.top + layout.shape_of(row).line_start);
      const std::string words = analysis::clock_words(time);
      // Flush right, so that the decimal points line up.
      const float right = view_.box.left + view_.gutter;
      const Box room{right - surface_->width_of(words, time_font(em_)) - em_ * 0.2F, y - em_ * 0.6F,
                     right, y + em_ * 0.6F};
      surface_->text(room, words, time_font(em_), dimmed(palette_->muted, time > attention_.now),
                     Anchor::left);
    }
  }
  if (attention_.now == sim::never) return;
  const float y = std::max(view_.y_of(layout.depth_at(attention_.now)), view_.y_of(0) + em_ / 2);
  const float x = view_.box.left;
  surface_->polygon(
      std::initializer_list<Point>{{x, y - em_ * 0.45F}, {x + em_ * 0.7F, y}, {x, y + em_ * 0.45F}},
      (*palette_)[Tone::accent].strong);
}

}  // namespace acklab::exports
