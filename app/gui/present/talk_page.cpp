#include "app/gui/present/talk_page.hpp"

#include <algorithm>
#include <utility>

#include "app/gui/present/lane_wall.hpp"
#include "app/gui/present/large_type.hpp"
#include "app/gui/stage/layout.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"

namespace acklab::gui {
namespace {

// In units.
constexpr float talk_margin = 1.4F;
constexpr float talk_caption_height = 9.2F;
constexpr float talk_question_height = 6;
constexpr float talk_footer_height = 3.4F;
constexpr float cause_indent = 4.4F;
constexpr float cause_gap = 0.9F;
constexpr float talk_dot_pitch = 1.5F;
constexpr float talk_dots_width = 24;

constexpr Type talk_caption_type{Face::medium, 2.8F};
constexpr Type talk_question_type{Face::bold, 3.0F};
constexpr Type talk_cause_type{Face::regular, 2.3F};
constexpr Type talk_footer_type{Face::regular, 1.15F};

float height_of_cause(const Canvas& canvas, const Cause& cause, Type type, float width) {
  return canvas.height_of(cause.sentence, type, width - canvas.u(cause_indent));
}

float height_of_causes(const Canvas& canvas, const std::vector<Cause>& causes, Type type,
                       float width) {
  float height = 0;
  for (const Cause& cause : causes)
    height += height_of_cause(canvas, cause, type, width) + canvas.u(cause_gap);
  return height;
}

void draw_causes(const Canvas& canvas, const std::vector<Cause>& causes, Rect area) {
  Type type = talk_cause_type;
  while (type.size > 1 && height_of_causes(canvas, causes, type, area.width()) > area.height())
    type.size -= 0.1F;
  for (const Cause& cause : causes) {
    area.take_top(canvas.u(cause_gap));
    Rect row = area.take_top(height_of_cause(canvas, cause, type, area.width()));
    const float side = canvas.u(type.size * line_in_ems);
    const Rect badge = Rect::at(row.take_left(canvas.u(cause_indent)).min(), {side, side});
    // A fault's badge is square as well as red.
    const Tone tone = cause.is_fault ? Tone::danger : Tone::accent;
    canvas.fill(badge, canvas.tint(tone), cause.is_fault ? 0.4F : type.size);
    canvas.text(badge, std::to_string(cause.number), {Face::bold, type.size * 0.7F},
                canvas.strong(tone), Align::centre);
    canvas.paragraph(row, cause.sentence, type, canvas.palette().ink);
  }
}

// Only for the stops: how many slides say why would tell how much went wrong.
void draw_talk_dots(const Canvas& canvas, const Talk& talk, Rect& row) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(
      talk.slides(), [](const Slide& slide) { return slide.causes.empty(); }));
  const float pitch =
      canvas.u(std::min(talk_dot_pitch, talk_dots_width / static_cast<float>(count)));
  for (std::size_t index = 0; index < count; ++index) {
    const Rect dot = Rect::around(row.take_left(pitch).centre(), ImVec2(pitch, pitch) * 0.55F);
    if (&talk.slides()[index] <= &talk.reached()) {
      canvas.fill(dot, canvas.strong(Tone::accent), 1);
    } else {
      canvas.outline(dot, canvas.palette().wire, 1, 0.1F);
    }
  }
}

// What the next click will do.
std::string_view talk_prompt(const Talk& talk) {
  if (talk.is_over()) return text::phrase("present.prompt.over");
  if (talk.is_playing()) return text::phrase("present.prompt.skip");
  if (talk.position() == 0) return text::phrase("present.prompt.first");
  const Slide& next = talk.slides()[talk.position() + 1];
  if (!next.causes.empty()) return text::phrase("present.prompt.why");
  const bool reveals = next.shows_results && !talk.slide().shows_results;
  return text::phrase(reveals ? "present.prompt.reveal" : "present.prompt.next");
}

void draw_talk_footer(const Canvas& canvas, Session& session, const Talk& talk, Rect row) {
  const Palette& palette = canvas.palette();
  const Comparison& comparison = *session.comparison();
  const sim::Instant now = session.transport()->now();
  draw_talk_dots(canvas, talk, row);
  row.take_left(canvas.u(1.5F));
  row.right =
      canvas.text(row, talk_prompt(talk), talk_footer_type, palette.muted, Align::right).left -
      canvas.u(1.5F);
  row.left =
      canvas.text(row, clock_words(now), {Face::mono, 1.5F}, palette.ink).right + canvas.u(1.5F);
  // A title often tells how the story ends.
  std::string words = talk.reached().shows_results ? comparison.base.title : "";
  const analysis::Fold* fold = talk.is_playing() ? comparison.clock.fold_at(now) : nullptr;
  if (fold != nullptr) words = fold_words(comparison, *fold);
  canvas.text(row, words, fitted_to_line(canvas, words, {Face::medium, 1.5F}, row.width()),
              fold != nullptr ? canvas.strong(Tone::accent) : palette.muted);
}

void draw_why_slide(const Canvas& canvas, Session& session, Chrome& chrome, const Slide& slide,
                    Rect area) {
  const Rect heading = area.take_top(canvas.u(talk_question_height));
  draw_fitted_paragraph(canvas, heading.inset(canvas.u(1.2F), canvas.u(0.3F)), slide.caption,
                        talk_question_type, canvas.palette().ink);
  const float stage = stage_height(session.comparison()->lanes[*slide.lane]->run.topology);
  // The lane takes what the causes leave, up to the most that it can fill.
  const float spare =
      area.height() - canvas.u(1) -
      height_of_causes(canvas, slide.causes, talk_cause_type, area.width() - canvas.u(2.4F));
  const float least = canvas.u(std::min(4.2F + stage * 1.35F, 20.0F));
  draw_lane_alone(canvas, session, chrome, *slide.lane,
                  area.take_top(std::clamp(spare, least, canvas.u(5.5F + stage * 1.5F))));
  area.take_top(canvas.u(0.6F));
  draw_causes(canvas, slide.causes, area.inset(canvas.u(1.2F), 0));
}

}  // namespace

void draw_talk_page(const Canvas& canvas, Session& session, Chrome& chrome, const Talk& talk,
                    Rect page) {
  ImGui::SetCursorScreenPos(page.min());
  ImGui::BeginChild("talk", page.size(), ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
  const bool hid_results = std::exchange(chrome.hides_results, !talk.reached().shows_results);
  canvas.fill(page, canvas.palette().page, 0);
  page = page.inset(canvas.u(talk_margin), 0);
  draw_talk_footer(canvas, session, talk,
                   page.take_bottom(canvas.u(talk_footer_height)).inset(canvas.u(0.8F), 0));
  if (!talk.slide().causes.empty()) {
    draw_why_slide(canvas, session, chrome, talk.slide(), page);
  } else {
    const Rect caption = page.take_top(canvas.u(talk_caption_height));
    draw_fitted_paragraph(canvas, caption.inset(canvas.u(1.2F), canvas.u(0.6F)),
                          talk.reached().caption, talk_caption_type,
                          talk.is_playing() ? canvas.palette().wire : canvas.palette().ink);
    draw_lane_wall(canvas, session, chrome, talk.slide().lane, page);
  }
  chrome.hides_results = hid_results;
  ImGui::EndChild();
}

}  // namespace acklab::gui
