#include "app/gui/editor/settings_dialog.hpp"

#include <cmath>

#include "app/gui/editor/outcome_bar.hpp"
#include "app/gui/editor/setting_control.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using scenario::Client;
using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float page_row_height = 2.2F;
constexpr float setting_height = 4.9F;
constexpr float editor_width = 25;
constexpr Type help_type{Face::regular, 0.95F};

constexpr Type origin_type{Face::regular, 0.9F};

using Rows = std::vector<const SettingRow*>;

void draw_setting(const Canvas& canvas, Session& session, const SettingRow& row, Rect box) {
  const Palette& palette = canvas.palette();
  canvas.line(box.min(), {box.right, box.top}, palette.border, 0);
  box = box.inset(canvas.u(0.2F), canvas.u(0.4F));
  Rect editor = box.take_right(std::min(canvas.u(editor_width), box.width() * 0.45F));
  box.take_right(canvas.u(1.2F));
  canvas.text(box.take_top(canvas.u(1.55F)), row.key, type::code,
              row.is_written() ? canvas.strong(Tone::accent) : palette.ink);
  write_paragraph(canvas, box, row.setting->help(), help_type, palette.muted);

  editor.take_top(canvas.u(0.1F));
  Rect controls = editor.take_top(canvas.u(control_height));
  const Rect reset = controls.take_right(canvas.u(control_height));
  controls.take_right(canvas.u(0.25F));
  draw_value_editor(canvas, session, row, controls);
  if (row.is_written() && press(canvas, reset,
                                {.id = "reset." + row.key,
                                 .icon = Icon::undo,
                                 .hint = phrase("editing.settings.reset"),
                                 .emphasis = Emphasis::bare})) {
    session.unset(row.key);
  }
  // A long origin reaches under the help, if that leaves room.
  const std::string origin = origin_words(row);
  if (box.height() > canvas.u(1)) {
    editor.left =
        std::clamp(editor.right - canvas.width_of(origin, origin_type), box.left, editor.left);
  }
  canvas.text(editor.take_bottom(canvas.u(1.4F)), origin, origin_type, palette.muted);
}

void draw_settings(const Canvas& canvas, Session& session, const std::string& id, const Rows& rows,
                   const Rect& area) {
  const float pitch = std::round(canvas.u(setting_height));
  const ScrollArea scroll(id.c_str(), area, pitch * static_cast<float>(rows.size()));
  Rect rest = scroll.content();
  for (const SettingRow* row : rows) {
    const Rect box = rest.take_top(pitch);
    // One more at each end, for the keyboard to move to.
    if (box.overlaps(area.inset(0, -pitch))) draw_setting(canvas, session, *row, box);
  }
}

void draw_lane_controls(const Canvas& canvas, Session& session, Rect row) {
  const std::string name = session.explored().lane.name;
  const Rect field =
      row.take_left(row.width() - canvas.u(19)).with_height(canvas.u(control_height));
  if (name.empty()) {
    canvas.text(field, phrase("editing.lane.none"), type::body, canvas.palette().muted);
  } else if (const auto typed = value_field(canvas, "lane.name", field, name)) {
    session.rename_lane(name, *typed);
  }
  if (press_at_right(canvas, row,
                     {.id = "lane.remove",
                      .label = phrase("editing.lane.remove"),
                      .enabled = !name.empty() && session.can_remove_lane()})) {
    session.remove_lane(name);
  }
  if (press_at_right(canvas, row,
                     {.id = "lane.add",
                      .label = phrase("editing.lane.add"),
                      .hint = phrase("editing.lane.copy_hint"),
                      .enabled = session.can_add_lane()})) {
    session.add_lane();
  }
}

// Another broker's setting is not listed, as it would change nothing.
std::string elsewhere(const scenario::Lane& lane, std::string_view query) {
  for (const scenario::Setting& setting : scenario::all_settings()) {
    if (setting.is_for(lane.scenario.lab) &&
        setting.vendor().value_or(lane.scenario.broker) != lane.scenario.broker &&
        matches(setting, setting.name, query)) {
      return say("editing.settings.elsewhere", arg("key", setting.name),
                 arg("broker", broker_name(*setting.vendor())));
    }
  }
  return say("editing.settings.nothing");
}

}  // namespace

void SettingsDialog::draw(const Canvas& canvas, Session& session, Chrome& chrome) {
  const Dialog dialog(canvas, "all_settings", phrase("editing.settings.heading"), {92, 52},
                      chrome.settings_open);
  if (!dialog) return;
  if (const auto explored = session.share_explored(); listed_.lock() != explored) {
    listed_ = explored;
    groups_ = setting_groups(session.explored().lane);
  }
  Rect rest = dialog.body();
  draw_outcome_bar(canvas, session, rest);
  Rect side = rest.take_left(canvas.u(17));
  rest.take_left(canvas.u(1.5F));
  if (ImGui::IsWindowAppearing()) {
    query_.clear();
    page_ = session.view() == View::compare ? "" : "scenario";
    session.dismiss_error();
    ImGui::SetKeyboardFocusHere();
  }
  text_field(canvas, "search", rest.take_top(canvas.u(control_height)), query_,
             phrase("editing.settings.search"));
  rest.take_top(canvas.u(0.6F));
  if (!scenario::trim(query_).empty()) {
    draw_found(canvas, session, rest);
  } else {
    draw_page(canvas, session, rest);
  }
  draw_lane_picker(canvas, session, side.take_top(canvas.u(control_height)));
  side.take_top(canvas.u(0.6F));
  draw_pages(canvas, session, chrome, side);
}

void SettingsDialog::draw_pages(const Canvas& canvas, Session& session, Chrome& chrome, Rect area) {
  const float pitch = canvas.u(page_row_height);
  const ScrollArea scroll("pages", area, pitch * (static_cast<float>(groups_.size()) + 5.5F));
  Rect rest = scroll.content();
  const auto offer_page = [&](const std::string& id, std::string_view title, std::ptrdiff_t set) {
    const std::string note = set == 0 ? "" : say("editing.settings.written", arg("count", set));
    if (!list_row(canvas, "page." + id, rest.take_top(pitch), title, query_.empty() && page_ == id,
                  note))
      return;
    page_ = id;
    query_.clear();
  };
  offer_page({}, phrase("editing.group.lane"), 0);
  for (const SettingGroup& group : groups_) {
    offer_page(group.id, group.title, std::ranges::count_if(group.rows, &SettingRow::is_written));
  }
  rest.take_top(pitch / 2);
  const auto offer = [&](const std::string& id) {
    return link(canvas, id, rest.take_top(pitch).inset(canvas.u(0.7F), 0),
                phrase("editing.settings." + id));
  };
  if (session.explored().lab() == scenario::Lab::messaging) {
    if (offer("add_producer")) add_client(session, Client::producer);
    if (offer("add_consumer")) add_client(session, Client::consumer);
  }
  if (offer("edit_faults")) chrome.faults_open = true;
  if (offer("edit_text")) chrome.text_open = true;
}

void SettingsDialog::add_client(Session& session, Client client) {
  const std::string side = client == Client::producer ? "producer" : "consumer";
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::count(groups_, name, &SettingGroup::client_name) > 0;
  };
  // "name-2" would be taken for an instance of "name".
  std::string name;
  for (int number = 2; name.empty() || is_taken(name); ++number)
    name = side + std::to_string(number);
  session.edit(
      [=](const scenario::SourceText& source) { return with_client(source, client, name); });
  page_ = side + "." + name;
  query_.clear();
}

void SettingsDialog::draw_page(const Canvas& canvas, Session& session, Rect area) {
  Rect heading = area.take_top(canvas.u(3));
  heading.take_bottom(canvas.u(0.5F));
  const auto group = std::ranges::find(groups_, page_, &SettingGroup::id);
  Rows rows;
  if (group == groups_.end()) {
    canvas.text(heading.take_left(canvas.u(4.5F)), phrase("editing.group.lane"), type::lead,
                canvas.palette().ink);
    draw_lane_controls(canvas, session, heading);
    for (const SettingGroup& any : groups_) {
      for (const SettingRow& row : any.rows) {
        const bool is_usual = row.key == "broker" || row.key == "semantics" ||
                              row.key.ends_with(".handler") || row.key == "job.write" ||
                              row.key == "compaction.commit";
        if (is_usual || row.origin.layer == scenario::Layer::lane) rows.push_back(&row);
      }
    }
    draw_settings(canvas, session, "lane_page", rows, area);
    return;
  }
  for (const SettingRow& row : group->rows) rows.push_back(&row);
  if (group->client && std::ranges::count(groups_, group->client, &SettingGroup::client) > 1) {
    for (const SettingRow& row : group->inherited) rows.push_back(&row);
    if (press_at_right(canvas, heading,
                       {.id = "client.remove",
                        .label = phrase("window.faults.remove"),
                        .hint = phrase("editing.settings.remove_hint")})) {
      session.edit(
          [client = *group->client, name = group->client_name](const scenario::SourceText& source) {
            return without_client(source, client, name);
          });
    }
  }
  canvas.text(heading, group->title, type::lead, canvas.palette().ink);
  draw_settings(canvas, session, group->id, rows, area);
}

void SettingsDialog::draw_found(const Canvas& canvas, Session& session, Rect area) const {
  Rows rows;
  for (const SettingGroup& group : groups_) {
    for (const SettingRow& row : group.rows) {
      if (matches(*row.setting, row.key, query_)) rows.push_back(&row);
    }
  }
  // Those that are named so come before those whose help has the words.
  std::ranges::stable_partition(rows, [this](const SettingRow* row) {
    return scenario::fold(row->key).find(scenario::fold(query_)) != std::string::npos;
  });
  if (rows.empty()) {
    canvas.text(area.take_top(canvas.u(8)), elsewhere(session.explored().lane, query_), type::body,
                canvas.palette().muted, Align::centre);
  }
  draw_settings(canvas, session, "found", rows, area);
}

}  // namespace acklab::gui
