#include "core/course/lessons/task.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/course/shortfall.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/script.hpp"
#include "core/scenario/settings/table.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using Sentences = std::vector<std::string>;

bool is_written(const scenario::SettingValue& setting) {
  const scenario::Layer layer = setting.origin.layer;
  return layer != scenario::Layer::built_in && layer != scenario::Layer::preset &&
         layer != scenario::Layer::derived;
}

bool decides_nothing(std::string_view key) {
  return key == "title" || key == "description" || key == "format" || key.starts_with("search.");
}

// The keys that someone gave another value, and not those that merely follow from such a change.
std::set<std::string> settings_changed(const scenario::Lane& before, const scenario::Lane& after) {
  std::set<std::string> keys;
  const auto add_those_of = [&](const scenario::Lane& one, const scenario::Lane& other) {
    for (const scenario::SettingValue& setting : one.settings) {
      if (!is_written(setting) || decides_nothing(setting.key)) continue;
      const scenario::SettingValue* same = other.setting(setting.key);
      if (same == nullptr || same->value != setting.value) keys.insert(setting.key);
    }
  };
  add_those_of(before, after);
  add_those_of(after, before);
  return keys;
}

// "kafka.acks" covers one client's own "producer.kafka.acks" too.
bool covers(const std::string& allowed, const std::string& key) {
  if (allowed == key) return true;
  const scenario::Setting* setting = scenario::find_setting(allowed);
  return setting != nullptr && setting->vendor() && key.ends_with("." + allowed);
}

// All that is given to the system and that no setting spells out.
std::string input_of(const scenario::Scenario& scenario) {
  std::string all = fmt::format("{} {} {};", scenario.workload.size(), scenario.producers.size(),
                                scenario.consumers.size());
  const auto micros = [](const std::optional<sim::Duration>& span) {
    return span ? span->micros : -1;
  };
  for (const scenario::Phase& phase : scenario.workload.phases)
    all += fmt::format("{} {};", phase.messages, phase.every.micros);
  for (const auto& [id, own] : scenario.workload.overrides) {
    all += fmt::format("{} {} {} {} {} {} {} {} {} {} {};", id.value,
                       own.at.value_or(sim::never).since_start.micros, own.key.value_or(""),
                       own.amount.value_or(scenario.workload.amount), micros(own.work),
                       micros(own.ttl), own.body.value_or(""),
                       own.producer.value_or(scenario::ProducerId{}).value, micros(own.transaction),
                       own.routing_key.value_or(""), own.persistent.value_or(false));
  }
  if (scenario.batch.orders) {
    for (const scenario::Order& order : scenario.batch.orders->rows) {
      all += fmt::format("{} {} {} {} {};", order.id, order.date.value, order.product,
                         order.revenue(), order.arrives.since_start.micros);
    }
  }
  for (const scenario::PlannedRun& run : scenario.batch.runs) {
    all += fmt::format("run {}", run.at.since_start.micros);
    for (const scenario::Date date : run.dates) all += fmt::format(" {}", date.value);
  }
  for (const scenario::PlannedRead& read : scenario.lake.reads)
    all += fmt::format("read {} {};", read.at.since_start.micros, read.version.value_or(0));
  return all;
}

std::string files_of(const scenario::Scenario& scenario) {
  std::string all;
  for (const scenario::Attachment& attachment : scenario.attachments) all += *attachment.text;
  for (const scenario::ConsumerSettings& consumer : scenario.consumers) {
    if (consumer.script) all += consumer.script->text;
  }
  return all;
}

std::multiset<std::string> actions_in(const scenario::Scenario& scenario) {
  std::multiset<std::string> actions;
  for (const scenario::Action& action : scenario.actions)
    actions.insert(fmt::format("{} {}", action.at.since_start.micros, action.what.index()));
  return actions;
}

void check_faults(const Task& task, const scenario::Scenario& now, const analysis::Report& report,
                  Sentences& reasons) {
  const std::vector<sim::Fault>& given = task.start.scenario.faults;
  for (std::size_t index = 0; index < given.size(); ++index) {
    const auto kept =
        std::ranges::find(now.faults, scenario::to_toml(given[index]),
                          [](const sim::Fault& fault) { return scenario::to_toml(fault); });
    const auto fault = text::arg("fault", scenario::describe(given[index]));
    const auto position = static_cast<std::size_t>(kept - now.faults.begin()) + 1;
    if (kept == now.faults.end()) {
      reasons.push_back(text::say("lessons.task.fault_removed", fault));
    } else if (std::ranges::count(task.must_strike, index) > 0 &&
               std::ranges::count(report.unfired_faults, position) > 0) {
      reasons.push_back(text::say("lessons.task.fault_dodged", fault));
    }
  }
  if (!task.takes_faults && now.faults.size() > given.size())
    reasons.push_back(text::say("lessons.task.fault_added"));
}

Sentences what_is_off_limits(const Task& task, const scenario::Lane& lane,
                             const std::set<std::string>& changed, const analysis::Report& report) {
  const scenario::Scenario& given = task.start.scenario;
  const scenario::Scenario& now = lane.scenario;
  Sentences reasons;
  for (const std::string& key : changed) {
    if (std::ranges::any_of(task.settings, [&](const auto& one) { return covers(one, key); }))
      continue;
    const scenario::SettingValue* was = task.start.setting(key);
    reasons.push_back(text::say(was == nullptr ? "lessons.task.locked_new" : "lessons.task.locked",
                                text::arg("key", key),
                                text::arg("value", was == nullptr ? "" : was->value)));
  }
  if (!reasons.empty()) return reasons;  // the rest would only follow from those

  if (!std::ranges::includes(now.promises, given.promises))
    reasons.push_back(text::say("lessons.task.promise"));
  const auto actions_given = actions_in(given);
  const auto actions_now = actions_in(now);
  const bool keeps_actions = task.takes_actions ? std::ranges::includes(actions_now, actions_given)
                                                : actions_now == actions_given;
  const bool may_write_code = std::ranges::any_of(task.settings, [](const std::string& key) {
    return key.ends_with(".handler") || key == "job.sql";
  });
  const bool keeps_files = may_write_code || files_of(now) == files_of(given);
  if (input_of(now) != input_of(given) || !keeps_actions || !keeps_files)
    reasons.push_back(text::say("lessons.task.workload"));
  check_faults(task, now, report, reasons);
  return reasons;
}

}  // namespace

Verdict judge(const Task& task, const scenario::Lane& lane, const analysis::Report& report) {
  const std::set<std::string> changed = settings_changed(task.start, lane);
  Sentences reasons = what_is_off_limits(task, lane, changed, report);
  if (!reasons.empty()) return {Standing::off_limits, reasons};

  for (std::string& clause : shortfalls({}, task.goal, lane.scenario, report))
    reasons.push_back(as_sentence(std::move(clause)));
  if (reasons.empty()) {
    Text done = task.done;
    try {
      done.fill(lane, report);
    } catch (const scenario::BadInput&) {
      return {Standing::met};  // another way to the goal may lack a figure that the author's has
    }
    return {Standing::met, {}, done.spans()};
  }
  const scenario::Scenario& given = task.start.scenario;
  const scenario::Scenario& now = lane.scenario;
  if (changed.empty() && now.faults.size() == given.faults.size() &&
      now.actions.size() == given.actions.size() && files_of(now) == files_of(given)) {
    return {Standing::untouched};
  }
  return {Standing::unmet, reasons};
}

Verdict judge(const Task& task, const scenario::SourceText& source) {
  const Outcomes outcomes(source);
  if (task.lane.position >= outcomes.file().lanes.size())
    return {Standing::off_limits, {text::say("lessons.task.lane_removed")}};
  return judge(task, outcomes.settings(task.lane), outcomes.run(task.lane).report);
}

}  // namespace acklab::course
