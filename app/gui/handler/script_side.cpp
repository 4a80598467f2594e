#include "app/gui/handler/script_side.hpp"

#include <array>
#include <utility>

#include "app/gui/look/fields.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/analysis/words.hpp"
#include "core/export/words/script_reference.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using messaging::ScriptNote;
using text::arg;
using text::say;

constexpr Type side_code{Face::mono, 0.88F};
constexpr Type side_words{Face::regular, 0.9F};

struct SideLine {
  std::string words;
  Type type = side_code;
  ImU32 colour = 0;
  float gap_above = 0;  // in units
};

struct PhaseLook {
  const char* name;
  Icon icon;
  Tone tone;
};

// By ScriptState::Phase.
constexpr auto phase_looks = std::to_array<PhaseLook>({{"unstarted", Icon::clock, Tone::neutral},
                                                       {"working", Icon::clock, Tone::accent},
                                                       {"calling", Icon::play, Tone::accent},
                                                       {"waiting", Icon::clock, Tone::late},
                                                       {"frozen", Icon::pause, Tone::late},
                                                       {"idle", Icon::tick, Tone::neutral},
                                                       {"crashed", Icon::bolt, Tone::danger},
                                                       {"restarted", Icon::replay, Tone::neutral},
                                                       {"failed", Icon::warning, Tone::danger},
                                                       {"unkept", Icon::clock, Tone::neutral}});

void draw_side_lines(const Scene& scene, const char* id, const Rect& area,
                     const std::vector<SideLine>& lines) {
  const Canvas& canvas = scene.canvas;
  const float width = std::max(area.width() - ImGui::GetStyle().ScrollbarSize - 2, 1.0F);
  const auto height_of = [&](const SideLine& line) {
    return canvas.height_of(line.words, line.type, width) + 1;
  };
  float height = 0;
  for (const SideLine& line : lines) height += canvas.u(line.gap_above) + height_of(line);
  if (area.height() < 1) return;
  const ScrollArea scroll(id, area, height);
  ScrollArea::scroll_down(canvas.u(3) * static_cast<float>(scene.chrome.take_scroll()));
  float top = scroll.content().top;
  for (const SideLine& line : lines) {
    const Rect box =
        Rect::at({area.left, top + canvas.u(line.gap_above)}, {width, height_of(line)});
    canvas.paragraph(box, line.words, line.type, line.colour);
    top = box.bottom;
  }
}

SideLine side_heading(const Canvas& canvas, std::string_view key) {
  return {analysis::in_capitals(say(key)), type::caption, canvas.palette().muted, 0.5F};
}

void add_variables(std::vector<SideLine>& lines, const Canvas& canvas, const ScriptState& state,
                   bool outlast_delivery) {
  bool has_heading = false;
  for (const messaging::ScriptVariable& variable : state.note->variables) {
    if (variable.outlasts_delivery != outlast_delivery) continue;
    if (!std::exchange(has_heading, true))
      lines.push_back(side_heading(canvas, outlast_delivery ? "handler.memory" : "handler.locals"));
    if (state.is_cleared()) {
      lines.push_back({say("handler.cleared", arg("name", variable.name)), side_code,
                       canvas.strong(Tone::danger), 0.1F});
    } else {
      lines.push_back(
          {variable.name + " = " + variable.value, side_code, canvas.palette().ink, 0.1F});
    }
  }
}

void add_calls(std::vector<SideLine>& lines, const Scene& scene, const ScriptState& state) {
  const Canvas& canvas = scene.canvas;
  std::vector<SideLine> calls;
  for (const ScriptNote* note : state.story) {
    for (std::string& printed : scenario::split(note->printed, '\n'))
      calls.push_back({"> " + std::move(printed), side_code, canvas.strong(Tone::good), 0.1F});
    if (note->moment != ScriptNote::Moment::call) continue;
    const bool has_result = note->returned_at <= scene.now && !note->returned.empty();
    calls.push_back({say(has_result ? "handler.call_returned" : "handler.call",
                         arg("call", scene.timeline[note->after].item), arg("line", note->line),
                         arg("result", note->returned)),
                     side_words, canvas.palette().ink, 0.1F});
  }
  if (calls.empty()) return;
  lines.push_back(side_heading(canvas, "handler.calls"));
  lines.insert(lines.end(), calls.begin(), calls.end());
}

}  // namespace

void draw_script_state(const Scene& scene, Rect area, const ScriptState& state) {
  const Canvas& canvas = scene.canvas;
  const PhaseLook& look = phase_looks.at(static_cast<std::size_t>(state.phase));
  const std::string words = analysis::capitalised(
      say(std::string("handler.phase.") + look.name,
          arg("node", state.node ? analysis::node_words(scene.topology, state.node) : ""),
          arg("message", state.note == nullptr ? 0 : state.note->message.value),
          arg("limit", messaging::most_script_notes)));
  // Of one height, so that nothing below it jumps during a replay.
  draw_notice(canvas, area.take_top(canvas.u(3.5F)), look.icon, words, look.tone);
  if (state.note == nullptr) return;
  std::vector<SideLine> lines;
  add_variables(lines, canvas, state, true);
  add_variables(lines, canvas, state, false);
  if (state.phase != ScriptState::Phase::restarted) add_calls(lines, scene, state);
  draw_side_lines(scene, "variables", area, lines);
}

void draw_script_reference(const Scene& scene, const Rect& area) {
  const Canvas& canvas = scene.canvas;
  std::vector<SideLine> lines;
  for (const auto& [code, entry] : exports::script_reference) {
    lines.push_back({code, side_code, canvas.strong(Tone::accent), lines.empty() ? 0 : 0.5F});
    lines.push_back(
        {say(std::string("handler.reference.") + entry), side_words, canvas.palette().ink});
  }
  draw_side_lines(scene, "reference", area, lines);
}

}  // namespace acklab::gui
