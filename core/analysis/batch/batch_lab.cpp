#include "core/analysis/batch/batch_lab.hpp"

#include <fmt/format.h>

#include "core/analysis/timeline/sentence.hpp"
#include "core/analysis/words.hpp"
#include "core/batch/model.hpp"
#include "core/scenario/durations.hpp"

namespace acklab::analysis {
namespace {

using batch::Event;
using scenario::Field;
using text::arg;
using text::say;

std::string_view variant_for(const BatchRun& folded, const sim::Record& record, sim::RecordId id) {
  switch (record.kind.as<Event>()) {
    case Event::run_created:
      return batch::run_kind_names.at(
          static_cast<std::size_t>(folded.pool[batch::RunId{record.item}].kind));
    case Event::try_sent:
      return folded.pool[batch::TryId{record.item}].number > 1 ? "retry" : "first";
    case Event::committed: {
      const CommitSummary& summary = folded.commits.at(id);
      if (summary.only_deletes) return "deletes";
      const bool is_zombie = folded[batch::TryId{record.item}].settled < id;
      if (summary.added == 0 && summary.removed == 0) return "same";
      if (summary.added == 0) return "shrinks";
      return is_zombie ? "zombie" : "";
    }
    default:
      return "";
  }
}

// What a record's item or value stands for.
std::string what_in(const BatchRun& folded, const sim::Record& record, sim::RecordId id) {
  const batch::Pool& pool = folded.pool;
  const auto value = static_cast<std::size_t>(record.value);
  switch (record.kind.as<Event>()) {
    case Event::order_arrived:
      return std::to_string(folded.settings.orders->rows.at(record.item).id);
    case Event::run_created:
      return dates_words(pool[batch::RunId{record.item}].dates);
    case Event::lock_awaited:
      return try_words(pool, batch::TryId::at(value));
    case Event::statement_failed:
      return pool.errors.at(value);
    case Event::row_added:
    case Event::row_removed: {
      const batch::RowImage& row = pool[batch::RowId::at(value)];
      return say("batch.row", arg("cells", row_words(row.cells)),
                 arg("table", pool[row.shape].name));
    }
    case Event::committed: {
      const CommitSummary& summary = folded.commits.at(id);
      return so_many("labs.count.rows", summary.added == 0 ? summary.removed : summary.added);
    }
    default:
      return so_many("labs.count.rows", record.value);
  }
}

}  // namespace

std::string run_words(const batch::Pool& pool, batch::RunId run) {
  return say(pool[run].kind == batch::RunKind::backfill ? "batch.name.backfill" : "batch.name.run",
             arg("number", run.value + 1));
}

std::string try_words(const batch::Pool& pool, batch::TryId id) {
  const batch::TryInfo& info = pool[id];
  const std::string run = run_words(pool, info.run);
  return info.number == 1
             ? run
             : say("batch.name.retry", arg("number", info.number - 1), arg("run", run));
}

std::string dates_words(const std::vector<Date>& dates) {
  if (dates.empty()) return say("batch.name.every_date");
  const std::string first = scenario::spell_date(dates.front());
  return dates.size() == 1
             ? first
             : say("batch.name.dates", arg("first", first), arg("count", dates.size() - 1));
}

std::vector<std::string> rerun_sentences(const batch::Rerun& rerun) {
  const char* unchanged = rerun.error.empty() ? "batch.rerun.same" : "batch.rerun.fails";
  std::vector<std::string> sentences{
      say(rerun.differences.empty() ? unchanged : "batch.rerun.differs",
          arg("later", say(rerun.days_later > 1 ? "batch.rerun.a_year" : "batch.rerun.a_day")),
          arg("rows", so_many("labs.count.rows", std::ssize(rerun.differences))))};
  if (!rerun.error.empty())
    sentences.push_back(say("batch.rerun.refused", arg("error", rerun.error)));
  if (rerun.reads_clock) sentences.push_back(say("batch.rerun.reads_clock"));
  if (rerun.draws_luck) sentences.push_back(say("batch.rerun.draws_luck"));
  return sentences;
}

void BatchLab::play(const scenario::Scenario& scenario, sim::Observer& observer, Run& run) const {
  batch::Pool pool;
  take_result(batch::simulate(scenario, run.topology.cast, observer, pool), run);
  judge_batch(scenario, std::move(pool), run);
}

std::string BatchLab::words(const Run& run, sim::RecordId id, Voice voice) const {
  const BatchRun& folded = *run.batch;
  const sim::Record& record = run.trace[id.value];
  const std::string key = key_for(record, voice, variant_for(folded, record, id));
  if (key.empty()) return {};
  const bool has_try = record.kind.as<Event>() >= Event::try_sent;
  batch::RunId own = record.kind == Event::run_created ? batch::RunId{record.item} : batch::RunId{};
  if (has_try) own = folded.pool[batch::TryId{record.item}].run;
  const std::string words = say(
      key, arg("try", has_try ? try_words(folded.pool, {record.item}) : ""),
      arg("run", own ? run_words(folded.pool, own) : ""),
      arg("node", node_words(run.topology, record.node)),
      arg("peer", record.peer ? node_words(run.topology, record.peer) : ""),
      arg("date", dates_words(record.subject ? std::vector{record.subject} : std::vector<Date>())),
      arg("what", what_in(folded, record, id)),
      arg("timeout", scenario::format_duration(folded.settings.job.timeout)));
  return voice == Voice::caption ? words : capitalised(words);
}

std::vector<std::string> BatchLab::outcome(const Report& report) const {
  const auto figure = [&](Field field) { return number_words(report.number(field)); };
  std::vector<std::string> sentences{say("batch.outcome", arg("revenue", figure(Field::revenue)),
                                         arg("expected", figure(Field::expected_revenue)),
                                         arg("twice", figure(Field::overcounted)),
                                         arg("never", figure(Field::undercounted)))};
  if (const std::int64_t failed = report.number(Field::failed_runs); failed > 0)
    sentences.push_back(so_many("batch.failed_runs", failed));
  return sentences;
}

}  // namespace acklab::analysis
