#include <filesystem>

#include <fmt/format.h>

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

void write_file(const std::string& path, const RunView& view) {
  store::Connection database(path, store::Access::write);
  // The file is a temporary one, which is synced and renamed whole, so it needs no journal.
  database.execute(fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                               "PRAGMA application_id = {}; PRAGMA user_version = {}",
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
}

void check_is_unaltered(const std::string& path) {
  try {
    if (const auto table = SourceFile(path).find_altered_table()) {
      refuse_damaged(path, say("run_file.cause.altered", arg("table", *table)));
    }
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
    save_file_with(path, [&](const std::string& temporary) {
      write_file(temporary, {inputs, lane, run, database});
    });
  } catch (const store::SqlError& error) {
    throw CannotSave(path, error.what());
  }
}

}  // namespace acklab::exports
