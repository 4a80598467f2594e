#include "core/export/picture/symbols.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace acklab::exports {
namespace {

Figure solid(std::vector<Point> clockwise) {
  return {std::move(clockwise)};
}

Figure bar(Point min, Point max) {
  return solid({min, {max.x, min.y}, max, {min.x, max.y}});
}

// Its ends are in half turns.
Figure arc(float radius, float from, float to, float weight) {
  constexpr int steps = 24;
  Figure figure{.weight = weight};
  for (int step = 0; step <= steps; ++step) {
    const float angle =
        std::numbers::pi_v<float> * std::lerp(from, to, static_cast<float>(step) / steps);
    figure.points.push_back(Point{std::cos(angle), std::sin(angle)} * radius);
  }
  return figure;
}

Figure corner(float x, float y) {
  return {{{x * 0.28F, y * 0.8F}, {x * 0.8F, y * 0.8F}, {x * 0.8F, y * 0.28F}}, 0.25F};
}

}  // namespace

Tone tone_of(Mark mark) {
  switch (mark) {
    case Mark::none:
      return Tone::neutral;
    case Mark::repeated:
    case Mark::duplicate:
      return Tone::duplicate;
    case Mark::absorbed:
      return Tone::good;
    case Mark::delayed:
    case Mark::late:
      return Tone::late;
    default:
      return Tone::danger;
  }
}

std::vector<Figure> figures_of(Mark mark) {
  switch (mark) {
    case Mark::none:
      break;
    case Mark::dropped:
      return {Figure{{{-0.77F, -0.77F}, {0.77F, 0.77F}}, 0.37F},
              Figure{{{0.77F, -0.77F}, {-0.77F, 0.77F}}, 0.37F}};
    case Mark::delayed:
      return {arc(0.88F, 0, 2, 0.22F), Figure{{{0, -0.55F}, {0, 0.05F}, {0.42F, 0.3F}}, 0.21F}};
    case Mark::repeated:
      return {arc(0.78F, -0.72F, 0.9F, 0.28F), solid({{-1, -1}, {-0.15F, -0.2F}, {-1, -0.2F}})};
    case Mark::crash:
      return {solid({{0.35F, -1.1F},
                     {0.12F, -0.2F},
                     {0.7F, -0.2F},
                     {-0.35F, 1.1F},
                     {-0.12F, 0.2F},
                     {-0.7F, 0.2F}})};
    case Mark::freeze:
      return {bar({-0.7F, -0.85F}, {-0.18F, 0.85F}), bar({0.18F, -0.85F}, {0.7F, 0.85F})};
    case Mark::error:
      return {Figure{{{0, 0.85F}, {-0.96F, 0.85F}, {0, -0.87F}, {0.96F, 0.85F}, {0, 0.85F}}, 0.19F},
              Figure{{{0, -0.25F}, {0, 0.22F}}, 0.2F}, Figure{{{0, 0.42F}, {0, 0.6F}}, 0.2F}};
    case Mark::absorbed:
      return {Figure{{{-0.85F, 0.05F}, {-0.3F, 0.6F}, {0.85F, -0.6F}}, 0.34F}};
    case Mark::lost:
      return {corner(1, 1), corner(-1, 1), corner(1, -1), corner(-1, -1)};
    case Mark::duplicate:
      return {Figure{{{-0.4F, -0.82F}, {0.82F, -0.82F}, {0.82F, 0.4F}}, 0.25F},
              bar({-0.92F, -0.45F}, {0.45F, 0.92F})};
    case Mark::late:
      return {arc(0.77F, 0, 2, 0.32F)};
  }
  return {};
}

void paint_symbol(Surface& surface, Mark mark, Point centre, float size, Colour colour) {
  const float radius = size / 2;
  for (auto& [points, weight] : figures_of(mark)) {
    for (Point& point : points) point = centre + point * radius;
    if (weight == 0) {
      surface.polygon(points, colour);
    } else {
      surface.stroke(points, {colour, weight * radius});
    }
  }
}

void paint_arrow(Surface& surface, Point from, Point to, const Pen& pen, float em) {
  const Point along = (to - from) * (1 / distance(from, to));
  const Point across = Point{-along.y, along.x} * (em * 0.2F + pen.thickness / 2);
  const Point base = to - along * (em * 0.62F);
  surface.line(from, base, pen);
  surface.polygon(std::initializer_list<Point>{to, base + across, base - across}, pen.colour);
}

void Label::paint(Surface& surface, const Box& box, Colour colour) const {
  Box rest = box.narrowed_to(width_on(surface) + 1);
  paint_symbol(surface, mark, {rest.left + font.em * 0.45F, rest.centre().y + font.em * 0.03F},
               font.em * 0.85F, colour);
  rest.left += symbol_width();
  surface.text(rest, words, font, colour, Anchor::centre);
}

}  // namespace acklab::exports
