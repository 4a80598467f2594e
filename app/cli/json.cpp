#include "app/cli/json.hpp"

#include "app/cli/json_line.hpp"
#include "core/analysis/fields/field_value.hpp"
#include "core/analysis/search/search_words.hpp"
#include "core/analysis/words.hpp"
#include "core/export/run_file/report_rows.hpp"
#include "core/messaging/revision.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::cli {
namespace {

using analysis::Anomalies;
using analysis::FieldValue;
using analysis::LeftOut;
using analysis::NoSample;
using analysis::NumbersByName;
// Under the key that its lab calls it by. The lake's have none.
void add_subject(Json& object, scenario::Lab lab, sim::Subject subject) {
  if (!subject) return;
  if (lab == scenario::Lab::batch) object["date"] = scenario::spell_date(subject);
  if (lab == scenario::Lab::messaging) object["message"] = subject.value;
}

struct ToJson {
  scenario::Lab lab;

  Json operator()(const analysis::Rows& rows) const {
    Json list = Json::array();
    for (const auto& row : rows) list.push_back(exports::cells_json<Json>(row));
    return list;
  }
  Json operator()(LeftOut) const { return nullptr; }
  Json operator()(NoSample) const { return nullptr; }
  Json operator()(const auto& plain) const { return plain; }
  // Built in one go: adding to an ordered object searches it, and there may be millions of keys.
  Json operator()(const NumbersByName& list) const {
    return Json::object_t(list.begin(), list.end());
  }
  Json operator()(const Anomalies& anomalies) const {
    Json list = Json::array();
    for (const analysis::Anomaly& anomaly : anomalies) {
      add_subject(list.emplace_back(Json{{"kind", name_of(anomaly.kind)}}), lab, anomaly.message);
    }
    return list;
  }
};

Json steps_json(const std::vector<analysis::Step>& steps) {
  Json list = Json::array();
  for (const analysis::Step& step : steps) {
    Json faults = Json::array();
    for (const std::size_t position : step.faults) faults.push_back(position + 1);
    list.push_back({{"at_ms", static_cast<double>(step.time.since_start.micros) / 1000},
                    {"record", step.record.value},
                    {"sentence", step.sentence},
                    {"faults", std::move(faults)}});
  }
  return list;
}

void add_fields(Json& object, const LaneResult& result, scenario::GroupId group) {
  for (const scenario::FieldInfo& info : scenario::report_fields) {
    if (group && info.scope == scenario::FieldScope::run) continue;
    const FieldValue value = value_of(info.field, result.report, group);
    if (!std::holds_alternative<LeftOut>(value))
      object[info.name] = std::visit(ToJson{result.report.lab}, value);
  }
  if (result.explanations.empty()) return;
  const auto& explanations = group ? result.explanations[group.value] : result.explanations.back();
  for (std::size_t index = 0; index < explanations.size(); ++index) {
    Json& anomaly = object.at("anomalies").at(index);
    anomaly["question"] = explanations[index].heading;
    anomaly["steps"] = steps_json(explanations[index].steps);
  }
}

void add_report(Json& object, const LaneResult& result) {
  add_fields(object, result, {});
  if (result.report.lab != scenario::Lab::messaging) return;
  if (const auto& error = result.report.script_error)
    object["script_error"] = {
        {"file", error->file}, {"line", error->line}, {"message", error->message}};
  const std::vector<analysis::GroupReport>& groups = result.report.groups;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    add_fields(object["consumers"][groups[index].name], result, scenario::GroupId::at(index));
  }
}

Json fault_json(const sim::Fault& fault) {
  return {{"sentence", scenario::describe(fault)}, {"toml", scenario::to_toml(fault)}};
}

Json fix_search_json(const analysis::FixSearch& search) {
  constexpr std::array reaches{"holds", "only-this-fault", "unknown"};
  return {{"result", reaches.at(static_cast<std::size_t>(search.reach))},
          {"runs", search.runs},
          {"fault", search.fault ? fault_json(*search.fault) : Json()},
          {"verdict", search.verdict}};
}

Json search_object(const analysis::SearchResult& result) {
  const auto list = [](const auto& items, const auto& spell) {
    Json spelled = Json::array();
    for (const auto& item : items) spelled.push_back(spell(item));
    return spelled;
  };
  const auto promise = [](scenario::Promise one) { return name_of(one); };
  const auto kind = [](sim::Verb verb) { return scenario::info_of(verb).name; };
  const auto millis = [](sim::Duration span) { return static_cast<double>(span.micros) / 1000; };
  const analysis::SearchBounds& bounds = result.bounds;
  const bool is_broken = result.verdict == analysis::Verdict::broken;
  const bool is_whole = result.shortfall == analysis::Shortfall::none;
  return {{"verdict", name_of(result.verdict)},
          {"faults", is_broken ? Json(result.plan.size()) : Json()},
          {"plan", list(result.plan, fault_json)},
          {"broken", list(result.outcome.broken, promise)},
          {"runs", result.runs},
          {"stuck_runs", result.stuck},
          {"limit_runs", result.at_limit},
          {"holds_up_to", result.cleared ? Json(*result.cleared) : Json()},
          {"shortfall", is_whole ? Json() : Json(name_of(result.shortfall))},
          {"bounds",
           {{"faults", bounds.most_faults},
            {"promise", list(bounds.promises, promise)},
            {"kinds", list(bounds.kinds, kind)},
            {"durations_ms", list(bounds.durations, millis)},
            {"seed", bounds.seed}}},
          {"summary", verdict_words(result)},
          {"notes", bounds_words(result)}};
}

Json fixes_json(const std::vector<analysis::Fix>& fixes) {
  constexpr std::array aftermaths{"all-well", "other-harm-stays", "new-harm"};
  Json list = Json::array();
  for (const analysis::Fix& fix : fixes) {
    list.push_back({{"label", fix.remedy.label},
                    {"set", fix.remedy.assignments},
                    {"rerun", aftermaths.at(static_cast<std::size_t>(fix.aftermath))},
                    {"verdict", fix.verdict},
                    {"search", fix.search ? fix_search_json(*fix.search) : Json()}});
  }
  return list;
}

}  // namespace

std::string explanations_json(const Explained& explained, const analysis::Report& report) {
  Json object;
  if (explained.message) {
    add_subject(object, report.lab, explained.message);
    object["story"] = steps_json(explained.story.steps);
    object["story_left_out"] = explained.story.left_out;
  }
  object["explanations"] = Json::array();
  for (const auto& [explanation, fixes] : explained.answers) {
    const analysis::Question& question = explanation.question;
    Json& entry = object["explanations"].emplace_back(Json{{"kind", name_of(question.harm)}});
    add_subject(entry, report.lab, question.message);
    if (report.lab == scenario::Lab::messaging)
      entry["consumer"] = report.groups[question.group.value].name;
    entry["question"] = explanation.heading;
    entry["steps"] = steps_json(explanation.steps);
    entry["fixes"] = fixes_json(fixes);
  }
  object["unexplained"] = explained.unanswered;
  return line_of(object);
}

std::string report_json(const LaneResult& result) {
  Json object;
  add_report(object, result);
  return line_of(object);
}

std::string lanes_json(const std::vector<LaneResult>& results) {
  Json object;
  for (const LaneResult& result : results) {
    Json& entry = object["lanes"].emplace_back();
    entry["name"] = result.lane->name;
    add_report(entry, result);
  }
  return line_of(object);
}

std::string settings_json(const scenario::ScenarioFile& file, const scenario::Lane& lane) {
  Json object{{"settings", Json::object()}, {"faults", Json::array()}, {"lanes", Json::array()}};
  for (const auto& [key, value, origin] : lane.settings) {
    Json& entry = object["settings"][key];
    entry = {{"value", value}, {"origin", name_of(origin.layer)}};
    if (!origin.where.source.empty()) entry["where"] = origin.where.text();
    if (!origin.note.empty()) entry["note"] = origin.note;
  }
  for (const sim::Fault& fault : lane.scenario.faults) {
    object["faults"].push_back(scenario::describe(fault));
  }
  for (const scenario::Lane& each : file.lanes) object["lanes"].push_back(each.name);
  return line_of(object);
}

std::string replay_json(const exports::Replay& replay) {
  const auto side = [](std::int64_t revision, std::size_t records, std::uint64_t hash) {
    return Json{{"model_revision", revision},
                {"records", records},
                {"trace_hash", analysis::hash_words(hash)}};
  };
  const auto or_null = [](const std::optional<std::string>& text) {
    return text ? Json(*text) : Json();
  };
  // A cell's text is JSON already, unless it is a bare word.
  const auto json_of = [](const exports::Cell& cell) {
    if (std::holds_alternative<std::monostate>(cell)) return Json();
    const std::string text = exports::text_of(cell);
    return Json::accept(text) ? Json::parse(text) : Json(text);
  };
  Json object{
      {"matches", replay.matches()},
      {"compared", replay.compares_traces ? "trace" : "outcomes"},
      {"stored", side(replay.stored_revision, replay.stored_records, replay.stored_hash)},
      {"replayed", side(messaging::model_revision, replay.replayed_records, replay.replayed_hash)},
      {"first_difference", nullptr},
      {"differing_outcomes", Json::array()}};
  if (const auto& first = replay.first_difference) {
    object["first_difference"] = {{"record", first->id.value},
                                  {"stored", or_null(first->stored)},
                                  {"replayed", or_null(first->replayed)}};
  }
  for (const exports::OutcomeDifference& outcome : replay.outcomes) {
    object["differing_outcomes"].push_back({{"field", outcome.path()},
                                            {"stored", json_of(outcome.stored)},
                                            {"replayed", json_of(outcome.replayed)}});
  }
  return line_of(object);
}

std::string search_json(const analysis::SearchResult& result) {
  return line_of(search_object(result));
}

std::string library_json(const std::vector<gui::LibraryEntry>& library) {
  Json object;
  for (const gui::LibraryEntry& entry : library) {
    object["scenarios"].push_back(
        {{"name", entry.source.name}, {"title", entry.title}, {"description", entry.description}});
  }
  return line_of(object);
}

std::string tests_json(const std::vector<TestCase>& cases) {
  Json object;
  for (std::size_t index = 0; index < outcome_names.size(); ++index) {
    object[outcome_names.at(index)] = count_of(cases, static_cast<Outcome>(index));
  }
  for (const TestCase& test : cases) {
    object["cases"].push_back({{"file", test.file},
                               {"lane", test.lane.empty() ? Json() : Json(test.lane)},
                               {"outcome", name_of(test.outcome)},
                               {"messages", test.messages}});
  }
  return line_of(object);
}

}  // namespace acklab::cli
