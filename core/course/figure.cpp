#include "core/course/figure.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/analysis/fields/field_value.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/numbers.hpp"

namespace acklab::course {
namespace {

using scenario::Location;
using scenario::refuse;
using text::arg;

std::string_view take_path_part(std::string_view& path, char separator) {
  const std::string_view part = path.substr(0, path.find(separator));
  path = scenario::trim(path.substr(std::min(part.size() + 1, path.size())));
  return part;
}

// None where the report has no such value.
struct FigureMaker {
  const scenario::FieldInfo& info;
  std::string_view member;

  using Made = std::optional<Figure>;

  Made operator()(analysis::LeftOut) const { return std::nullopt; }
  Made operator()(analysis::NoSample) const { return std::nullopt; }
  Made operator()(const auto& value) const { return Figure(value); }
  Made operator()(bool flag) const { return std::string(flag ? "true" : "false"); }
  Made operator()(double real) const {
    return real == std::round(real) ? Figure(static_cast<std::int64_t>(real)) : Figure(real);
  }
  Made operator()(const analysis::NumbersByName& list) const {
    for (const auto& [name, number] : list) {
      if (scenario::same_name(name, member)) return number;
    }
    if (info.field == scenario::Field::errors && !member.empty()) return std::int64_t{0};
    return std::nullopt;
  }
  Made operator()(const analysis::Anomalies& anomalies) const {
    analysis::Words words;
    for (const analysis::Anomaly& anomaly : anomalies) words.emplace_back(name_of(anomaly.kind));
    return words;
  }
  Made operator()(const analysis::Rows& rows) const {
    analysis::Words words;
    for (const auto& row : rows) words.push_back("(" + analysis::row_words(row) + ")");
    return words;
  }
};

scenario::GroupId take_group(std::string_view& path, const scenario::Scenario& scenario,
                             const Location& where) {
  if (scenario.lab != scenario::Lab::messaging || !scenario::key_under("consumers", path))
    return {};
  take_path_part(path, '.');
  const std::string_view name = take_path_part(path, '.');
  std::vector<std::string> names;
  for (const scenario::ConsumerSettings& consumer : scenario.consumers) {
    if (scenario::same_name(consumer.name, name)) return scenario::GroupId::at(names.size());
    names.push_back(consumer.name);
  }
  refuse(where, "scenario.key.no_such_entry", arg("side", "consumer"), arg("name", name),
         arg("nearest", scenario::nearest(name, names)));
}

Figure field_figure(std::string_view path, const scenario::Scenario& scenario,
                    const analysis::Report& report, const Location& where) {
  std::string_view rest = path;
  const scenario::GroupId group = take_group(rest, scenario, where);
  const std::string_view name = take_path_part(rest, '.');
  std::vector<std::string> names;
  for (const scenario::FieldInfo& info : scenario::report_fields) {
    if (!info.is_in(scenario.lab)) continue;
    names.emplace_back(info.name);
    if (!scenario::same_name(info.name, name)) continue;
    const auto figure =
        std::visit(FigureMaker{info, rest}, analysis::value_of(info.field, report, group));
    if (!figure || (!rest.empty() && info.shape != scenario::FieldShape::numbers_by_name))
      refuse(where, "lessons.error.figure_absent", arg("figure", path));
    return *figure;
  }
  refuse(where, "lessons.error.no_such_figure", arg("figure", path),
         arg("nearest", scenario::nearest(name, names)));
}

Figure setting_figure(std::string_view key, const scenario::Lane& lane, const Location& where) {
  std::vector<std::string> keys;
  for (const scenario::SettingValue& setting : lane.settings) {
    keys.push_back(setting.key);
    if (!scenario::same_name(setting.key, key)) continue;
    const auto number = scenario::parse_integer(setting.value);
    return number ? Figure(*number) : Figure(setting.value);
  }
  refuse(where, "lessons.error.no_such_setting", arg("key", key),
         arg("nearest", scenario::nearest(key, keys)));
}

Figure length_of(const Figure& list, std::string_view path, const Location& where) {
  if (const auto* numbers = std::get_if<analysis::Numbers>(&list))
    return static_cast<std::int64_t>(numbers->size());
  if (const auto* words = std::get_if<analysis::Words>(&list))
    return static_cast<std::int64_t>(words->size());
  refuse(where, "lessons.error.not_a_list", arg("figure", path));
}

struct FigureSpeller {
  std::string operator()(std::int64_t number) const { return analysis::number_words(number); }
  std::string operator()(double real) const { return text::decimal(real, 1); }
  std::string operator()(const std::string& word) const { return word; }
  template <typename Item>
  std::string operator()(const std::vector<Item>& list) const {
    if (list.empty()) return text::say("lessons.figure.none");
    analysis::Words words;
    for (const Item& item : list) words.push_back((*this)(item));
    return scenario::join(words);
  }
};

}  // namespace

Figure figure_at(std::string_view path, const scenario::Lane& lane, const analysis::Report& report,
                 const Location& where) {
  path = scenario::trim(path);
  std::string_view rest = path;
  const std::string_view first = take_path_part(rest, ' ');
  if (scenario::same_name(first, "setting")) return setting_figure(rest, lane, where);
  if (scenario::same_name(first, "count"))
    return length_of(field_figure(rest, lane.scenario, report, where), rest, where);
  return field_figure(path, lane.scenario, report, where);
}

std::string figure_words(const Figure& figure) {
  return std::visit(FigureSpeller{}, figure);
}

}  // namespace acklab::course
