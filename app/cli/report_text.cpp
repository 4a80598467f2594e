#include "app/cli/report_text.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/format.h>

#include "app/cli/data_report_text.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/fields/field_value.hpp"
#include "core/analysis/outcome_words.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/numbers.hpp"

namespace acklab::cli {
namespace {

using analysis::FieldValue;
using analysis::GroupReport;
using analysis::number_words;
using analysis::Numbers;
using analysis::NumbersByName;
using analysis::Words;
using scenario::Field;
using scenario::GroupId;
using text::arg;
using text::say;

constexpr std::size_t most_listed = 20;  // faults, actions or balances
constexpr std::size_t shortest_run_folded = 7;

// "1 2 2 3..40 … (212 in all)"
std::string ids_text(const Numbers& ids, std::size_t width) {
  std::string words;
  for (std::size_t first = 0; first < ids.size();) {
    if (words.size() > width) {
      return say("report.some_ids", arg("ids", words), arg("count", number_words(std::ssize(ids))));
    }
    std::size_t end = first + 1;
    while (end < ids.size() && ids[end] == ids[end - 1] + 1) ++end;
    words += (first == 0 ? "" : " ") + std::to_string(ids[first]);
    const bool folds = end - first >= shortest_run_folded;
    if (folds) words += ".." + std::to_string(ids[end - 1]);
    first = folds ? end : first + 1;
  }
  return words.empty() ? say("report.none") : words;
}

// A row for each figure, and a column for each lane.
class Figures {
 public:
  explicit Figures(const std::vector<LaneResult>& results)
      : results_(&results), ids_width_(results.size() == 1 ? 50 : 16) {}

  std::string text() {
    add_overview();
    const std::vector<GroupReport>& groups = results_->front().report.groups;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      group_ = GroupId::at(index);
      group_name_ = groups.size() > 1 ? groups[index].name : "";
      add_layers();
      add_costs();
    }
    add_totals();
    return table_.text();
  }

 private:
  using Cell = std::function<std::string(const LaneResult&)>;

  void add_heading(std::string_view key) {
    table_.add_gap();
    table_.add({group_name_.empty()
                    ? say(key)
                    : say("report.of_group", arg("heading", say(key)), arg("group", group_name_))});
  }

  void add_row(const std::string& label, const Cell& cell) {
    Words cells{"  " + label};
    for (const LaneResult& result : *results_) cells.push_back(cell(result));
    table_.add(cells);
  }

  std::string cell_text(Field field, const analysis::Report& report) const {
    const FieldValue value = value_of(field, report, group_);
    if (const auto* number = std::get_if<std::int64_t>(&value)) return number_words(*number);
    if (const auto* ids = std::get_if<Numbers>(&value)) return ids_text(*ids, ids_width_);
    if (const auto* word = std::get_if<std::string>(&value)) return *word;
    return say("report.unlisted");
  }

  void add(std::initializer_list<Field> fields) {
    for (const Field field : fields) {
      add_row(say("report.field." + std::string(info_of(field).name)),
              [&](const LaneResult& result) { return cell_text(field, result.report); });
    }
  }

  // For figures that most scenarios have no use for.
  void add_if_any(std::initializer_list<Field> fields) {
    for (const Field field : fields) {
      const auto has_some = [&](const LaneResult& result) {
        const FieldValue value = value_of(field, result.report, group_);
        if (const auto* ids = std::get_if<Numbers>(&value)) return !ids->empty();
        const auto* number = std::get_if<std::int64_t>(&value);
        return number != nullptr && *number != 0;
      };
      if (std::ranges::any_of(*results_, has_some)) add({field});
    }
  }

  NumbersByName by_name(Field field, const LaneResult& result) const {
    const FieldValue value = value_of(field, result.report, group_);
    const auto* list = std::get_if<NumbersByName>(&value);
    return list == nullptr ? NumbersByName{} : *list;
  }

  // A row for each name that some lane has. There may be too many balances to read.
  void add_by_name(Field field, std::string_view label) {
    std::set<std::string> names;
    for (const LaneResult& result : *results_) {
      for (const auto& entry : by_name(field, result)) names.insert(entry.first);
    }
    if (field == Field::balances && names.size() > most_listed) return;
    for (const std::string& name : names) {
      add_row(say(label, arg("name", name)), [&](const LaneResult& result) {
        for (const auto& [other, number] : by_name(field, result)) {
          if (other == name) return number_words(number);
        }
        return field == Field::errors ? number_words(0) : say("report.none");
      });
    }
  }

  void add_latency(std::string_view key, std::optional<sim::Duration> GroupReport::* latency) {
    add_row(say(key), [&](const LaneResult& result) {
      const auto span = result.report.groups[group_.value].*latency;
      return span ? scenario::format_duration(*span) : say("report.none");
    });
  }

  void add_overview() {
    if (!results_->front().lane->name.empty()) {
      add_row("", [](const LaneResult& result) { return result.lane->name; });
      table_.add_rule();
    }
    table_.add({say("report.heading.run")});
    add_row(say("report.row.broker"), [](const LaneResult& result) {
      return std::string(analysis::broker_name(result.lane->scenario.broker));
    });
    add_row(say("report.row.semantics"),
            [](const LaneResult& result) { return std::string(name_of(result.lane->semantics)); });
    add_row(say("report.row.ended"), [](const LaneResult& result) {
      return say("report.ended", arg("status", name_of(result.report.status)),
                 arg("time", scenario::format_duration(result.report.end.since_start)));
    });
  }

  void add_layers() {
    add_heading("report.heading.stored");
    add({Field::sent, Field::stored_twice});
    add_if_any({Field::dead_lettered, Field::redriven, Field::alarms});
    add_heading("report.heading.handled");
    add({Field::handled, Field::redeliveries});
    add_heading("report.heading.effects");
    add({Field::effects, Field::duplicates, Field::order_breaks, Field::lost});
    add_if_any(
        {Field::lost_after_ack, Field::pending, Field::gaps, Field::refused, Field::phantoms});
    add({Field::total, Field::expected_total, Field::overcharged, Field::undercharged});
    add_by_name(Field::balances, "report.row.balance");
  }

  void add_costs() {
    add_heading("report.heading.cost");
    add_latency("report.field.latency_p50_ms", &GroupReport::latency_p50);
    add_latency("report.field.latency_p99_ms", &GroupReport::latency_p99);
    add_row(say("report.field.throughput_per_second"), [&](const LaneResult& result) {
      const double rate = result.report.groups[group_.value].throughput_per_second;
      return say("report.per_second",
                 arg("rate", rate < 100 ? text::with_decimal_mark(fmt::format("{:.3g}", rate))
                                        : number_words(static_cast<std::int64_t>(rate))));
    });
    add({Field::peak_lag});
    add_if_any({Field::dedup_rows});
  }

  void add_totals() {
    if (!group_name_.empty()) {
      group_name_.clear();
      add_heading("report.heading.total_cost");
    }
    add({Field::requests});
    add_if_any({Field::rebalances});
    const auto met_none = [](const LaneResult& result) { return result.report.errors.empty(); };
    if (std::ranges::all_of(*results_, met_none)) return;
    add_heading("report.heading.errors");
    add_by_name(Field::errors, "report.row.error");
  }

  const std::vector<LaneResult>* results_;
  std::size_t ids_width_;
  TextTable table_;
  GroupId group_;
  std::string group_name_;  // empty if there is only one
};

// The money on one line, and the judgement beneath it.
std::string verdicts_text(const std::vector<LaneResult>& results) {
  TextTable table;
  for (const LaneResult& result : results) {
    const std::vector<GroupReport>& groups = result.report.groups;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const Words sentences =
          analysis::outcome_sentences(result.lane->scenario, result.report, GroupId::at(index));
      Words cells;
      if (results.size() > 1) cells.push_back(index == 0 ? result.lane->name : "");
      if (groups.size() > 1) cells.push_back(groups[index].name);
      cells.push_back(sentences.front());
      table.add(cells);
      if (sentences.size() == 1) continue;
      cells = Words(cells.size());
      cells.back() = scenario::join({sentences.begin() + 1, sentences.end()}, " ");
      table.add(cells);
    }
  }
  return table.text();
}

// Under its heading and before a blank line, or nothing if there are no items.
template <typename Item>
std::string numbered(std::string_view heading, const std::vector<Item>& items) {
  if (items.empty()) return {};
  std::string lines = say(heading) + "\n";
  const std::size_t listed = std::min(items.size(), most_listed);
  for (std::size_t index = 0; index < listed; ++index) {
    lines += fmt::format("{:3}  {}\n", index + 1, printable(scenario::describe(items[index])));
  }
  if (listed < items.size()) {
    lines += "     " + say("report.expect.more", arg("count", items.size() - listed)) + "\n";
  }
  return lines + "\n";
}

}  // namespace

std::string faults_text(const scenario::Scenario& scenario) {
  return numbered("report.heading.faults", scenario.faults);
}

std::string plan_text(const Input& input) {
  std::vector<scenario::PlannedAction> actions;
  for (scenario::WrittenAction& written : actions_of(input.inputs.source, input.lane.name)) {
    actions.push_back(std::move(written.action));
  }
  return faults_text(input.lane.scenario) + numbered("report.heading.actions", actions);
}

std::string report_text(const Input& input, const std::vector<LaneResult>& results,
                        const std::string& details) {
  const bool is_messaging = input.lane.scenario.lab == scenario::Lab::messaging;
  const std::string& title = input.lane.scenario.title;
  return (title.empty() ? "" : printable(title) + "\n\n") + plan_text(input) +
         (is_messaging ? Figures(results).text() : data_figures_text(results)) + "\n" + details +
         verdicts_text(results);
}

}  // namespace acklab::cli
