#include "app/gui/editor/setting_control.hpp"

#include "app/gui/look/fields.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/durations.hpp"

namespace acklab::gui {
namespace {

using scenario::ValueKind;
using text::arg;
using text::say;

// A vendor's bare number of milliseconds or seconds is also told as a duration.
std::string with_unit(const SettingRow& row, const std::string& value) {
  const scenario::ValueType& type = row.setting->type;
  const std::optional<std::int64_t> count = scenario::parse_integer(value);
  if (type.kind != ValueKind::vendor_time || !count || *count <= 0 ||
      *count > scenario::int64_max / type.unit.micros) {
    return value;
  }
  const std::string duration = scenario::format_duration(type.unit * *count);
  if (duration.starts_with(value + " ")) return value;
  return say("editing.settings.with_unit", arg("value", value), arg("duration", duration));
}

// A script that is written in place is too long for a list.
std::string short_value(const SettingRow& row, const std::string& value) {
  const bool is_code = row.setting->type.takes_script && scenario::is_script(value) &&
                       !scenario::names_a_script(value);
  return is_code ? say("handler.inline") : value;
}

// Those that the scenario has, in any lane or in none any more.
void add_scripts(std::vector<std::string>& values, Session& session) {
  for (const auto* files :
       {&session.explored().lane.scenario.attachments, &session.comparison()->draft.source.kept}) {
    for (const scenario::Attachment& file : *files) {
      if (scenario::names_a_script(file.name) && std::ranges::count(values, file.name) == 0)
        values.push_back(file.name);
    }
  }
}

void draw_list(const Canvas& canvas, Session& session, const SettingRow& row, const Rect& box,
               std::string_view shown) {
  std::vector<std::string> values = values_to_offer(row);
  if (row.setting->type.takes_script) add_scripts(values, session);
  const auto chosen =
      static_cast<std::size_t>(std::ranges::find(values, row.value) - values.begin());
  const auto picked =
      dropdown(canvas, "set." + row.key, box, shown, values.size(), chosen,
               [&](std::size_t index) { return with_unit(row, short_value(row, values[index])); });
  if (picked && picked != chosen) session.set({row.key + "=" + values[*picked]});
}

}  // namespace

void draw_value_list(const Canvas& canvas, Session& session, const SettingRow& row,
                     const Rect& box) {
  draw_list(canvas, session, row, box, short_value(row, row.value));
}

void draw_value_editor(const Canvas& canvas, Session& session, const SettingRow& row, Rect box) {
  const scenario::ValueType& type = row.setting->type;
  // A script's file can be typed in.
  const bool is_listed = type.kind == ValueKind::choice &&
                         (!type.takes_script || short_value(row, row.value) != row.value);
  if (type.kind == ValueKind::flag || is_listed) {
    draw_value_list(canvas, session, row, box);
    return;
  }
  const bool has_list = values_to_offer(row).size() > 1;
  const Rect list = box.take_right(canvas.u(has_list ? 2.4F : 0));
  box.take_right(canvas.u(has_list ? 0.25F : 0));
  if (const auto typed = value_field(canvas, "type." + row.key, box, row.value)) {
    // The quotes are taken off again, so any that were typed in a text are kept.
    session.set({row.key + "=" + (type.kind == ValueKind::text ? '"' + *typed + '"' : *typed)});
  }
  if (has_list) draw_list(canvas, session, row, list, {});
}

std::string origin_words(const SettingRow& row) {
  const scenario::Origin& origin = row.origin;
  const std::optional<scenario::BrokerKind> vendor = row.setting->vendor();
  const auto vendor_name = arg("vendor", vendor ? analysis::broker_name(*vendor) : "");
  if (origin.layer == scenario::Layer::built_in) {
    return say(vendor ? "editing.origin.vendor" : "editing.origin.default", vendor_name);
  }
  std::string words = say("editing.origin." + std::string(name_of(origin.layer)),
                          arg("line", origin.where.line), arg("note", origin.note));
  if (row.fallback.empty()) return words;
  return say(vendor ? "editing.origin.with_vendor" : "editing.origin.with_default",
             arg("origin", words), arg("value", row.fallback), vendor_name);
}

void draw_lane_picker(const Canvas& canvas, Session& session, const Rect& box,
                      const std::string& id, std::string_view base_key) {
  const Runs& runs = *session.runs();
  const auto label = [&](std::size_t index) {
    const std::string& name = runs.lane(index).lane.name;
    return name.empty() ? say(base_key) : name;
  };
  const std::size_t chosen = runs.find(session.explored().lane.name).value_or(0);
  if (const auto picked =
          dropdown(canvas, id, box, label(chosen), runs.alone.size(), chosen, label)) {
    session.explore_lane(runs.lane(*picked).lane.name);
  }
}

}  // namespace acklab::gui
