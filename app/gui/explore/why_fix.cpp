#include "app/gui/explore/why_fix.hpp"

#include "app/gui/look/widgets.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::Aftermath;
using analysis::FixReach;

// In units.
constexpr ImVec2 fix_padding{0.7F, 0.32F};
constexpr float fix_gap = 0.5F;
constexpr float reach_height = 1.5F;
constexpr float mark_width = 1.15F;

constexpr Type reach_type{Face::bold, 0.85F};
constexpr Type aftermath_type{Face::medium, 0.85F};

float label_height(const Canvas& canvas, const analysis::Fix& fix, float width) {
  return canvas.height_of(fix.remedy.label, type::control, width - canvas.u(2 * fix_padding.x)) +
         canvas.u(2 * fix_padding.y);
}

// That all goes well in the rerun goes without saying.
float aftermath_height(const Canvas& canvas, const analysis::Fix& fix, float width) {
  if (fix.aftermath == Aftermath::all_well) return 0;
  return canvas.height_of(fix.verdict, aftermath_type,
                          width - canvas.u(fix_padding.x + mark_width));
}

void draw_reach(const Scene& scene, const analysis::Fix& fix, std::size_t index, Rect row) {
  const Canvas& canvas = scene.canvas;
  const analysis::FixSearch& search = *fix.search;
  const auto say_it = [&](Icon icon, std::string_view words, ImU32 colour) {
    icon_and_text(canvas, row, icon, words, reach_type, colour, Align::left);
  };
  if (!search.counterexample) {
    if (is_hovered(row)) canvas.hint(search.verdict);
    if (search.reach == FixReach::holds) {
      // A fix that does other harm must not look like a good one.
      return say_it(
          Icon::tick, text::phrase("why.reach.holds"),
          canvas.strong(fix.aftermath == Aftermath::new_harm ? Tone::neutral : Tone::good));
    }
    return say_it(Icon::clock, text::phrase("why.reach.unknown"), canvas.palette().muted);
  }
  const Touch state = touch(canvas, "why.breaks." + std::to_string(index + 1), row,
                            text::say("why.reach.hint", text::arg("verdict", search.verdict)));
  if (state.hovered)
    canvas.fill(row.inset(-canvas.u(0.3F), 0), canvas.tint(Tone::duplicate), 0.35F);
  say_it(Icon::warning, text::phrase("why.reach.only_this_fault"), canvas.strong(Tone::duplicate));
  if (!state.clicked || scene.session.is_running()) return;
  // The harm may come to another message this time.
  scene.session.select({});
  scene.session.edit([broken = search.counterexample->text](scenario::SourceText source) {
    source.text = broken;
    return source;
  });
}

}  // namespace

float height_of_fix(const Canvas& canvas, const analysis::Fix& fix, float width) {
  return label_height(canvas, fix, width) + aftermath_height(canvas, fix, width) +
         canvas.u(reach_height + fix_gap);
}

void draw_fix(const Scene& scene, const analysis::Fix& fix, std::size_t index, Rect box) {
  const Canvas& canvas = scene.canvas;
  const float aftermath = aftermath_height(canvas, fix, box.width());
  const Rect button = box.take_top(label_height(canvas, fix, box.width()));
  const Touch state =
      touch(canvas, "why.fix." + std::to_string(index + 1), button,
            text::say("why.fix_hint", text::arg("verdict", fix.verdict),
                      text::arg("settings", scenario::join(fix.remedy.assignments, "\n"))));
  if (state.clicked && !scene.session.is_running()) scene.session.set(fix.remedy.assignments);
  canvas.fill(button, canvas.tint(Tone::accent), 0.5F);
  if (state.hovered) canvas.outline(button, canvas.strong(Tone::accent), 0.5F, 0.08F);
  canvas.paragraph(button.inset(canvas.u(fix_padding.x), canvas.u(fix_padding.y)), fix.remedy.label,
                   type::control, canvas.strong(Tone::accent));

  box.take_left(canvas.u(fix_padding.x));
  const Rect row = box.take_top(canvas.u(reach_height));
  if (fix.search) {
    draw_reach(scene, fix, index, row);
  } else {
    icon_and_text(canvas, row, Icon::clock, text::phrase("why.reach.searching"), aftermath_type,
                  canvas.palette().muted, Align::left);
  }
  if (aftermath == 0) return;
  const Rect mark = box.take_left(canvas.u(mark_width)).take_top(canvas.u(1.1F));
  if (fix.aftermath == Aftermath::new_harm) {
    icon_and_text(canvas, mark, Icon::warning, {}, aftermath_type, canvas.strong(Tone::danger),
                  Align::left);
  }
  canvas.paragraph(
      box.take_top(aftermath), fix.verdict, aftermath_type,
      fix.aftermath == Aftermath::new_harm ? canvas.strong(Tone::danger) : canvas.palette().muted);
}

}  // namespace acklab::gui
