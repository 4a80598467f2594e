#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/settings/table.hpp"

// A lane's settings, as the editors list them.
namespace acklab::gui {

struct SettingRow {
  std::string key;  // as Session::set takes it
  const scenario::Setting* setting = nullptr;
  std::string value;
  scenario::Origin origin;
  std::string_view fallback;  // with no preset; for a vendor's setting, the vendor's own

  bool is_written() const {
    return origin.layer == scenario::Layer::file || origin.layer == scenario::Layer::lane;
  }
};

struct SettingGroup {
  std::string id;  // "workload", "consumer.billing"
  std::string title;
  std::optional<scenario::Client> client;
  std::string client_name;
  std::vector<SettingRow> rows;
  // A client's: the broker's settings that it could have a value of its own for, but has not.
  std::vector<SettingRow> inherited;
};

// Every setting that applies to the lane is in exactly one group's `rows`.
std::vector<SettingGroup> setting_groups(const scenario::Lane& lane);
// Also of a client's key that has no value of its own.
std::optional<SettingRow> find_row(const scenario::Lane& lane, const std::string& key);

// The few that decide most with this lane's broker, for its first producer or its last consumer.
std::vector<SettingRow> main_settings(const scenario::Lane& lane, scenario::Client client);

// The same in the batch and lake labs, under their headings.
std::vector<SettingGroup> main_data_settings(const scenario::Lane& lane);

// Are all the words in its name, its other names or its help?
bool matches(const scenario::Setting& setting, std::string_view key, std::string_view query);

// Values to pick from, with the present one among them. For a choice, they are all that there are.
std::vector<std::string> values_to_offer(const SettingRow& row);

}  // namespace acklab::gui
