#include <ostream>

#include <fmt/format.h>

#include "app/cli/input.hpp"
#include "app/cli/json_line.hpp"
#include "app/cli/reported_run.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/lake/file_words.hpp"
#include "core/analysis/words.hpp"
#include "core/export/lake_folder.hpp"

// The files that a lake ends with: what their footers say, what a query skips, and what a read
// costs.
namespace acklab::cli {
namespace {

using analysis::bytes_words;
using analysis::number_words;
using text::arg;
using text::say;

constexpr std::size_t most_groups_printed = 24;

struct Anatomy {
  explicit Anatomy(const analysis::Run& run)
      : folded(*run.lake),
        end(sim::RecordId::at(run.trace.size() - 1)),
        query(folded.settings.query),
        files(folded.files_at(end, folded.settings.reads_through)),
        layouts(lake::study_layouts(folded.settings.all_rows(), query)),
        projections(lake::project(folded.settings.rows_per_file)) {
    std::erase_if(
        files, [this](lake::FileId file) { return !folded.files[file.value].is_in_folder(end); });
  }

  const analysis::LakeRun& folded;
  analysis::Cursor end;
  const scenario::Predicate& query;
  std::vector<lake::FileId> files;
  std::vector<lake::Layouts> layouts;
  std::vector<lake::Projection> projections;
};

TextTable table_of(std::initializer_list<std::string_view> columns) {
  std::vector<std::string> heading{""};
  for (const std::string_view column : columns)
    heading.push_back(say(fmt::format("lake.column.{}", column)));
  TextTable table;
  table.add(heading);
  table.add_rule();
  return table;
}

std::string groups_text(const Anatomy& anatomy) {
  TextTable table = table_of({"file", "bytes", "footer", "group", "rows", "min", "max", "query"});
  std::size_t count = 0;
  for (const lake::FileId id : anatomy.files) {
    const lake::File& file = anatomy.folded.pool[id];
    for (std::size_t index = 0; const lake::RowGroup& group : file.parquet->groups) {
      const auto once = [is_first = index == 0](const std::string& cell) {
        return is_first ? cell : "";
      };
      if (++count > most_groups_printed) continue;
      const lake::ColumnChunk& chunk = group[anatomy.query.column];
      table.add(
          {"", once(file.name), once(number_words(file.parquet->size())),
           once(number_words(file.parquet->footer_bytes)), std::to_string(index++),
           number_words(group.rows), analysis::value_words(chunk.min),
           analysis::value_words(chunk.max),
           say(lake::can_skip(group, anatomy.query) ? "lake.query.skipped" : "lake.query.read")});
    }
  }
  return say("lake.anatomy.heading",
             arg("column",
                 scenario::sale_columns.at(static_cast<std::size_t>(anatomy.query.column)))) +
         '\n' + table.text() +
         (count > most_groups_printed
              ? "  " + say("report.expect.more", arg("count", count - most_groups_printed)) + '\n'
              : "") +
         '\n' +
         printable(analysis::scan_words(
             lake::scan(anatomy.folded.parquet_at(anatomy.end), anatomy.query), anatomy.query)) +
         '\n';
}

std::string layouts_text(const Anatomy& anatomy) {
  TextTable table =
      table_of({"rows_per_group", "footer", "unsorted", "bytes_read", "sorted", "bytes_read"});
  for (const auto& [size, unsorted, sorted] : anatomy.layouts) {
    table.add({"", number_words(size), bytes_words(sorted.footer_bytes),
               analysis::skipped_words(unsorted), bytes_words(unsorted.bytes_read),
               analysis::skipped_words(sorted), bytes_words(sorted.bytes_read)});
  }
  return analysis::study_words(anatomy.folded.settings) + '\n' + table.text();
}

std::string costs_text(const Anatomy& anatomy) {
  const auto costs = [](const std::vector<analysis::CostRow>& rows) {
    TextTable table = table_of({"what", "files", "bytes", "list_calls", "footer_reads", "tasks"});
    for (const analysis::CostRow& row : rows) {
      std::vector<std::string> cells = analysis::cost_cells(row);
      cells.insert(cells.begin(), "");
      table.add(cells);
    }
    return table.text();
  };
  return say("lake.cost.heading") + '\n' +
         costs(analysis::counted_costs(anatomy.folded, anatomy.end)) + '\n' +
         say("lake.cost.projection") + '\n' +
         costs(analysis::projected_costs(anatomy.projections)) + say("lake.cost.method") + '\n';
}

Json value_json(const scenario::SaleValue& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Json file_json(const lake::File& file, const scenario::Predicate& query) {
  Json object{{"name", file.name},
              {"bytes", file.parquet->size()},
              {"footer_bytes", file.parquet->footer_bytes},
              {"rows", file.parquet->rows.size()}};
  for (const lake::RowGroup& group : file.parquet->groups) {
    Json& entry = object["row_groups"].emplace_back(Json{
        {"rows", group.rows}, {"bytes", group.bytes}, {"skipped", lake::can_skip(group, query)}});
    for (std::size_t column = 0; const lake::ColumnChunk& chunk : group.columns) {
      entry["columns"][scenario::sale_columns.at(column++)] = {
          {"bytes", chunk.bytes}, {"min", value_json(chunk.min)}, {"max", value_json(chunk.max)}};
    }
  }
  return object;
}

Json scan_json(const lake::Scan& scan) {
  return {{"row_groups", scan.skipped.size()}, {"groups_skipped", scan.groups_skipped()},
          {"rows_matched", scan.rows_matched}, {"bytes", scan.bytes},
          {"footer_bytes", scan.footer_bytes}, {"bytes_read", scan.bytes_read}};
}

Json cost_json(const lake::ReadCost& cost) {
  return {{"files", cost.files},
          {"bytes", cost.bytes},
          {"list_calls", cost.list_calls},
          {"footer_reads", cost.footer_reads},
          {"tasks", cost.tasks}};
}

std::string anatomy_json(const Anatomy& anatomy) {
  Json object{
      {"files", Json::array()},
      {"query", scan_json(lake::scan(anatomy.folded.parquet_at(anatomy.end), anatomy.query))},
      {"cost", cost_json(anatomy.folded.cost_at(anatomy.end))},
      {"layouts", Json::array()}};
  object["query"]["where"] = anatomy.query.text;
  for (const lake::FileId file : anatomy.files)
    object["files"].push_back(file_json(anatomy.folded.pool[file], anatomy.query));
  for (const auto& [size, unsorted, sorted] : anatomy.layouts) {
    object["layouts"].push_back({{"rows_per_group", size},
                                 {"unsorted", scan_json(unsorted)},
                                 {"sorted", scan_json(sorted)}});
  }
  for (const auto& [days, small, at_128_mb, at_1_gb] : anatomy.projections) {
    object["projection"].push_back({{"days", days},
                                    {"small_files", cost_json(small)},
                                    {"at_128_mb", cost_json(at_128_mb)},
                                    {"at_1_gb", cost_json(at_1_gb)}});
  }
  return line_of(object);
}

}  // namespace

Exit files_command(const Options& options, const Console& console) {
  Input input = open_input(options, console);
  if (input.lane.scenario.lab != scenario::Lab::lake)
    scenario::refuse({options.file}, "lake.error.not_a_lake");
  check_dir(options.dir, input.lane.scenario);
  const analysis::Run run = input.take_run("files");
  warn_of_unfired_faults(input.file, {{&input.lane, run.report}}, console);
  if (options.dir) exports::save_lake_folder(*options.dir, *run.lake);
  const Anatomy anatomy(run);
  console.out << (options.json ? anatomy_json(anatomy)
                               : groups_text(anatomy) + '\n' + layouts_text(anatomy) + '\n' +
                                     costs_text(anatomy));
  return Exit::done;
}

}  // namespace acklab::cli
