#include "app/gui/handler/handler_panel.hpp"

#include <array>
#include <utility>

#include "app/gui/editor/code_view.hpp"
#include "app/gui/handler/script_side.hpp"
#include "app/gui/look/fields.hpp"
#include "core/scenario/editing/script_edits.hpp"

namespace acklab::gui {
namespace {

using scenario::GroupId;
using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float narrowest_side = 17;
constexpr float widest_side = 28;
constexpr float side_gap = 0.45F;
constexpr ImVec2 usual_handler_size{56, 22};

constexpr float largest_handler_scale = 1.4F;

std::vector<sim::NodeId> consumer_nodes(const messaging::Topology& topology) {
  std::vector<sim::NodeId> nodes;
  for (const messaging::GroupLayout& group : topology.groups)
    std::ranges::copy(topology.cast.roster.nodes_of(group.actor), std::back_inserter(nodes));
  return nodes;
}

sim::NodeId consumer_named(const messaging::Topology& topology, const std::string& name) {
  for (const sim::NodeId node : consumer_nodes(topology)) {
    if (topology.cast.roster[node].name == name) return node;
  }
  return {};
}

const messaging::ScriptError* error_in(const Scene& scene, const scenario::Script* script) {
  const auto& error = scene.lane.run.report.script_error;
  return script != nullptr && error && error->file == script->label() ? &*error : nullptr;
}

Tone tone_of_line(ScriptState::Phase phase) {
  using enum ScriptState::Phase;
  if (phase == crashed || phase == failed) return Tone::danger;
  return phase == waiting || phase == frozen ? Tone::late : Tone::accent;
}

}  // namespace

// That of the instance that was picked, or else the last that has a script.
GroupId HandlerPanel::group_shown(const Scene& scene) {
  if (const sim::NodeId node = consumer_named(scene.topology, instance_))
    return scene.topology.group_of(node);
  instance_.clear();
  const auto& consumers = scene.lane.lane.scenario.consumers;
  for (std::size_t index = consumers.size(); index-- > 0;) {
    if (consumers[index].script) return GroupId::at(index);
  }
  return GroupId::at(consumers.size() - 1);
}

void HandlerPanel::draw_picker(const Scene& scene, const Rect& box) {
  std::vector<std::string> names{std::string()};
  for (const sim::NodeId node : consumer_nodes(scene.topology))
    names.push_back(scene.topology.cast.roster[node].name);
  const auto label = [&](std::size_t index) {
    return index == 0 ? say("handler.any_instance") : names[index];
  };
  const auto chosen = static_cast<std::size_t>(std::ranges::find(names, instance_) - names.begin());
  if (const auto picked = dropdown(scene.canvas, "script-instance", box, label(chosen),
                                   names.size(), chosen, label)) {
    instance_ = names[*picked];
  }
}

void HandlerPanel::apply(Session& session, GroupId group) {
  applied_ = typed_;
  session.edit(
      [lane = session.explored().lane.name, group, code = typed_](scenario::SourceText source) {
        return scenario::with_script(std::move(source), lane, group, code);
      });
}

void HandlerPanel::draw_editor(const Scene& scene, Rect area, GroupId group,
                               const ScriptState& state) {
  const Canvas& canvas = scene.canvas;
  const scenario::Script* script = scene.lane.lane.scenario.consumers[group.value].script.get();
  const messaging::ScriptError* error = error_in(scene, script);
  if (error != nullptr) {
    const std::string words = error->text();
    const float height = canvas.height_of(words, type::control, area.width() - canvas.u(3.6F));
    draw_notice(canvas, area.take_bottom(std::min(height + canvas.u(0.8F), area.height() * 0.4F)),
                Icon::warning, words, Tone::danger);
    area.take_bottom(canvas.u(side_gap));
  }
  CodeStyle style{
      .spans_of = [&](std::string_view code) { return lua_spans(canvas, code); },
      .type = {Face::mono, 0.92F},
      .gutter_width = canvas.u(2.6F),
      .lit_tone = tone_of_line(state.phase),
      .flags = script == nullptr ? ImGuiInputTextFlags_ReadOnly : ImGuiInputTextFlags_CallbackEdit};
  // A run's lines mean nothing in other code.
  if (typed_ == running_) {
    style.wrong_line = error == nullptr ? 0 : error->line;
    style.lit_line = state.line;
    const std::int64_t wanted = error == nullptr ? style.lit_line : style.wrong_line;
    if (std::exchange(revealed_line_, wanted) != wanted) style.line_to_reveal = wanted;
  }
  if (script != nullptr && std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  const CodeTyping typing = code_field(canvas, "script-code", area, typed_, style);
  if (script == nullptr || typed_ == applied_) return;
  // Ctrl+Enter leaves the field too.
  if (typing.left) {
    apply(scene.session, group);
  } else if (typing.active) {
    scene.chrome.apply_typing = [this, group](Session& session) { apply(session, group); };
  }
}

void HandlerPanel::draw_invitation(const Scene& scene, Rect area, GroupId group) {
  const Canvas& canvas = scene.canvas;
  const scenario::HandlerKind handler = scene.lane.lane.scenario.consumers[group.value].handler;
  if (press(canvas, area.take_top(canvas.u(control_height)),
            {.id = "script-write",
             .label = phrase("handler.write"),
             .hint = phrase("handler.write_hint"),
             .emphasis = Emphasis::primary,
             .enabled = !scene.session.is_running()})) {
    apply(scene.session, group);
    wants_keyboard_ = true;
  }
  area.take_top(canvas.u(side_gap));
  const std::string_view words =
      phrase(scenario::has_twin_in_lua(handler) ? "handler.built_in" : "handler.no_twin");
  write_paragraph(canvas, area, words, type::body, canvas.palette().muted);
}

void HandlerPanel::draw_side(const Scene& scene, Rect area, GroupId group,
                             const ScriptState& state) {
  const Canvas& canvas = scene.canvas;
  const scenario::Script& script = *scene.lane.lane.scenario.consumers[group.value].script;
  Rect head = area.take_top(canvas.u(control_height));
  area.take_top(canvas.u(side_gap));
  const bool is_new = typed_ != running_;
  const std::string hint = say("handler.apply_hint", arg("file", script.label()));
  if (press_at_right(canvas, head,
                     {.id = "script-apply",
                      .label = phrase("handler.apply"),
                      .hint = hint,
                      .emphasis = is_new ? Emphasis::primary : Emphasis::outlined,
                      .enabled = is_new})) {
    apply(scene.session, group);
  }
  const std::array pages{say("handler.variables"), say("handler.api")};
  if (const auto page = segments(canvas, "script-page", head, pages, shows_reference_ ? 1 : 0))
    shows_reference_ = *page == 1;
  if (shows_reference_) {
    draw_script_reference(scene, area);
  } else {
    draw_script_state(scene, area, state);
  }
}

// With room to spare it grows, for the back of a room.
void HandlerPanel::draw(const Scene& scene, const Rect& area) {
  const ImVec2 room = area.size() / (usual_handler_size * scene.canvas.u(1));
  const Canvas canvas =
      scene.canvas.scaled(std::clamp(std::min(room.x, room.y), 1.0F, largest_handler_scale));
  draw_parts(scene.on(canvas), area);
}

void HandlerPanel::draw_parts(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const GroupId group = group_shown(scene);
  const scenario::Scenario& scenario = scene.lane.lane.scenario;
  if (std::string code = scenario::script_for(scenario, group); code != running_) {
    // What has been typed since this code was applied stays.
    if (code != applied_) typed_ = applied_ = code;
    running_ = std::move(code);
  }
  const bool has_script = scenario.consumers[group.value].script != nullptr;
  const ScriptState state =
      script_state_at(scene.lane, group, consumer_named(scene.topology, instance_), scene.now);

  Rect side = area.take_right(
      std::clamp(area.width() * 0.34F, canvas.u(narrowest_side), canvas.u(widest_side)));
  area.take_right(canvas.u(0.9F));
  draw_editor(scene, area, group, state);
  if (has_script ? consumer_nodes(scene.topology).size() > 1 : scenario.consumers.size() > 1) {
    draw_picker(scene, side.take_bottom(canvas.u(control_height)));
    side.take_bottom(canvas.u(side_gap));
  }
  if (has_script) {
    draw_side(scene, side, group, state);
  } else {
    draw_invitation(scene, side, group);
  }
}

}  // namespace acklab::gui
