#include "core/course/challenges/challenge.hpp"

#include <algorithm>
#include <filesystem>

#include "core/analysis/words.hpp"
#include "core/course/reading.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/no_folder.hpp"
#include "core/scenario/reading/expectation_reader.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using scenario::Entry;
using scenario::SourceText;
using scenario::Table;
using text::arg;

constexpr std::int64_t most_case_faults = 3;
constexpr std::int64_t most_case_seeds = 5000;
constexpr std::uint32_t most_case_messages = 10'000;

// It then needs no folder, and no answer can make it read a file.
void keep_attachments(SourceText& source, const scenario::Scenario& scenario) {
  source.kept = scenario.attachments;
  source.folder = scenario::no_folder;
}

scenario::Lane load_only_lane(const SourceText& source, const scenario::Location& where) {
  scenario::ScenarioFile file = load(source);
  if (file.has_own_lanes || !file.base.expectations.empty()) {
    refuse(where, "challenges.file.no_lanes");
  }
  if (file.base.scenario.workload.size() > most_case_messages) {
    refuse(where, "challenges.file.too_many_messages", arg("limit", most_case_messages));
  }
  return std::move(file.base);
}

scenario::Lane take_starter(Table& root, const SourceText& source, Challenge& challenge) {
  challenge.starter = {text::say("challenges.file.starter", arg("file", source.name)),
                       take_needed_word(root, "starter") + "\n", source.folder};
  challenge.script = take_written(root, "script");
  if (challenge.script) {
    challenge.starter.kept.push_back(
        {std::string(script_name), std::make_shared<const std::string>(*challenge.script)});
  }
  scenario::Lane lane = load_only_lane(challenge.starter, root.where);
  keep_attachments(challenge.starter, lane.scenario);
  if (challenge.script &&
      std::ranges::count(challenge.starter.kept, script_name, &scenario::Attachment::name) == 0) {
    refuse(root.where, "challenges.file.script_unused", arg("name", script_name));
  }
  return lane;
}

std::vector<std::string> read_case_settings(const Table& settings, const Challenge& challenge) {
  std::vector<std::string> assignments;
  for (const Entry& entry : settings.entries) {
    const auto [key, setting] = setting_named(entry, challenge.starter);
    if (std::ranges::count(challenge.permits, key, &Permit::key) > 0) {
      refuse(entry.where, "challenges.file.sets_permit", arg("key", key));
    }
    entry.read(setting->type);
    assignments.push_back(key + "=\"" + entry.text_for(setting->type) + '"');
  }
  return assignments;
}

Case read_case(Table table, const Challenge& challenge, const std::string& folder) {
  using scenario::types::number;
  Case one{take_needed_word(table, "name"), take_text(table, "title"), challenge.starter};
  if (std::ranges::any_of(challenge.cases, [&](const Case& other) {
        return scenario::same_name(other.name, one.name);
      })) {
    refuse(table.where, "challenges.file.twice", arg("name", one.name));
  }
  const Table settings = table.take_section("set");
  const std::string added = take_written(table, "add").value_or("");
  table.allow_only({"name", "title", "faults", "seeds", "starter_faults", "set", "add"});
  one.faults =
      static_cast<std::uint32_t>(table.number("faults", number(0, most_case_faults)).value_or(0));
  one.seeds =
      static_cast<std::uint32_t>(table.number("seeds", number(0, most_case_seeds)).value_or(0));

  SourceText& source = one.source;
  source.name =
      text::say("challenges.file.case", arg("place", table.where.text()), arg("name", one.name));
  source.folder = folder;
  if (table.number("starter_faults", scenario::types::flag()) == 0) {
    for (auto left = parse_document(source).take_tables("fault").size(); left > 0; --left) {
      source = without_fault(std::move(source), left - 1);
    }
  }
  // A loose key would land in the starter's last table.
  if (const std::string_view tables = scenario::trim(added); !tables.empty()) {
    if (!tables.starts_with('[')) refuse(table.where, "challenges.file.add_tables");
    source.text.append("\n").append(tables).append("\n");
  }
  source = with_settings(std::move(source), {}, read_case_settings(settings, challenge));
  keep_attachments(source, load_only_lane(source, table.where).scenario);
  return one;
}

Requirement read_requirement(Table table, const Challenge& challenge) {
  Requirement requirement{.text = take_needed_text(table, "text"),
                          .expect = table.take_section("expect")};
  table.allow_only({"text", "promise", "expect", "cases"});
  if (const Entry* promise = table.find("promise")) {
    scenario::Binder::store(requirement.promises,
                            promise->read(scenario::find_setting("promise")->type));
  }
  if (requirement.promises.empty() && requirement.expect.entries.empty()) {
    refuse(table.where, "challenges.file.requires_nothing");
  }
  if (const Entry* cases = table.find("cases")) {
    std::vector<std::string> names;
    names.reserve(challenge.cases.size());
    for (const Case& one : challenge.cases) names.push_back(one.name);
    for (const std::string& name : cases->items) {
      const std::string meant = scenario::nearest(name, names);
      if (!scenario::same_name(name, meant)) {
        refuse(cases->where, "challenges.file.no_such_case", arg("name", name),
               arg("nearest", meant));
      }
      requirement.cases.push_back(meant);
    }
  }
  return requirement;
}

struct Marks {
  std::vector<Table> cases;
  std::vector<Table> requirements;

  explicit Marks(Table& root)
      : cases(root.take_tables("case")), requirements(root.take_tables("require")) {}

  void add_to(Challenge& challenge, const SourceText& source, bool are_hidden) const {
    for (const Table& table : cases) {
      challenge.cases.push_back(read_case(table, challenge, source.folder));
      challenge.cases.back().is_hidden = are_hidden;
    }
    for (const Table& table : requirements) {
      challenge.requirements.push_back(read_requirement(table, challenge));
      challenge.requirements.back().is_hidden = are_hidden;
    }
    // So that a mistyped field is the author's error now, and not a student's later.
    for (const Case& one : challenge.cases) {
      const scenario::Scenario scenario = load(one.source).base.scenario;
      for (const Requirement& requirement : challenge.requirements) {
        if (requirement.applies_to(one)) read_expectations(requirement.expect, scenario);
      }
    }
  }
};

// What the author wrote may quote the starter's run.
void take_teaching(Table& root, Challenge& challenge) {
  const Outcomes outcomes(challenge.starter);
  for (Table& table : root.take_tables("hint")) {
    challenge.hints.push_back(take_needed_text(table, "text"));
    table.allow_only({"text"});
  }
  for (const Table& table : root.take_tables("prediction")) {
    challenge.predictions.push_back(read_prediction(table, outcomes));
  }
  challenge.title.fill(outcomes, {});
  challenge.brief.fill(outcomes, {});
  for (Text& hint : challenge.hints) hint.fill(outcomes, {});
  for (Requirement& requirement : challenge.requirements) requirement.text.fill(outcomes, {});
}

}  // namespace

std::string Case::words() const {
  std::vector<std::string> parts{label()};
  if (faults > 0) parts.push_back(analysis::so_many("challenges.case.faults", faults));
  if (seeds > 0) parts.push_back(analysis::so_many("challenges.case.seeds", seeds));
  return scenario::join(parts);
}

bool Requirement::applies_to(const Case& one) const {
  return cases.empty() || std::ranges::count(cases, one.name) > 0;
}

std::string Requirement::words() const {
  return text.empty() ? text::say("challenges.finishes") : text.plain();
}

std::vector<scenario::Promise> promises_of(const Challenge& challenge) {
  std::vector<scenario::Promise> promises;
  for (const Requirement& requirement : challenge.requirements) {
    promises.insert(promises.end(), requirement.promises.begin(), requirement.promises.end());
  }
  std::ranges::sort(promises);
  promises.erase(std::ranges::unique(promises).begin(), promises.end());
  return promises;
}

std::string promise_assignment(const Challenge& challenge) {
  std::vector<std::string> names;
  for (const scenario::Promise promise : promises_of(challenge)) {
    names.emplace_back(name_of(promise));
  }
  return "promise=" + (names.empty() ? "none" : scenario::join(names));
}

Challenge read_challenge(const SourceText& source) {
  Table root = parse_course_document(source);
  Challenge challenge{std::filesystem::path(source.name).stem().string(),
                      take_needed_text(root, "title"), take_needed_text(root, "brief")};
  const scenario::Lane starter = take_starter(root, source, challenge);
  for (const Table& table : root.take_tables("setting")) {
    Permit permit = read_permit(table, challenge.starter, starter);
    if (std::ranges::count(challenge.permits, permit.key, &Permit::key) > 0) {
      refuse(table.where, "challenges.file.twice", arg("name", permit.key));
    }
    challenge.permits.push_back(std::move(permit));
  }
  if (challenge.permits.empty() && !challenge.script) {
    refuse(root.where, "challenges.file.permits_nothing");
  }
  const Marks marks(root);
  if (marks.cases.empty() || marks.requirements.empty()) {
    refuse(root.where, "challenges.file.needs_key",
           arg("key", marks.cases.empty() ? "[[case]]" : "[[require]]"));
  }
  challenge.requirements.emplace_back();
  marks.add_to(challenge, source, false);

  const std::vector<std::string> promise{promise_assignment(challenge)};
  challenge.starter = with_settings(std::move(challenge.starter), {}, promise);
  for (Case& one : challenge.cases) one.source = with_settings(std::move(one.source), {}, promise);
  take_teaching(root, challenge);
  root.allow_only({"format", "position", "title", "brief", "starter", "script", "setting",
                   "require", "case", "hint", "prediction"});
  return challenge;
}

void add_hidden(Challenge& challenge, const SourceText& source) {
  Table root = parse_course_document(source);
  const std::string name = take_needed_word(root, "challenge");
  if (!scenario::same_name(name, challenge.name)) {
    refuse(root.where, "challenges.submission.other_challenge", arg("name", name),
           arg("wanted", challenge.name));
  }
  const Marks marks(root);
  root.allow_only({"format", "challenge", "case", "require"});
  if (marks.cases.empty() && marks.requirements.empty()) {
    refuse(root.where, "challenges.file.needs_key", arg("key", "[[case]]"));
  }
  Challenge widened = challenge;
  marks.add_to(widened, source, true);
  challenge = std::move(widened);
}

}  // namespace acklab::course
