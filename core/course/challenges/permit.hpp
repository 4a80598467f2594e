#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/load.hpp"
#include "core/scenario/reading/document.hpp"
#include "core/scenario/settings/table.hpp"

namespace acklab::course {

// A setting that a student may change. Values are spelled as --set takes them.
struct Permit {
  struct Range {
    std::string least;
    std::string most;
  };

  std::string key;                             // as Lane::setting takes it
  const scenario::Setting* setting = nullptr;  // for its type and its help
  std::string starts_as;
  // It takes any of these, and anything in the range. With neither, whatever the setting takes.
  // `starts_as` is always among the values or in the range.
  std::vector<std::string> values;
  std::optional<Range> range;

  bool is_choice() const { return !values.empty() && !range; }
  // In one spelling for all that mean the same. None if it is not permitted.
  std::optional<std::string> accept(std::string_view value) const;
  // "1 to 12", "1m to 7d, or none"
  std::string words() const;
};

// A [[setting]] table. Throws scenario::BadInput.
Permit read_permit(const scenario::Table& table, const scenario::SourceText& starter,
                   const scenario::Lane& lane);

struct NamedSetting {
  std::string key;  // as Lane::setting takes it
  const scenario::Setting* setting = nullptr;
};

// By any of its spellings and aliases. Throws scenario::BadInput if the key is no setting.
NamedSetting setting_named(const scenario::Entry& entry, const scenario::SourceText& starter);

// Do the two stand for one value of that setting, as "60s" and "1m" do?
bool is_same_value(const scenario::Setting& setting, std::string_view one, std::string_view other);

}  // namespace acklab::course
