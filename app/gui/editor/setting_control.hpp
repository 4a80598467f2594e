#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/session.hpp"
#include "app/gui/session/setting_rows.hpp"

// What the left column and the settings dialog have in common. Each acts on the explored lane.
namespace acklab::gui {

// A list of values to pick from.
void draw_value_list(const Canvas& canvas, Session& session, const SettingRow& row,
                     const Rect& box);
// That for a choice; otherwise a field to type in, with the list beside it.
void draw_value_editor(const Canvas& canvas, Session& session, const SettingRow& row, Rect box);

// "set in this lane, line 12 · Kafka's default: all"
std::string origin_words(const SettingRow& row);

// `base_key` is the text for the base scenario, which has no name.
void draw_lane_picker(const Canvas& canvas, Session& session, const Rect& box,
                      const std::string& id = "lane",
                      std::string_view base_key = "editing.lane.base");

}  // namespace acklab::gui
