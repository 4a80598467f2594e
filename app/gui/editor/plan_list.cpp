#include "app/gui/editor/plan_list.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using text::say;

// In units.
constexpr float icon_width = 2.0F;
constexpr float button_width = 1.8F;
constexpr float padding = 0.4F;
constexpr float gap = 0.3F;
// The rows of a longer plan all have two lines, so that those out of sight cost nothing.
constexpr std::size_t most_measured = 20;

}  // namespace

struct PlanList::Item {
  std::string words;
  std::string spelling;
  Icon icon{};
  Tone tone{};
};

PlanList::PlanList(const Canvas& canvas, Session& session, float width, Type type)
    : canvas_(&canvas),
      session_(&session),
      comparison_(session.comparison()),
      text_width_(width - canvas.u(icon_width + button_width)),
      type_(type),
      count_(comparison_->base.faults.size() + comparison_->actions.size()) {}

PlanList::Item PlanList::item(std::size_t index) const {
  const std::vector<sim::Fault>& faults = comparison_->base.faults;
  if (index >= faults.size()) {
    const scenario::WrittenAction& written = comparison_->actions[index - faults.size()];
    return {describe(written.action), written.spelling, sign_of(written.action.verb).icon,
            Tone::accent};
  }
  Item item{fault_words(*comparison_, faults[index]), scenario::to_toml(faults[index]),
            sign_of(faults[index].verb).icon, Tone::danger};
  if (!comparison_->strikes(index)) {
    item.words = say("window.faults.never_strikes", text::arg("fault", item.words));
    item.tone = Tone::neutral;
  }
  return item;
}

float PlanList::height_of(std::size_t index) const {
  const std::string words = count_ > most_measured ? "x\nx" : item(index).words;
  return canvas_->height_of(words, type_, text_width_) + canvas_->u(2 * padding + gap);
}

float PlanList::height() const {
  if (count_ > most_measured) return height_of(0) * static_cast<float>(count_);
  float height = 0;
  for (std::size_t index = 0; index < count_; ++index) height += height_of(index);
  return height;
}

void PlanList::draw(Rect area, const Rect& view) const {
  std::size_t index = 0;
  if (count_ > most_measured) {
    index = static_cast<std::size_t>(std::max(0.0F, (view.top - area.top) / height_of(0) - 1));
    area.top += height_of(0) * static_cast<float>(index);
  }
  for (; index < count_ && area.top < view.bottom + canvas_->u(1); ++index) {
    area.bottom = area.top + height_of(index);
    draw_item(index, area);
    area.top = area.bottom;
  }
}

void PlanList::draw_item(std::size_t index, Rect box) const {
  const Canvas& canvas = *canvas_;
  const Item shown = item(index);
  box.take_bottom(canvas.u(gap));
  canvas.fill(box, canvas.tint(shown.tone), 0.5F);
  const Rect button = box.take_right(canvas.u(button_width)).with_height(canvas.u(button_width));
  if (is_hovered(box)) canvas.hint(scenario::trim(shown.spelling));
  draw_icon(shown.icon, box.take_left(canvas.u(icon_width)).centre(), canvas.u(0.95F),
            canvas.strong(shown.tone));
  canvas.paragraph(box, shown.words, type_, canvas.palette().ink);

  const Touch state = touch(canvas, "remove." + std::to_string(index), button,
                            text::phrase("window.faults.remove"));
  if (state.hovered) canvas.fill(button.inset(2, 2), canvas.palette().card, 0.4F);
  draw_icon(Icon::bin, button.centre(), canvas.u(0.95F),
            state.hovered ? canvas.palette().ink : canvas.palette().muted);
  if (!state.clicked) return;
  const std::size_t faults = comparison_->base.faults.size();
  if (index < faults) {
    session_->remove_fault(index);
  } else {
    session_->remove_action(index - faults);
  }
}

}  // namespace acklab::gui
