#include "app/gui/look/icons.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>

#include "core/export/picture/symbols.hpp"

namespace acklab::gui {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

// Draws in a square from -1 to 1. Filled shapes go clockwise, which ImGui needs to smooth them.
class Pen {
 public:
  Pen(ImVec2 centre, float size, ImU32 colour)
      : list_(ImGui::GetWindowDrawList()), centre_(centre), radius_(size / 2), colour_(colour) {}

  void fill(std::initializer_list<ImVec2> corners) const {
    trace(corners);
    list_->PathFillConcave(colour_);
  }
  void stroke(std::initializer_list<ImVec2> corners, float weight = 0.24F) const {
    trace(corners);
    list_->PathStroke(colour_, 0, thickness(weight));
  }
  void bar(ImVec2 min, ImVec2 max) const {
    list_->AddRectFilled(at(min), at(max), colour_, radius_ * 0.15F);
  }
  void frame(ImVec2 min, ImVec2 max) const {
    list_->AddRect(at(min), at(max), colour_, radius_ * 0.25F, 0, thickness(0.17F));
  }
  void arc(ImVec2 centre, float radius, float from, float to, float weight = 0.2F) const {
    list_->PathArcTo(at(centre), radius * radius_, from, to);
    list_->PathStroke(colour_, 0, thickness(weight));
  }
  void ring(float radius, float weight = 0.2F) const {
    list_->AddCircle(centre_, radius * radius_, colour_, 0, thickness(weight));
  }
  void half_disc(float radius) const {
    list_->PathArcTo(centre_, radius * radius_, -pi / 2, pi / 2);
    list_->PathFillConvex(colour_);
  }
  void star() const {
    for (int point = 0; point < 10; ++point) {
      const float angle = pi * (static_cast<float>(point) / 5 - 0.5F);
      list_->PathLineTo(
          at(ImVec2(std::cos(angle), std::sin(angle)) * (point % 2 == 0 ? 1 : 0.45F)));
    }
    list_->PathFillConcave(colour_);
  }
  void hook(float side) const {
    stroke({{0.35F * side, -0.85F}, {0.85F * side, -0.35F}, {0.35F * side, 0.15F}}, 0.2F);
    stroke({{0.8F * side, -0.35F}, {-0.25F * side, -0.35F}}, 0.2F);
    arc({-0.25F * side, 0.22F}, 0.57F, -pi / 2, -pi / 2 - pi * side);
    stroke({{-0.25F * side, 0.79F}, {0.3F * side, 0.79F}}, 0.2F);
  }
  // Two arrows on one diagonal, with their tips that far out and their tails `back` from there.
  void diagonal(float tip, float back) const {
    for (const ImVec2 side : {ImVec2(1, -1), ImVec2(-1, 1)}) {
      stroke({side * ImVec2(tip + back, tip), side * tip, side * ImVec2(tip, tip + back)}, 0.18F);
      stroke({side * tip, side * (tip + back)}, 0.18F);
    }
  }
  void symbol(exports::Mark mark) const {
    for (const auto& [points, weight] : exports::figures_of(mark)) {
      for (const auto [x, y] : points) list_->PathLineTo(at({x, y}));
      if (weight == 0) {
        list_->PathFillConcave(colour_);
      } else {
        list_->PathStroke(colour_, 0, thickness(weight));
      }
    }
  }

 private:
  ImVec2 at(ImVec2 point) const { return centre_ + point * radius_; }
  float thickness(float weight) const { return std::max(1.0F, weight * radius_); }
  void trace(std::initializer_list<ImVec2> corners) const {
    for (const ImVec2 corner : corners) list_->PathLineTo(at(corner));
  }

  ImDrawList* list_;
  ImVec2 centre_;
  float radius_;
  ImU32 colour_;
};

}  // namespace

void draw_icon(Icon icon, ImVec2 centre, float size, ImU32 colour) {
  const Pen pen(centre, size, colour);
  switch (icon) {
    case Icon::none:
      break;
    case Icon::play:
      pen.fill({{-0.6F, -0.95F}, {1, 0}, {-0.6F, 0.95F}});
      break;
    case Icon::pause:
      pen.bar({-0.7F, -0.85F}, {-0.18F, 0.85F});
      pen.bar({0.18F, -0.85F}, {0.7F, 0.85F});
      break;
    case Icon::replay:
      pen.arc({0, 0.05F}, 0.8F, -0.72F * pi, 0.92F * pi, 0.3F);
      pen.fill({{-1, -1}, {-0.15F, -0.2F}, {-1, -0.2F}});
      break;
    case Icon::step_back:
      pen.bar({-0.85F, -0.85F}, {-0.55F, 0.85F});
      pen.fill({{0.85F, -0.85F}, {0.85F, 0.85F}, {-0.45F, 0}});
      break;
    case Icon::step_forward:
      pen.bar({0.55F, -0.85F}, {0.85F, 0.85F});
      pen.fill({{-0.85F, -0.85F}, {0.45F, 0}, {-0.85F, 0.85F}});
      break;
    case Icon::jump_back:
      pen.fill({{0, -0.75F}, {0, 0.75F}, {-1, 0}});
      pen.fill({{1, -0.75F}, {1, 0.75F}, {0, 0}});
      break;
    case Icon::jump_forward:
      pen.fill({{-1, -0.75F}, {0, 0}, {-1, 0.75F}});
      pen.fill({{0, -0.75F}, {1, 0}, {0, 0.75F}});
      break;
    case Icon::cross:
      pen.symbol(exports::Mark::dropped);
      break;
    case Icon::bolt:
      pen.symbol(exports::Mark::crash);
      break;
    case Icon::clock:
      pen.symbol(exports::Mark::delayed);
      break;
    case Icon::tick:
      pen.symbol(exports::Mark::absorbed);
      break;
    case Icon::warning:
      pen.symbol(exports::Mark::error);
      break;
    case Icon::star:
      pen.star();
      break;
    case Icon::pointer:
      pen.fill({{-1, -0.7F}, {1, -0.7F}, {0, 0.9F}});
      break;
    case Icon::chevron:
      pen.stroke({{-0.8F, -0.4F}, {0, 0.4F}, {0.8F, -0.4F}}, 0.3F);
      break;
    case Icon::undo:
      pen.hook(-1);
      break;
    case Icon::redo:
      pen.hook(1);
      break;
    case Icon::theme:
      pen.ring(0.88F, 0.17F);
      pen.half_disc(0.88F);
      break;
    case Icon::menu:
      for (const float y : {-0.7F, 0.0F, 0.7F}) pen.bar({-0.95F, y - 0.11F}, {0.95F, y + 0.11F});
      break;
    case Icon::previous:
      pen.stroke({{0.4F, -0.8F}, {-0.4F, 0}, {0.4F, 0.8F}}, 0.26F);
      break;
    case Icon::next:
      pen.stroke({{-0.4F, -0.8F}, {0.4F, 0}, {-0.4F, 0.8F}}, 0.26F);
      break;
    case Icon::enlarge:
      pen.diagonal(0.85F, -0.65F);
      break;
    case Icon::shrink:
      pen.diagonal(0.2F, 0.65F);
      break;
    case Icon::envelope:
      pen.frame({-1, -0.72F}, {1, 0.72F});
      pen.stroke({{-0.9F, -0.6F}, {0, 0.1F}, {0.9F, -0.6F}}, 0.17F);
      break;
    case Icon::node:
      pen.frame({-0.85F, -0.85F}, {0.85F, 0.85F});
      pen.bar({-0.3F, -0.3F}, {0.3F, 0.3F});
      break;
    case Icon::stop:
      pen.bar({-0.75F, -0.75F}, {0.75F, 0.75F});
      break;
    case Icon::bar:
      pen.bar({0.3F, -1.1F}, {0.75F, 1.1F});
      break;
    case Icon::bin:
      pen.stroke({{-0.85F, -0.55F}, {0.85F, -0.55F}}, 0.18F);
      pen.stroke({{-0.3F, -0.9F}, {0.3F, -0.9F}}, 0.18F);
      pen.stroke({{-0.62F, -0.5F}, {-0.5F, 0.9F}, {0.5F, 0.9F}, {0.62F, -0.5F}}, 0.18F);
      break;
    case Icon::sliders:
      for (const ImVec2 knob : {ImVec2(0.35F, -0.45F), ImVec2(-0.35F, 0.45F)}) {
        pen.stroke({{-0.95F, knob.y}, {0.95F, knob.y}}, 0.16F);
        pen.bar(knob - ImVec2(0.2F, 0.36F), knob + ImVec2(0.2F, 0.36F));
      }
      break;
    case Icon::unequal:
      for (const float y : {-0.32F, 0.32F}) pen.stroke({{-0.85F, y}, {0.85F, y}}, 0.22F);
      pen.stroke({{0.45F, -0.95F}, {-0.45F, 0.95F}}, 0.22F);
      break;
    case Icon::lost:
      pen.symbol(exports::Mark::lost);
      break;
    case Icon::duplicate:
      pen.symbol(exports::Mark::duplicate);
      break;
    case Icon::late:
      pen.symbol(exports::Mark::late);
      break;
  }
}

}  // namespace acklab::gui
