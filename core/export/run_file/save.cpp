#include <filesystem>
#include <memory>

#include <fmt/format.h>
#include <sqlite3.h>

#include "core/export/atomic_file.hpp"
#include "core/export/run_file/pools.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/export/run_file/schema.hpp"
#include "core/export/run_file/source_file.hpp"
#include "core/export/run_file/tables.hpp"

namespace acklab::exports {
namespace {

using text::arg;
using text::say;

store::Connection database_of(const RunView& view) {
  store::Connection database("PRAGMA journal_mode = OFF");
  database.execute(fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}",
                               application_id, run_file_format)
                       .c_str());
  const scenario::Lab lab = view.lane.scenario.lab;
  database.execute(run_schema(lab).c_str());
  for (const TableName& table : filled_tables(lab)) {
    fill_table(database, table.name, view, analysis::Cursor::at(view.run.trace.size() - 1));
  }
  write_pool(database, view.run);
  write_checksums(database, lab);
  database.execute("COMMIT");
  return database;
}

void save_database(const std::string& path, const store::Connection& database) {
  sqlite3_int64 size = 0;
  const std::unique_ptr<void, void (*)(void*)> image(
      sqlite3_serialize(database.handle(), "main", &size, 0), sqlite3_free);
  if (!image) throw store::SqlError(sqlite3_errstr(SQLITE_NOMEM));
  save_file(path, {static_cast<const char*>(image.get()), static_cast<std::size_t>(size)});
}

void check_is_unaltered(const std::string& path) {
  try {
    SourceFile(path).refuse_if_altered();
  } catch (const store::SqlError& error) {
    refuse_damaged(path, error.what());
  }
}

}  // namespace

void check_may_replace(const std::string& path) {
  std::error_code unknown;
  // SQLite would play another program's journal back into the new file.
  const std::string target = std::filesystem::weakly_canonical(path, unknown).string();
  for (const std::string& journal : {target + "-wal", target + "-journal"}) {
    if (std::filesystem::exists(journal, unknown) && !std::filesystem::is_empty(journal, unknown)) {
      throw CannotSave(path, say("run_file.in_use", arg("journal", journal)));
    }
  }
  if (!std::filesystem::is_regular_file(path, unknown)) return;
  try {
    check_is_unaltered(path);
  } catch (const scenario::BadInput& error) {
    throw scenario::BadInput(say("run_file.not_replaced", arg("error", error.what())));
  }
}

void save_run_file(const std::string& path, const RunInputs& inputs, const scenario::Lane& lane,
                   const analysis::Run& run) {
  check_may_replace(path);
  const analysis::Database database = analysis::fold_database(lane.scenario, run);
  try {
    save_database(path, database_of({inputs, lane, run, database}));
  } catch (const store::SqlError& error) {
    throw CannotSave(path, error.what());
  }
}

}  // namespace acklab::exports
