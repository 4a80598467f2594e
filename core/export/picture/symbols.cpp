#include "core/export/picture/symbols.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace acklab::exports {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

// Draws in a square from -1 to 1.
class Stencil {
 public:
  Stencil(Surface& surface, Point centre, float size, Colour colour)
      : surface_(&surface), centre_(centre), radius_(size / 2), colour_(colour) {}

  void fill(std::vector<Point> corners) const {
    surface_->polygon(placed(std::move(corners)), colour_);
  }
  void stroke(std::vector<Point> path, float weight = 0.26F) const {
    surface_->stroke(placed(std::move(path)), {colour_, weight * radius_});
  }
  void bar(Point min, Point max) const { fill({min, {max.x, min.y}, max, {min.x, max.y}}); }
  void arc(float radius, float from, float to, float weight) const {
    constexpr int steps = 20;
    std::vector<Point> path;
    for (int step = 0; step <= steps; ++step) {
      const float angle = std::lerp(from, to, static_cast<float>(step) / steps);
      path.push_back(Point{std::cos(angle), std::sin(angle)} * radius);
    }
    stroke(std::move(path), weight);
  }

 private:
  std::vector<Point> placed(std::vector<Point> points) const {
    for (Point& point : points) point = centre_ + point * radius_;
    return points;
  }

  Surface* surface_;
  Point centre_;
  float radius_;
  Colour colour_;
};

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

void paint_symbol(Surface& surface, Mark mark, Point centre, float size, Colour colour) {
  const Stencil pen(surface, centre, size, colour);
  switch (mark) {
    case Mark::none:
      break;
    case Mark::dropped:
      pen.stroke({{-0.8F, -0.8F}, {0.8F, 0.8F}}, 0.38F);
      pen.stroke({{0.8F, -0.8F}, {-0.8F, 0.8F}}, 0.38F);
      break;
    case Mark::delayed:
      pen.arc(0.9F, 0, 2 * pi, 0.24F);
      pen.stroke({{0, -0.55F}, {0, 0.05F}, {0.42F, 0.3F}}, 0.22F);
      break;
    case Mark::repeated:
      pen.arc(0.78F, -0.72F * pi, 0.9F * pi, 0.28F);
      pen.fill({{-1, -1}, {-0.15F, -0.2F}, {-1, -0.2F}});
      break;
    case Mark::crash:
      pen.fill({{0.35F, -1.1F},
                {0.12F, -0.2F},
                {0.7F, -0.2F},
                {-0.35F, 1.1F},
                {-0.12F, 0.2F},
                {-0.7F, 0.2F}});
      break;
    case Mark::freeze:
      pen.bar({-0.7F, -0.85F}, {-0.18F, 0.85F});
      pen.bar({0.18F, -0.85F}, {0.7F, 0.85F});
      break;
    case Mark::error:
      pen.stroke({{0, 0.85F}, {-0.98F, 0.85F}, {0, -0.9F}, {0.98F, 0.85F}, {0, 0.85F}}, 0.2F);
      pen.bar({-0.11F, -0.27F}, {0.11F, 0.25F});
      pen.bar({-0.11F, 0.4F}, {0.11F, 0.6F});
      break;
    case Mark::absorbed:
      pen.stroke({{-0.85F, 0.05F}, {-0.3F, 0.6F}, {0.85F, -0.6F}}, 0.34F);
      break;
    case Mark::lost:
      for (const auto [x, y] : {Point{1, 1}, Point{-1, 1}, Point{1, -1}, Point{-1, -1}}) {
        pen.stroke({{x * 0.28F, y * 0.8F}, {x * 0.8F, y * 0.8F}, {x * 0.8F, y * 0.28F}});
      }
      break;
    case Mark::duplicate:
      pen.stroke({{-0.4F, -0.82F}, {0.82F, -0.82F}, {0.82F, 0.4F}});
      pen.bar({-0.92F, -0.45F}, {0.45F, 0.92F});
      break;
    case Mark::late:
      pen.arc(0.76F, 0, 2 * pi, 0.34F);
      break;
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
