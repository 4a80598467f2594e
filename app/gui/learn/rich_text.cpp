#include "app/gui/learn/rich_text.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "app/gui/look/line_breaks.hpp"
#include "app/gui/look/widgets.hpp"

namespace acklab::gui {
namespace {

constexpr float leading = 1.45F;         // ems
constexpr float paragraph_break = 1.5F;  // lines
constexpr float code_size = 0.92F;       // of the text around it

}  // namespace

RichText::RichText(const Canvas& canvas, std::span<const Span> spans, Type type, float width)
    : canvas_(&canvas),
      type_(type),
      width_(width),
      line_(std::round(canvas.u(type.size * leading))) {
  // A word may lie in several spans, as a term and the comma after it do.
  std::vector<Span> word;
  bool after_space = false;
  const auto end_word = [&] {
    if (!word.empty()) place(std::exchange(word, {}), after_space);
  };
  for (const Span& span : spans) {
    for (std::string_view rest = span.words; !rest.empty();) {
      const std::size_t end = std::min(rest.find_first_of(" \n"), rest.size());
      if (end > 0) word.push_back({span.style, std::string(rest.substr(0, end)), span.term});
      if (end == rest.size()) break;
      end_word();
      after_space = true;
      if (rest[end] == '\n' && pen_.x > 0) break_line(paragraph_break);
      rest.remove_prefix(end + 1);
    }
  }
  end_word();
  if (!pieces_.empty()) height_ = pieces_.back().place.y + line_;
}

Type RichText::type_of(Style style) const {
  if (style == Style::code) return {Face::mono, type_.size * code_size};
  if (style == Style::bold) return {Face::bold, type_.size};
  return type_;
}

float RichText::width_of(const Span& span) const {
  return canvas_->width_of(span.words, type_of(span.style));
}

void RichText::break_line(float lines) {
  pen_ = {0, pen_.y + std::round(line_ * lines)};
}

void RichText::place(std::span<const Span> word, bool after_space) {
  const auto is_like_last = [&](const Span& part) {
    return pen_.x > 0 && pieces_.back().span.style == part.style &&
           pieces_.back().span.term == part.term;
  };
  const float space =
      canvas_->width_of(" ", is_like_last(word.front()) ? type_of(word.front().style) : type_);
  float wanted = space;
  for (const Span& part : word) wanted += width_of(part);
  if (pen_.x > 0 && pen_.x + wanted > width_) break_line(1);

  if (after_space && is_like_last(word.front())) {
    Span& last = pieces_.back().span;
    last.words += " " + word.front().words;
    pen_.x = pieces_.back().place.x + width_of(last);
    word = word.subspan(1);
  } else if (after_space && pen_.x > 0) {
    pen_.x += space;
  }
  for (const Span& part : word) append(part);
}

// Only a word that is too long for a line of its own is cut.
void RichText::append(const Span& part) {
  if (pen_.x > 0 && pen_.x + width_of(part) > width_) break_line(1);
  const std::string lines = width_of(part) <= width_
                                ? part.words
                                : with_line_breaks(part.words, width_, [&](std::string_view piece) {
                                    return canvas_->width_of(piece, type_of(part.style));
                                  });
  for (std::string_view rest = lines; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    pieces_.push_back({{part.style, std::string(line), part.term}, pen_});
    pen_.x += width_of(pieces_.back().span);
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (!rest.empty()) break_line(1);
  }
}

std::optional<std::string> RichText::draw(const std::string& id, ImVec2 corner,
                                          ImU32 colour) const {
  const Canvas& canvas = *canvas_;
  std::optional<std::string> clicked;
  std::multiset<std::string> seen;
  for (const Piece& piece : pieces_) {
    const Rect box = Rect::at(corner + piece.place, {width_of(piece.span), line_});
    const Type type = type_of(piece.span.style);
    if (piece.span.style == Style::code) {
      canvas.fill(box.inset(-canvas.u(0.1F), line_ * 0.08F), faded(canvas.palette().wire, 0.18F),
                  0.25F);
    }
    if (piece.span.style != Style::term) {
      canvas.text(box, piece.span.words, type, colour);
      continue;
    }
    const std::string repeat(seen.count(piece.span.term), '+');
    seen.insert(piece.span.term);
    std::string control = id;
    const Touch state =
        touch(canvas, control.append(".term.").append(piece.span.term + repeat), box);
    const ImU32 accent = canvas.strong(Tone::accent);
    const Rect words = canvas.text(box, piece.span.words, type, accent);
    canvas.line({words.left, words.bottom - 1}, {words.right, words.bottom - 1},
                faded(accent, state.hovered ? 1 : 0.6F), 0,
                state.hovered ? Stroke::solid : Stroke::dashed);
    if (state.clicked) clicked = piece.span.term;
  }
  return clicked;
}

}  // namespace acklab::gui
