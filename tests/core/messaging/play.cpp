#include "tests/core/messaging/play.hpp"

#include <fmt/format.h>

#include "core/analysis/record_names.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/load.hpp"

namespace acklab::testing {
namespace {

scenario::Scenario load(const std::string& text, std::vector<std::string> changes,
                        std::vector<std::string>& warnings) {
  // One lane loads faster than the three that a file without any gets.
  scenario::ScenarioFile file =
      scenario::load({"test.toml", text + "\n[[lane]]\nname = 'only'"}, {std::move(changes)});
  warnings = std::move(file.warnings);
  return std::move(file.base.scenario);
}

void add_word(std::string& words, const std::string& word) {
  words += (words.empty() ? "" : " ") + word;
}

}  // namespace

std::string spell(const analysis::MessageIds& ids) {
  std::string words;
  for (const scenario::MessageId id : ids) add_word(words, std::to_string(id.value));
  return words;
}

Play::Play(const std::string& text, std::vector<std::string> changes)
    : run_(analysis::run(load(text, std::move(changes), warnings_), sim::Keep::trace)) {}

std::string Play::handled() const {
  return spell(group().handled.value_or(analysis::MessageIds{}));
}

std::string Play::effects() const {
  return effects_of(report().groups.size() - 1);
}

std::string Play::effects_of(std::size_t group) const {
  return spell(report().groups.at(group).effects.value_or(analysis::MessageIds{}));
}

std::string Play::lost() const {
  return spell(group().lost);
}

std::string Play::pending() const {
  return spell(group().pending);
}

std::string Play::dead_lettered() const {
  return spell(group().dead_lettered);
}

std::uint64_t Play::errors(std::string_view name) const {
  for (const auto& [error, count] : report().errors) {
    if (error == name) return count;
  }
  return 0;
}

std::vector<sim::Record> Play::records(std::string_view what) const {
  const std::size_t space = what.find(' ');
  std::vector<sim::Record> found;
  for (const sim::Record& record : run_.trace) {
    if (analysis::kind_name(record) != what.substr(0, space)) continue;
    if (space == std::string_view::npos ||
        messaging::detail_name(record) == what.substr(space + 1)) {
      found.push_back(record);
    }
  }
  return found;
}

std::string Play::tell(std::string_view what, std::string_view pattern) const {
  std::string words;
  for (const sim::Record& record : records(what)) add_word(words, tell(record, pattern));
  return words;
}

std::string Play::tell(const sim::Record& record, std::string_view pattern) const {
  const auto name = [this](sim::NodeId node) {
    return node ? run_.topology.cast.roster[node].name : std::string();
  };
  const messaging::Place place = record.place ? run_.topology[record.place] : messaging::Place{};
  const std::int64_t millis = record.time.since_start.micros / 1000;
  return fmt::format(fmt::runtime(pattern), fmt::arg("message", record.subject.value),
                     fmt::arg("value", record.value),
                     fmt::arg("detail", messaging::detail_name(record)),
                     fmt::arg("node", name(record.node)), fmt::arg("peer", name(record.peer)),
                     fmt::arg("place", place.name), fmt::arg("partition", place.partition),
                     fmt::arg("host", name(place.host)), fmt::arg("packet", record.item),
                     fmt::arg("s", millis / 1000), fmt::arg("ms", millis));
}

}  // namespace acklab::testing
