#include "core/analysis/expected_outcome.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/analysis/run.hpp"
#include "core/scenario/editing/lanes.hpp"
#include "core/scenario/load.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::analysis {
namespace {

constexpr std::size_t most_losses_named = 20;

std::string losses_as_toml(const MessageIds& lost) {
  if (lost.size() > most_losses_named)
    return fmt::format("{{ min = {0}, max = {0} }}", lost.size());
  std::vector<std::string> numbers;
  for (const MessageId message : lost) numbers.push_back(std::to_string(message.value));
  return "[" + scenario::join(numbers) + "]";
}

void expect_outcome(scenario::TomlText& text, scenario::Place place, const scenario::Lane& lane) {
  text.erase_pairs(place, [](const scenario::Pair& pair) {
    return scenario::fold(pair.key.substr(0, pair.key.find('.'))) == "expect";
  });
  const Report report = run(lane.scenario, sim::Keep::nothing).report;
  const GroupReport& group = report.last_group();
  if (report.lab != scenario::Lab::messaging) {
    using scenario::Field;
    for (const Field field : {Field::files, Field::rows, Field::revenue, Field::failed_runs,
                              Field::orphans, Field::wrong_reads, Field::failed_reads}) {
      if (!report.figures.contains(field)) continue;
      text.insert(text.scope(place), fmt::format("expect.{}", info_of(field).name),
                  std::to_string(report.number(field)));
    }
    return;
  }
  text.insert(text.scope(place), "expect.total", std::to_string(group.total));
  text.insert(text.scope(place), "expect.duplicates", std::to_string(group.duplicates));
  text.insert(text.scope(place), "expect.order_breaks", std::to_string(group.order_breaks));
  text.insert(text.scope(place), "expect.lost", losses_as_toml(group.lost));
}

}  // namespace

scenario::SourceText with_outcome_expected(scenario::SourceText source) {
  const scenario::ScenarioFile file = scenario::load(source);
  scenario::TomlText text(std::move(source));
  if (!file.has_own_lanes || !file.base.expectations.empty()) expect_outcome(text, {}, file.base);
  for (const scenario::Lane& lane : file.lanes) {
    if (const auto place = scenario::find_lane(text, lane.name)) expect_outcome(text, *place, lane);
  }
  return text.source();
}

}  // namespace acklab::analysis
