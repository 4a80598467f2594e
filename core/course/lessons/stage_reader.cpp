#include "core/course/lessons/stage_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/analysis/report_names.hpp"
#include "core/course/reading.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

scenario::SourceText bundled_scenario(std::string_view name, const scenario::Location& where) {
  std::vector<std::string> names;
  for (scenario::SourceText& source : scenario::bundled_scenarios()) {
    names.push_back(source.name.substr(source.name.rfind('/') + 1));
    if (scenario::same_name(source.name, name) || scenario::same_name(names.back(), name))
      return std::move(source);
  }
  scenario::refuse(where, "lessons.error.no_such_scenario", text::arg("name", name),
                   text::arg("nearest", scenario::nearest(name, names)));
}

// Gives an error that has a place of its own the lesson's line too.
template <typename Work>
auto on_behalf_of(const scenario::Location& where, const Work& work) {
  try {
    return work();
  } catch (const scenario::BadInput& error) {
    std::string_view cause = error.what();
    const std::string same_file = where.source + ": ";
    if (cause.starts_with(same_file)) cause.remove_prefix(same_file.size());
    throw scenario::BadInput(where.text() + ": " + std::string(cause));
  }
}

std::optional<sim::Instant> first_fault(const analysis::Run& run) {
  const auto found =
      std::ranges::find(run.trace, sim::Code(sim::EngineEvent::fault_struck), &sim::Record::kind);
  return found == run.trace.end() ? std::nullopt : std::optional(found->time);
}

// Of that kind, or of any for "anomaly".
std::optional<sim::Instant> first_anomaly(const analysis::Run& run, std::string_view kind) {
  std::optional<sim::Instant> first;
  for (const analysis::GroupReport& group : run.report.groups) {
    for (const analysis::Anomaly& anomaly : group.anomalies) {
      if (kind != "anomaly" && !scenario::same_name(name_of(anomaly.kind), kind)) continue;
      const sim::Instant time =
          anomaly.record ? run.trace.at(anomaly.record.value).time : run.report.end;
      first = std::min(first.value_or(time), time);
    }
  }
  return first;
}

}  // namespace

Change take_change(scenario::Table& table) {
  Change change;
  if (const auto set = take_entry(table, "set")) {
    if (set->shape != scenario::Shape::list && set->shape != scenario::Shape::scalar)
      scenario::refuse(set->where, "lessons.error.set_is_list");
    change.settings = set->items;
  }
  if (const auto add = take_entry(table, "add"))
    change.tables = scenario::trim(add->text_for(scenario::types::free_text()));
  return change;
}

void StageReader::open(const scenario::Entry& entry,
                       const std::optional<scenario::Entry>& indonesian_lanes) {
  const std::string written = entry.text_for(scenario::types::free_text());
  const std::string name(scenario::trim(written));
  Exhibit exhibit;
  if (written.find_first_of("=\n") != std::string::npos) {
    exhibit.original = {lesson_.name, written, lesson_.source.folder, lesson_.source.kept};
    // Empty lines in front make an error's line number the lesson file's own.
    scenario::SourceText in_place = lesson_.source;
    const bool starts_below = written.find('\n') != std::string::npos;
    in_place.text = std::string(entry.where.line - (starts_below ? 0 : 1), '\n') + written;
    outcomes_.emplace(std::move(in_place));
    if (outcomes_->file().base.setting("title")->origin.layer != scenario::Layer::file)
      exhibit.title = lesson_.title;
  } else {
    const auto beside = std::filesystem::path(lesson_.source.folder) / name;
    exhibit.original =
        scenario::lower_case(name).ends_with(".toml")
            ? on_behalf_of(entry.where, [&] { return scenario::read_source(beside.string()); })
            : bundled_scenario(name, entry.where);
    outcomes_.emplace(exhibit.original);
  }
  if (indonesian_lanes) {
    const scenario::ScenarioFile& file = outcomes_->file();
    if (!file.has_own_lanes || indonesian_lanes->items.size() != file.lanes.size())
      scenario::refuse(indonesian_lanes->where, "lessons.error.lane_names");
    exhibit.indonesian_lanes = indonesian_lanes->items;
  }
  exhibit_ = std::make_shared<const Exhibit>(std::move(exhibit));
  lane_ = outcomes_->usual_lane();
  view_ = StageView::explore;
}

bool StageReader::take_scenario(scenario::Table& table) {
  const auto written = take_entry(table, "scenario");
  if (written) open(*written, take_entry(table, "lanes.id"));
  if (!has_scenario()) return false;
  if (const auto name = take_entry(table, "lane"))
    lane_ = outcomes_->lane_named(name->text_for(scenario::types::free_text()), name->where);
  if (const auto view = take_entry(table, "view")) {
    const auto views = scenario::types::choice({stage_view_names.begin(), stage_view_names.end()});
    view_ = static_cast<StageView>(*view->read(views).number);
  }
  const scenario::Entry* set = table.find("set");
  const scenario::Location where = set == nullptr ? table.where : set->where;
  const Change change = take_change(table);
  if (!change.empty()) apply(change, where);
  return written || !change.empty();
}

void StageReader::apply(const Change& change, const scenario::Location& where) {
  outcomes_ = on_behalf_of(where, [&] {
    scenario::SourceText source = with_change(outcomes_->source(), lane_, change);
    return Outcomes(std::move(source));
  });
  Exhibit changed = *exhibit_;
  changed.changes.push_back({lane_, change});
  exhibit_ = std::make_shared<const Exhibit>(std::move(changed));
}

std::optional<sim::Instant> StageReader::take_instant(scenario::Table& table,
                                                      std::string_view key) const {
  const auto entry = take_entry(table, key);
  if (!entry) return std::nullopt;
  const std::string written = entry->text_for(scenario::types::free_text());
  const std::string word = scenario::lower_case(scenario::trim(written));
  if (word == "start") return sim::Instant{};
  if (word == "end") return sim::never;

  const analysis::Run& run = outcomes_->run(lane_);
  const scenario::Parsed time = scenario::parse_value(scenario::types::duration(), word);
  std::optional<sim::Instant> found = word == "fault" ? first_fault(run) : first_anomaly(run, word);
  if (time.fit == scenario::Fit::good) found = sim::Instant{{*time.value.number}};
  if (!found || *found > run.report.end)
    scenario::refuse(entry->where, "lessons.error.no_such_instant", text::arg("instant", written));
  return found;
}

}  // namespace acklab::course
