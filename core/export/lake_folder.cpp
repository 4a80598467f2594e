#include "core/export/lake_folder.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/export/atomic_file.hpp"
#include "core/scenario/limits.hpp"

namespace acklab::exports {
namespace {

namespace fs = std::filesystem;

// pyarrow and Spark pass over a name that begins with an underscore.
constexpr std::string_view log_folder = "_log";
// The new files wait here until all are written. A kill may leave it behind.
constexpr std::string_view draft_folder = ".acklab-draft";
constexpr std::string_view log_opening = R"({"acklab_log":1,)";
constexpr std::uintmax_t largest_own_file = 64U << 20U;

// By what is in it, which anyone can make again.
bool is_own_file(const fs::directory_entry& entry, bool is_in_log) {
  if (entry.is_symlink() || !entry.is_regular_file() || entry.file_size() > largest_own_file)
    return false;
  const std::string name = entry.path().filename().string();
  const bool is_named_so = is_in_log
                               ? name.ends_with(".json")
                               : name.ends_with(".parquet") &&
                                     (name.starts_with("batch-") || name.starts_with("compacted-"));
  if (!is_named_so) return false;
  std::ostringstream bytes;
  bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
  if (is_in_log) return bytes.view().starts_with(log_opening);
  try {
    static const std::vector<lake::Sale> sales = lake::course_sales(scenario::limits::lake_rows);
    const auto file = lake::read_parquet(bytes.str());
    return std::ranges::all_of(file->rows, [](const lake::Sale& sale) {
      return sale.id >= 1 && sale.id <= std::ssize(sales) &&
             sale == sales[static_cast<std::size_t>(sale.id - 1)];
    });
  } catch (const std::runtime_error&) {
    return false;
  }
}

// What is in a folder comes before that folder.
void list_own(const fs::path& folder, bool is_log, std::vector<fs::path>& found) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!is_log && entry.path().filename() == draft_folder) continue;
    if (!is_log && entry.path().filename() == log_folder && !entry.is_symlink() &&
        entry.is_directory()) {
      list_own(entry.path(), true, found);
    } else if (!is_own_file(entry, is_log)) {
      scenario::refuse({folder.string()}, "lake.folder.foreign",
                       text::arg("name", entry.path().filename().string()));
    }
    found.push_back(entry.path());
  }
}

std::vector<fs::path> earlier_files(const std::string& path) {
  if (path.empty()) scenario::refuse({"--dir"}, "lake.folder.no_name");
  std::vector<fs::path> found;
  try {
    if (fs::exists(path)) list_own(path, false, found);
  } catch (const fs::filesystem_error& error) {
    throw CannotSave(path, error.code().message());
  }
  return found;
}

std::string log_entry(const lake::Pool& pool, std::size_t version, const lake::Commit& commit) {
  const auto names = [&](const std::vector<lake::FileId>& files) {
    std::vector<std::string> all;
    std::ranges::transform(files, std::back_inserter(all),
                           [&](lake::FileId file) { return pool[file].name; });
    return all;
  };
  nlohmann::ordered_json entry{{"acklab_log", 1},
                               {"version", version},
                               {"add", names(commit.adds)},
                               {"remove", names(commit.removes)}};
  if (commit.mark)
    entry["writer"] = {{"id", commit.mark->writer_id}, {"batch", commit.mark->number}};
  return entry.dump() + '\n';
}

void write_lake(const fs::path& folder, const analysis::LakeRun& run) {
  fs::create_directories(run.versions.empty() ? folder : folder / log_folder);
  for (std::size_t index = 0; index < run.files.size(); ++index) {
    const lake::File& file = run.pool.files[index];
    if (!run.files[index].deleted)
      save_file((folder / fs::path(file.name).filename()).string(), file.parquet->bytes);
  }
  for (std::size_t version = 0; version < run.versions.size(); ++version) {
    save_file((folder / log_folder / fmt::format("{:020}.json", version)).string(),
              log_entry(run.pool, version, run.pool[run.versions[version].commit]));
  }
}

}  // namespace

void check_lake_folder(const std::string& path) {
  earlier_files(path);
}

void save_lake_folder(const std::string& path, const analysis::LakeRun& run) {
  const std::vector<fs::path> earlier = earlier_files(path);
  const fs::path folder(path);
  const fs::path draft = folder / draft_folder;
  const auto give_up = [&](std::string_view cause) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    return CannotSave(path, cause);
  };
  try {
    fs::remove_all(draft);
    write_lake(draft, run);
    for (const fs::path& old : earlier) fs::remove(old);
    const std::vector<fs::path> written(fs::directory_iterator(draft), fs::directory_iterator{});
    for (const fs::path& file : written) fs::rename(file, folder / file.filename());
    fs::remove(draft);
  } catch (const fs::filesystem_error& error) {
    throw give_up(error.code().message());
  } catch (const CannotSave& error) {
    throw give_up(error.cause());
  }
}

}  // namespace acklab::exports
