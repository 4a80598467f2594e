#include "core/lake/storage.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/scenario/limits.hpp"

namespace acklab::lake {
namespace {

// A batch that is written again gets a new name, as a file with a random one would.
std::string batch_name(std::uint32_t index, std::uint32_t attempt) {
  return fmt::format("batch-{:03}{}.parquet", index,
                     attempt == 1 ? "" : fmt::format("-try{}", attempt));
}

}  // namespace

Storage::Storage(const scenario::LakeSettings& lake, Pool& pool)
    : lake_(lake), pool_(pool), sales_(course_sales(lake.all_rows())) {}

Hand Storage::begin(sim::Node& node, Task task) {
  pool_.tasks.push_back(std::move(task));
  return {&node, TaskId::at(pool_.tasks.size() - 1)};
}

bool Storage::is_overfull() const {
  constexpr std::int64_t times_over = 5;
  return rows_written_ > times_over * scenario::limits::lake_rows ||
         std::ssize(pool_.files) > times_over * scenario::limits::lake_files;
}

void Storage::fill(sim::Node& node) {
  const Hand hand = begin(node, {TaskKind::beginning});
  for (std::uint32_t index = 0; index < lake_.files; ++index) {
    const auto rows =
        std::span(sales_).subspan(std::size_t{index} * lake_.rows_per_file, lake_.rows_per_file);
    write(hand, batch_name(index, 1), rows, lake_.rows_per_file);
  }
  if (!lake_.table.log) return;
  pool_.commits.push_back({hand.task, list()});
  put_if_absent(node, 0, CommitId{0});
}

FileId Storage::write_batch(const Hand& hand, std::uint32_t batch, std::uint32_t attempt) {
  const auto rows = std::span(sales_).subspan(
      static_cast<std::size_t>(lake_.rows_before_batch(batch)), lake_.writer.rows);
  return write(hand, batch_name(lake_.files + batch - 1, attempt), rows, lake_.writer.rows);
}

FileId Storage::write(const Hand& hand, std::string name, std::span<const Sale> rows,
                      std::int64_t rows_per_group) {
  const FileId file = FileId::at(pool_.files.size());
  folder_[name] = file;
  pool_.files.push_back({std::move(name), hand.task, write_parquet(rows, rows_per_group)});
  written_at_.push_back(hand.node->now());
  rows_written_ += std::ssize(rows);
  hand.record(Event::file_written, file.value);
  return file;
}

void Storage::erase(const Hand& hand, FileId file) {
  if (folder_.erase(pool_[file].name) > 0) hand.record(Event::file_deleted, file.value);
}

FileId Storage::first_missing(std::span<const FileId> files) const {
  const auto missing =
      std::ranges::find_if(files, [&](FileId file) { return !folder_.contains(pool_[file].name); });
  return missing == files.end() ? FileId{} : *missing;
}

std::vector<FileId> Storage::list() const {
  std::vector<FileId> files;
  files.reserve(folder_.size());
  for (const auto& entry : folder_) files.push_back(entry.second);
  return files;
}

std::vector<FileId> Storage::snapshot(Version version) const {
  std::set<FileId> named;
  for (Version each = 0; each <= version; ++each) {
    const Commit& commit = pool_[commit_of(each)];
    for (const FileId file : commit.removes) named.erase(file);
    named.insert(commit.adds.begin(), commit.adds.end());
  }
  std::vector<FileId> files(named.begin(), named.end());
  std::ranges::sort(files, {}, [&](FileId file) -> const std::string& { return pool_[file].name; });
  return files;
}

std::vector<FileId> Storage::table() const {
  return lake_.table.log ? snapshot(latest()) : list();
}

bool Storage::put_if_absent(sim::Node& node, Version version, CommitId commit) {
  const bool is_absent = version == log_.size();
  Hand{&node, pool_[commit].author}.record(
      is_absent ? Event::version_created : Event::version_taken, commit.value);
  if (!is_absent) return false;
  log_.emplace_back(commit, node.now());
  if (const std::optional<BatchMark>& mark = pool_[commit].mark)
    last_batches_[mark->writer_id] = mark->number;
  return true;
}

std::uint32_t Storage::last_batch_of(std::uint32_t writer_id) const {
  const auto found = last_batches_.find(writer_id);
  return found == last_batches_.end() ? 0 : found->second;
}

}  // namespace acklab::lake
