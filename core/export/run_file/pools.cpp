#include "core/export/run_file/pools.hpp"

#include <algorithm>

#include "core/analysis/batch/batch_run.hpp"
#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/lake/lake_run.hpp"
#include "core/analysis/record_names.hpp"
#include "core/export/run_file/inserter.hpp"
#include "core/export/run_file/report_rows.hpp"
#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

template <typename Optional>
store::Value or_nothing(const Optional& number) {
  return number ? store::Value(std::int64_t{*number}) : store::Value();
}

void write_batch_pool(store::Connection& database, const batch::Pool& pool) {
  Inserter runs(database, "runs");
  for (std::size_t id = 0; const batch::RunInfo& run : pool.runs) {
    std::vector<std::string> dates;
    std::ranges::transform(run.dates, std::back_inserter(dates), scenario::spell_date);
    runs(id++, batch::run_kind_names.at(static_cast<std::size_t>(run.kind)), scenario::join(dates));
  }
  Inserter tries(database, "tries");
  for (std::size_t id = 0; const batch::TryInfo& info : pool.tries)
    tries(id++, info.run, info.number);
  Inserter errors(database, "errors");
  for (std::size_t id = 0; const std::string& error : pool.errors) errors(id++, error);
  Inserter shapes(database, "shapes");
  Inserter columns(database, "shape_columns");
  for (std::size_t id = 0; id < pool.shapes.size(); ++id) {
    shapes(id, pool.shapes[id].name);
    for (const std::string& column : pool.shapes[id].columns) columns(id, column);
  }

  Inserter images(database, "row_images");
  Inserter cells(database, "cells");
  std::size_t image = 0;
  const auto add = [&](const batch::RowImage& row, const store::Value& once,
                       const store::Value& twice) {
    for (const store::Cell& cell : row.cells) cells(image, store::value_in(cell));
    images(image++, row.shape, once, twice);
  };
  for (const batch::RowImage& row : pool.rows) add(row, {}, {});
  const batch::Rerun& rerun = pool.rerun;
  for (const auto& [row, once, twice] : rerun.differences) add(row, once, twice);
  Inserter(database, "rerun")(rerun.days_later, rerun.reads_clock, rerun.draws_luck, rerun.error);
}

std::uint32_t read_count(RowReader& row) {
  return static_cast<std::uint32_t>(row.integer(0, scenario::int32_max));
}

// None for NULL.
std::optional<std::uint32_t> read_optional(RowReader& row) {
  const auto number = row.id_or_none<sim::RecordId>(scenario::int32_max);
  return number ? std::optional(number.value) : std::nullopt;
}

void read_images(SourceFile& file, batch::Pool& pool) {
  std::vector<std::vector<store::Cell>> cells(file.count_rows("row_images"));
  for (RowReader row(file, "cells", "row_id, value"); row.next();) {
    std::vector<store::Cell>& own = cells[row.id<batch::RowId>(cells.size()).value];
    own.push_back(row.cell());
  }
  RowReader row(file, "row_images", "id, shape_id, once, twice");
  for (std::size_t id = 0; row.next_numbered(); ++id) {
    batch::RowImage image{row.id<batch::ShapeId>(pool.shapes.size()), std::move(cells[id])};
    row.require(image.cells.size() == pool[image.shape].columns.size());
    if (const std::optional<std::uint32_t> once = read_optional(row)) {
      pool.rerun.differences.push_back({std::move(image), *once, read_count(row)});
    } else {
      pool.rows.push_back(std::move(image));
    }
  }
}

batch::Pool read_batch_pool(SourceFile& file) {
  batch::Pool pool;
  for (RowReader row(file, "runs", "id, kind, dates"); row.next_numbered();) {
    batch::RunInfo& run = pool.runs.emplace_back(row.choice<batch::RunKind>(batch::run_kind_names));
    for (const std::string& text : scenario::split(row.text(), ',')) {
      const std::optional<scenario::Date> date = scenario::parse_date(text);
      row.require(date.has_value());
      run.dates.push_back(*date);
    }
  }
  for (RowReader row(file, "tries", "id, run_id, number"); row.next_numbered();) {
    pool.tries.push_back({row.id<batch::RunId>(pool.runs.size()), read_count(row)});
  }
  for (RowReader row(file, "errors", "id, message"); row.next_numbered();)
    pool.errors.push_back(row.text());
  for (RowReader row(file, "shapes", "id, table_name"); row.next_numbered();)
    pool.shapes.push_back({row.text()});
  for (RowReader row(file, "shape_columns", "shape_id, name"); row.next();) {
    batch::TableShape& shape = pool.shapes[row.id<batch::ShapeId>(pool.shapes.size()).value];
    shape.columns.push_back(row.text());
  }
  for (RowReader row(file, "rerun", "days_later, reads_clock, draws_luck, error"); row.next();) {
    pool.rerun = {{}, read_count(row), row.flag(), row.flag(), row.text()};
  }
  read_images(file, pool);
  return pool;
}

std::string json_of_files(const std::vector<lake::FileId>& files) {
  std::vector<std::int64_t> numbers;
  std::ranges::transform(files, std::back_inserter(numbers), &lake::FileId::value);
  return json_of(numbers);
}

void write_lake_pool(store::Connection& database, const lake::Pool& pool) {
  Inserter tasks(database, "tasks");
  for (std::size_t id = 0; const lake::Task& task : pool.tasks) {
    tasks(id++, lake::task_kind_names.at(static_cast<std::size_t>(task.kind)), task.number,
          task.attempt, or_nothing(task.version), json_of_files(task.inputs));
  }
  store::Statement files = database.prepare("INSERT INTO files VALUES (?, ?, ?, CAST(? AS BLOB))");
  for (std::int64_t id = 0; const lake::File& file : pool.files)
    files.run({id++, file.name, std::int64_t{file.author.value}, file.parquet->bytes});
  Inserter commits(database, "commits");
  for (std::size_t id = 0; const lake::Commit& commit : pool.commits) {
    const auto of_mark = [&](std::uint32_t lake::BatchMark::* part) {
      return commit.mark ? store::Value(std::int64_t{*commit.mark.*part}) : store::Value();
    };
    commits(id++, commit.author, json_of_files(commit.adds), json_of_files(commit.removes),
            of_mark(&lake::BatchMark::writer_id), of_mark(&lake::BatchMark::number));
  }
}

lake::Pool read_lake_pool(SourceFile& file) {
  const std::size_t file_count = file.count_rows("files");
  const auto read_files = [file_count](RowReader& row) {
    const auto numbers = numbers_in(row.cell());
    row.require(numbers.has_value());
    std::vector<lake::FileId> files;
    for (const std::int64_t number : *numbers) {
      row.require(number >= 0 && std::cmp_less(number, file_count));
      files.push_back({static_cast<std::uint32_t>(number)});
    }
    return files;
  };
  lake::Pool pool;
  for (RowReader row(file, "tasks", "id, kind, number, attempt, version, input_ids");
       row.next_numbered();) {
    pool.tasks.push_back({row.choice<lake::TaskKind>(lake::task_kind_names), read_count(row),
                          read_count(row), read_optional(row), read_files(row)});
  }
  for (RowReader row(file, "files", "id, name, task_id, parquet"); row.next_numbered();) {
    pool.files.push_back(
        {row.name(), row.id<lake::TaskId>(pool.tasks.size()), lake::read_parquet(row.text())});
  }
  for (RowReader row(file, "commits", "id, task_id, added_ids, removed_ids, writer_id, batch");
       row.next_numbered();) {
    pool.commits.push_back(
        {row.id<lake::TaskId>(pool.tasks.size()), read_files(row), read_files(row)});
    if (const std::optional<std::uint32_t> writer = read_optional(row))
      pool.commits.back().mark = {*writer, read_count(row)};
  }
  return pool;
}

}  // namespace

void write_pool(store::Connection& database, const analysis::Run& run) {
  if (run.batch) write_batch_pool(database, run.batch->pool);
  if (run.lake) write_lake_pool(database, run.lake->pool);
}

void read_pool_and_judge(SourceFile& file, const scenario::Scenario& scenario, analysis::Run& run) {
  try {
    if (scenario.lab == scenario::Lab::batch) {
      judge_batch(scenario, read_batch_pool(file), run);
    } else {
      judge_lake(scenario, read_lake_pool(file), run);
    }
    // Putting each record in words follows everything that it points to.
    for (sim::RecordId id{0}; id.value < run.trace.size(); ++id.value) {
      if (analysis::is_of_data_lab(run.trace[id.value]))
        analysis::data_lab(scenario.lab)->words(run, id, analysis::Voice::event);
    }
  } catch (const scenario::BadInput&) {
    throw;
  } catch (const std::exception&) {
    refuse_damaged(file.path(), text::say("run_file.cause.misfit", text::arg("table", "records")));
  }
}

}  // namespace acklab::exports
