#include "core/course/challenges/attempt.hpp"

#include <algorithm>
#include <array>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/editing/toml_text.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using scenario::Lane;
using scenario::SourceText;
using text::arg;
using text::say;

// What a scenario holds besides its settings and faults.
constexpr auto plot_tables = std::to_array<std::string_view>(
    {"workload.phase", "message", "action", "run", "order", "read"});

std::vector<std::string> plot_lines(scenario::Table root, std::string_view name) {
  std::vector<std::string> lines;
  for (const scenario::Table& table : root.take_tables(name)) {
    lines.emplace_back();
    for (const scenario::Entry& entry : table.entries) {
      lines.back() += scenario::fold(entry.key) + "=" + scenario::join(entry.items) + "\n";
    }
  }
  return lines;
}

// A scenario that the student may have started from, with their attempt in it.
struct Model {
  const SourceText* source;
  bool is_any_seed = false;

  std::vector<std::string> trespasses(const Challenge& challenge, const Attempt& attempt,
                                      const SourceText& own_source, const Lane& own) const {
    const Lane lane = load(with_attempt(*source, challenge, attempt)).base;
    std::vector<std::string> found;
    note_settings(lane, own, found);
    for (const sim::Fault& fault : lane.scenario.faults) {
      const auto is_it = [&](const sim::Fault& other) {
        return scenario::to_toml(other) == scenario::to_toml(fault);
      };
      if (std::ranges::none_of(own.scenario.faults, is_it)) {
        found.push_back(say("challenges.locked.fault", arg("fault", scenario::describe(fault))));
      }
    }
    const scenario::Table root = parse_document(*source);
    const scenario::Table own_root = parse_document(own_source);
    for (const std::string_view name : plot_tables) {
      // A lane may have actions of its own.
      const bool has_other_actions =
          name == "action" && lane.scenario.actions.size() != own.scenario.actions.size();
      if (has_other_actions || plot_lines(root, name) != plot_lines(own_root, name)) {
        found.push_back(say("challenges.locked.table", arg("table", name)));
      }
    }
    return found;
  }

  // What the student wrote comes before what follows from it.
  void note_settings(const Lane& lane, const Lane& own, std::vector<std::string>& found) const {
    std::vector<scenario::SettingValue> values = own.settings;
    std::ranges::stable_partition(values, [](const scenario::SettingValue& value) {
      return value.origin.layer == scenario::Layer::file ||
             value.origin.layer == scenario::Layer::lane;
    });
    for (const scenario::SettingValue& value : values) {
      if (value.key == "title" || value.key == "description" ||
          (value.key == "seed" && is_any_seed)) {
        continue;
      }
      const scenario::SettingValue* wanted = lane.setting(value.key);
      const scenario::Setting* setting = scenario::find_setting(value.key);
      if (wanted == nullptr ||
          (wanted->value != value.value &&
           (setting == nullptr || !is_same_value(*setting, wanted->value, value.value)))) {
        found.push_back(say("challenges.locked.setting", arg("key", value.key)));
      }
    }
  }
};

// Measured from whichever of the challenge's scenarios the student's is nearest to.
void note_trespass(const Challenge& challenge, const SourceText& source, const Lane& lane,
                   Reading& reading) {
  const Attempt& attempt = reading.attempt;
  std::vector<std::string> fewest =
      Model{&challenge.starter}.trespasses(challenge, attempt, source, lane);
  reading.is_starter =
      fewest.empty() &&
      lane.scenario.faults.size() == parse_document(challenge.starter).take_tables("fault").size();
  for (const Case& one : challenge.cases) {
    if (fewest.empty()) return;
    auto found = Model{&one.source, one.seeds > 0}.trespasses(challenge, attempt, source, lane);
    if (found.size() < fewest.size()) fewest = std::move(found);
  }
  if (!fewest.empty()) reading.trespass = fewest.front();
}

}  // namespace

Attempt first_attempt(const Challenge& challenge) {
  Attempt attempt{.script = challenge.script.value_or("")};
  for (const Permit& permit : challenge.permits) attempt.values.push_back(permit.starts_as);
  return attempt;
}

std::string not_permitted_words(const Permit& permit, std::string_view value) {
  return say("challenges.locked.value", arg("key", permit.key), arg("value", value),
             arg("permitted", permit.words()));
}

SourceText with_attempt(SourceText source, const Challenge& challenge, const Attempt& attempt) {
  std::vector<std::string> assignments;
  assignments.reserve(challenge.permits.size());
  for (std::size_t index = 0; index < challenge.permits.size(); ++index) {
    assignments.push_back(challenge.permits[index].key + "=\"" + attempt.values.at(index) + '"');
  }
  for (scenario::Attachment& file : source.kept) {
    if (challenge.script && file.name == script_name) {
      file.text = std::make_shared<const std::string>(attempt.script);
    }
  }
  source.name = challenge.name;
  return with_settings(std::move(source), {}, assignments);
}

SourceText as_shown(SourceText source, std::string_view title, std::string_view description) {
  source = with_settings(
      std::move(source), {},
      {"title=\"" + std::string(title) + '"', "description=\"" + std::string(description) + '"'});
  source.text += "\n[[lane]]\nname = " + scenario::toml_string(say("challenges.lane")) + "\n";
  return source;
}

SourceText starter_with(const Challenge& challenge, const Attempt& attempt) {
  return as_shown(with_attempt(challenge.starter, challenge, attempt), challenge.title.plain(),
                  say("challenges.starter_description"));
}

Reading read_attempt(const Challenge& challenge, const SourceText& source, const Lane& lane) {
  Reading reading{first_attempt(challenge)};
  for (std::size_t index = 0; index < challenge.permits.size(); ++index) {
    const Permit& permit = challenge.permits[index];
    const scenario::SettingValue* now = lane.setting(permit.key);
    if (now == nullptr) continue;
    if (auto value = permit.accept(now->value)) {
      reading.attempt.values[index] = std::move(*value);
    } else if (!reading.trespass) {
      reading.trespass = not_permitted_words(permit, now->value);
    }
  }
  // A student who has given the file another name has still written it.
  for (const scenario::Attachment& file : lane.scenario.attachments) {
    const bool is_given =
        file.name != script_name &&
        std::ranges::count(challenge.starter.kept, file.name, &scenario::Attachment::name) > 0;
    if (challenge.script && !is_given && file.name.ends_with(".lua")) {
      reading.attempt.script = *file.text;
    }
  }
  if (reading.trespass) return reading;
  try {
    note_trespass(challenge, source, lane, reading);
  } catch (const scenario::BadInput& error) {
    reading.trespass = error.what();  // the values suit only a scenario that was changed elsewhere
  }
  return reading;
}

}  // namespace acklab::course
