#include "app/cli/data_report_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/cli/text_table.hpp"
#include "core/analysis/batch/batch_lab.hpp"
#include "core/analysis/fields/field_value.hpp"
#include "core/analysis/report_names.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

using analysis::FieldValue;
using analysis::Numbers;
using analysis::Words;
using scenario::Field;
using text::arg;
using text::say;

constexpr std::size_t most_rows_printed = 20;

std::string figure_text(Field field, const analysis::Report& report) {
  const FieldValue value = value_of(field, report);
  if (field == Field::hole_ms)
    return scenario::format_duration(sim::milliseconds(report.number(field)));
  if (const auto* number = std::get_if<std::int64_t>(&value))
    return analysis::number_words(*number);
  if (const auto* flag = std::get_if<bool>(&value))
    return say(*flag ? "labs.report.yes" : "labs.report.no");
  Words words;
  if (const auto* numbers = std::get_if<Numbers>(&value))
    std::ranges::transform(*numbers, std::back_inserter(words), analysis::number_words);
  if (const auto* own = std::get_if<Words>(&value)) words = *own;
  return words.empty() ? say("report.none") : clipped(scenario::join(words, "; "), 60);
}

class DataFigures {
 public:
  explicit DataFigures(const std::vector<LaneResult>& results) : results_(results) {
    if (!results.front().lane->name.empty()) {
      add_row("", [](const LaneResult& result) { return result.lane->name; });
      table_.add_rule();
    }
    table_.add({say("report.heading.run")});
    add_row(say("report.row.ended"), [](const LaneResult& result) {
      return say("report.ended", arg("status", name_of(result.report.status)),
                 arg("time", scenario::format_duration(result.report.end.since_start)));
    });
  }

  // `if_any` are left out where no lane has any.
  void add(std::string_view heading, std::initializer_list<Field> always,
           std::initializer_list<Field> if_any = {}) {
    std::vector<Field> fields(always);
    std::ranges::copy_if(if_any, std::back_inserter(fields), [this](Field field) {
      return std::ranges::any_of(results_, [field](const LaneResult& result) {
        const FieldValue value = value_of(field, result.report);
        if (const auto* number = std::get_if<std::int64_t>(&value)) return *number != 0;
        return figure_text(field, result.report) != say("report.none");
      });
    });
    if (!heading.empty() && !fields.empty()) {
      table_.add_gap();
      table_.add({say(fmt::format("labs.report.{}", heading))});
    }
    for (const Field field : fields) {
      add_row(say(fmt::format("labs.field.{}", info_of(field).name)),
              [field](const LaneResult& result) { return figure_text(field, result.report); });
    }
  }

  std::string text() const { return table_.text(); }

 private:
  template <typename Cell>
  void add_row(const std::string& label, Cell cell) {
    Words cells{"  " + label};
    std::ranges::transform(results_, std::back_inserter(cells), cell);
    table_.add(cells);
  }

  const std::vector<LaneResult>& results_;
  TextTable table_;
};

std::string rows_text(const Words& heading, const std::vector<Words>& rows) {
  TextTable table;
  const auto add = [&](Words cells) {
    cells.insert(cells.begin(), "");
    table.add(cells);
  };
  add(heading);
  table.add_rule();
  std::ranges::for_each(std::span(rows).first(std::min(rows.size(), most_rows_printed)), add);
  if (rows.size() <= most_rows_printed) return table.text();
  return table.text() + "  " +
         say("report.expect.more", arg("count", rows.size() - most_rows_printed)) + '\n';
}

Words words_in(const std::vector<store::Cell>& cells) {
  Words words;
  for (const store::Cell& cell : cells) words.push_back(clipped(store::text_of(cell), 40));
  return words;
}

}  // namespace

std::string data_figures_text(const std::vector<LaneResult>& results) {
  using enum Field;
  DataFigures figures(results);
  if (results.front().report.lab == scenario::Lab::batch) {
    figures.add("", {runs, tries, failed_runs}, {sql_errors});
    figures.add("result", {rows, orders, revenue, expected_revenue, overcounted, undercounted},
                {missing_dates, hole_ms});
    figures.add("job", {idempotent, rows_rewritten});
  } else {
    figures.add("before", {files_before, bytes_before});
    figures.add("after", {files, bytes, rows, expected_rows, total, expected_total, rows_unchanged},
                {duplicates, lost_rows});
    figures.add("log", {}, {commits, conflicts, orphans, old_files});
    figures.add("reads", {}, {rows_read, wrong_reads, failed_reads});
    figures.add("read_cost", {list_calls, footer_reads, tasks, row_groups, groups_skipped});
  }
  return figures.text();
}

std::string batch_tables_text(const analysis::Run& run) {
  if (!run.batch) return {};
  const batch::Pool& pool = run.batch->pool;
  std::string text;
  if (const std::vector<std::size_t> last =
          run.batch->rows.newest(sim::RecordId::at(run.trace.size() - 1), 1);
      !last.empty()) {
    std::vector<Words> rows;
    std::ranges::transform(std::get<analysis::Rows>(run.report.figures.at(Field::table)),
                           std::back_inserter(rows), words_in);
    text = std::string(batch::result_table) + '\n' +
           rows_text(pool[pool[run.batch->rows[last.front()].image].shape].columns, rows) + '\n';
  }
  text += printable(scenario::join(analysis::rerun_sentences(pool.rerun), " ")) + '\n';
  std::map<batch::ShapeId, std::vector<Words>> differing;
  for (const auto& [row, once, twice] : pool.rerun.differences) {
    Words& cells = differing[row.shape].emplace_back(words_in(row.cells));
    cells.insert(cells.end(), {std::to_string(once), std::to_string(twice)});
  }
  for (const auto& [shape, rows] : differing) {
    Words heading = pool[shape].columns;
    heading.insert(heading.end(), {say("batch.rerun.once"), say("batch.rerun.twice")});
    if (pool[shape].name != batch::result_table || differing.size() > 1)
      text += printable(pool[shape].name) + '\n';
    text += rows_text(heading, rows);
  }
  return text + '\n';
}

}  // namespace acklab::cli
