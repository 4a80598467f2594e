#include "core/analysis/lake/lake_lab.hpp"

#include <fmt/format.h>

#include "core/analysis/timeline/sentence.hpp"
#include "core/analysis/words.hpp"
#include "core/lake/model.hpp"
#include "core/scenario/durations.hpp"

namespace acklab::analysis {
namespace {

using lake::Event;
using scenario::Field;
using text::arg;
using text::say;

std::string_view variant_for(const LakeRun& folded, const sim::Record& record) {
  const lake::Task& task = folded.pool[lake::TaskId{record.item}];
  if (record.kind == Event::read_started) return task.version ? "log" : "";
  if (record.kind == Event::batch_started || record.kind == Event::compaction_started)
    return task.attempt > 1 ? "again" : "";
  if (record.kind == Event::version_absent) return folded.settings.table.log ? "" : "no_log";
  if (record.kind == Event::files_read)
    return folded.settings.compaction.removes == scenario::Removal::listed_before ? "later" : "";
  return lake::task_kind_names.at(static_cast<std::size_t>(task.kind));
}

// What a record's value stands for.
std::string what_in(const LakeRun& folded, const sim::Record& record) {
  const auto value = static_cast<std::uint32_t>(record.value);
  switch (record.kind.as<Event>()) {
    case Event::file_written:
    case Event::file_deleted:
    case Event::read_failed:
      return folded.pool[lake::FileId{value}].name;
    case Event::version_created: {
      const lake::Commit& commit = folded.pool[lake::CommitId{value}];
      return say(commit.removes.empty() ? "lake.commit.adding" : "lake.commit.swapping",
                 arg("adds", so_many("labs.count.files", std::ssize(commit.adds))),
                 arg("removes", count_words(commit.removes.size())));
    }
    case Event::batch_skipped:
      return number_words(record.value);
    case Event::read_finished:
      return so_many("labs.count.rows", record.value);
    default:
      return so_many("labs.count.files", record.value);
  }
}

}  // namespace

std::string task_words(const lake::Task& task) {
  return say(
      fmt::format("lake.task.{}", lake::task_kind_names.at(static_cast<std::size_t>(task.kind))),
      arg("number", task.number));
}

std::string read_label(const lake::Task& read) {
  return say(read.version ? "lake.stage.read_of_version" : "lake.stage.read",
             arg("number", read.number), arg("version", read.version.value_or(0)));
}

std::string commit_words(const lake::Commit& commit) {
  return say(commit.removes.empty() ? "lake.commit.adds" : "lake.commit.swaps",
             arg("adds", count_words(commit.adds.size())),
             arg("removes", count_words(commit.removes.size())));
}

void LakeLab::play(const scenario::Scenario& scenario, sim::Observer& observer, Run& run) const {
  lake::Pool pool;
  take_result(lake::simulate(scenario, run.topology.cast, observer, pool), run);
  judge_lake(scenario, std::move(pool), run);
}

std::string LakeLab::words(const Run& run, sim::RecordId id, Voice voice) const {
  const LakeRun& folded = *run.lake;
  const sim::Record& record = run.trace[id.value];
  const std::string key = key_for(record, voice, variant_for(folded, record));
  if (key.empty()) return {};
  const lake::Task& task = folded.pool[lake::TaskId{record.item}];
  const std::size_t latest = std::max<std::size_t>(folded.versions_at(id), 1) - 1;
  const std::string words =
      say(key, arg("node", node_words(run.topology, record.node)), arg("task", task_words(task)),
          arg("what", what_in(folded, record)), arg("version", task.version.value_or(latest)),
          arg("timeout", scenario::format_duration(folded.settings.table.timeout)));
  return voice == Voice::caption ? words : capitalised(words);
}

std::vector<std::string> LakeLab::outcome(const Report& report) const {
  const auto is = [&](Field field) { return std::get<bool>(report.figures.at(field)); };
  if (!is(Field::readable)) return {say("lake.outcome.unreadable")};
  std::vector<std::string> sentences{
      say("lake.outcome.table", arg("rows", number_words(report.number(Field::rows))),
          arg("expected", number_words(report.number(Field::expected_rows))),
          arg("files", so_many("labs.count.files", report.number(Field::files))),
          arg("bytes", number_words(report.number(Field::bytes))))};
  if (report.number(Field::rows) > 0)
    sentences.push_back(
        say(is(Field::rows_unchanged) ? "lake.outcome.unchanged" : "lake.outcome.changed"));
  for (const Field field : {Field::wrong_reads, Field::failed_reads, Field::orphans}) {
    if (report.number(field) > 0)
      sentences.push_back(
          so_many(fmt::format("lake.outcome.{}", info_of(field).name), report.number(field)));
  }
  return sentences;
}

}  // namespace acklab::analysis
