#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/analysis/batch/batch_lab.hpp"
#include "core/analysis/labs/account.hpp"
#include "core/scenario/durations.hpp"

// Why a date is wrong or a run failed, and what an engineer would try.
namespace acklab::analysis {
namespace {

using scenario::WriteMode;
using sim::RecordId;

enum class Cause : std::uint8_t {
  refused,
  out_of_retries,
  own_sql_adds,
  appended,
  interleaved,
  late,
  own_sql_omits,
  never_run,
  deleted_alone,
  reads_clock,
  unfinished
};

constexpr auto cause_names = std::to_array<std::string_view>(
    {"refused", "out_of_retries", "own_sql_adds", "appended", "interleaved", "late",
     "own_sql_omits", "never_run", "deleted_alone", "reads_clock", "unfinished"});

// The story of one run as far as it bears on a date: its commits, and what ended each try.
void tell_run(Account& account, const Run& run, batch::RunId id, Date date) {
  const BatchRun& folded = *run.batch;
  if (id.value > 0) account.tell(folded.runs.at(id.value));
  for (std::size_t index = 0; index < folded.tries.size(); ++index) {
    if (folded.pool.tries[index].run != id) continue;
    const TrySpan& span = folded.tries[index];
    account.tell(span.sent);
    for (const RecordId commit : span.commits) {
      const Date written = run.trace[commit.value].subject;
      const CommitSummary& summary = folded.commits.at(commit);
      const bool is_news = summary.added + summary.removed > 0;
      if (is_news && (!date || !written || written == date)) account.tell(commit);
    }
    account.tell_faults(
        span.worker, {span.sent, span.started ? std::max(span.ended, span.settled) : span.settled});
    if (span.ended && run.trace[span.ended.value].kind == batch::Event::statement_failed)
      account.tell(span.ended);
    account.tell(span.settled);
  }
}

batch::RunId run_behind(const Run& run, RecordId record) {
  return run.batch->pool[batch::TryId{run.trace[record.value].item}].run;
}

// The runs that wrote the rows which the date has at the end or, if it has none, had last.
std::set<batch::RunId> writers_of(const BatchRun& folded, Date date) {
  std::set<batch::RunId> alive;
  std::set<batch::RunId> last;
  for (std::size_t index = 0; index < folded.rows.size(); ++index) {
    if (folded.rows[index].date != date) continue;
    last = {folded.pool[folded.rows[index].writer].run};
    if (!folded.rows.ended(index)) alive.insert(*last.begin());
  }
  return alive.empty() ? last : alive;
}

Cause cause_of(const Run& run, const Question& question) {
  const BatchRun& folded = *run.batch;
  const scenario::JobSettings& job = folded.settings.job;
  const sim::Record& record = run.trace[question.record.value];
  if (question.harm == Harm::failed) {
    const RecordId end = folded[batch::TryId{record.item}].ended;
    return end && run.trace[end.value].kind == batch::Event::statement_failed
               ? Cause::refused
               : Cause::out_of_retries;
  }
  if (question.harm == Harm::stuck) return Cause::unfinished;
  if (question.harm == Harm::duplicate) {
    if (!job.sql.empty()) return Cause::own_sql_adds;
    return job.write == WriteMode::append ? Cause::appended : Cause::interleaved;
  }
  const RecordId change = folded.last_change.at(question.message);
  if (run.trace[change.value].kind == batch::Event::order_arrived) return Cause::late;
  if (change.value == 0) {
    for (std::size_t id = 0; id < folded.runs.size() && !job.sql.empty(); ++id) {
      if (folded.covers(batch::RunId::at(id), question.message)) return Cause::own_sql_omits;
    }
    return Cause::never_run;
  }
  if (folded.commits.at(change).only_deletes && !job.atomic) return Cause::deleted_alone;
  return folded.pool.rerun.reads_clock ? Cause::reads_clock : Cause::own_sql_omits;
}

void add_late_remedies(std::vector<Remedy>& remedies, const Run& run, const Question& question) {
  const BatchRun& folded = *run.batch;
  const scenario::JobSettings& job = folded.settings.job;
  const auto add = [&](Remedy remedy) {
    // Any rerun would double what an append has written.
    if (job.sql.empty() && job.write == WriteMode::append) {
      remedy.label = text::say("batch.fix.and_replace", text::arg("fix", remedy.label));
      remedy.assignments.emplace_back("job.write=replace-partition");
    }
    remedies.push_back(std::move(remedy));
  };
  for (std::size_t id = 0; id < folded.runs.size(); ++id) {
    const std::vector<Date>& dates = folded.pool.runs[id].dates;
    if (folded.runs[id] < question.record || dates.empty() || dates.front() <= question.message)
      continue;
    const std::uint32_t days = dates.front().value - question.message.value;
    add(remedy_of(days == 1 ? "batch.fix.look_back_a_day" : "batch.fix.look_back",
                  {fmt::format("job.look_back={}", days)}, text::arg("days", days)));
    break;
  }
  const std::string date = scenario::spell_date(question.message);
  add(remedy_of(
      "batch.fix.backfill",
      {"backfill.at=" +
           scenario::spell_duration(
               sim::next_tick({}, sim::minutes(1), run.report.end + sim::seconds(1)).since_start),
       "backfill.from=" + date, "backfill.to=" + date, "backfill.reprocess=completed"},
      text::arg("date", date)));
}

}  // namespace

Explanation BatchLab::explain(const scenario::Scenario& scenario, const Run& run,
                              const Question& question) const {
  const BatchRun& folded = *run.batch;
  Account account(scenario, run);
  std::string subject =
      question.message ? scenario::spell_date(question.message) : text::say("batch.name.no_date");
  if (question.harm == Harm::failed) {
    subject = run_words(folded.pool, run_behind(run, question.record));
    tell_run(account, run, run_behind(run, question.record), {});
  } else if (question.harm == Harm::stuck) {
    for (batch::RunId id{0}; id.value < folded.runs.size(); ++id.value) {
      if (folded.covers(id, question.message)) tell_run(account, run, id, question.message);
    }
    account.tell_lasting_faults();
  } else {
    std::set<batch::RunId> runs = writers_of(folded, question.message);
    const RecordId change = folded.last_change.at(question.message);
    if (folded.commits.contains(change)) runs.insert(run_behind(run, change));
    for (const batch::RunId id : runs) tell_run(account, run, id, question.message);
    if (question.harm == Harm::lost && change.value > 0) account.tell(change);
  }
  const auto about = [&](std::string_view table, std::string_view entry) {
    return text::say(fmt::format("batch.{}.{}", table, entry), text::arg("subject", subject),
                     text::arg("retries", scenario.batch.job.retries));
  };
  const Cause cause = cause_of(run, question);
  return std::move(account).conclude(
      question,
      about("heading", cause == Cause::own_sql_adds ? "too_high" : name_of(question.harm)),
      about("because", cause_names.at(static_cast<std::size_t>(cause))));
}

std::vector<Remedy> BatchLab::remedies(const scenario::Scenario& scenario, const Run& run,
                                       const Question& question) const {
  const scenario::JobSettings& job = scenario.batch.job;
  const Cause cause = cause_of(run, question);
  std::vector<Remedy> remedies;
  if (cause == Cause::unfinished) return remedies;
  if (cause == Cause::late || cause == Cause::never_run) {
    add_late_remedies(remedies, run, question);
    return remedies;
  }
  if (!job.atomic && (job.write != WriteMode::append || !job.sql.empty()))
    remedies.push_back(remedy_of("batch.fix.atomic", {"job.atomic=true"}));
  if (!job.sql.empty()) {
    remedies.push_back(remedy_of("batch.fix.built_in",
                                 {"job.sql=", "job.write=replace-partition", "job.atomic=true"}));
  } else if (job.write == WriteMode::append) {
    Remedy replace = remedy_of("batch.fix.replace", {"job.write=replace-partition"});
    if (!job.atomic) replace.assignments.emplace_back("job.atomic=true");
    remedies.push_back(std::move(replace));
    remedies.push_back(remedy_of("batch.fix.upsert", {"job.write=upsert"}));
  }
  if (question.harm == Harm::duplicate && !job.primary_key)
    remedies.push_back(remedy_of("batch.fix.primary_key", {"job.primary_key=true"}));
  if (question.harm == Harm::duplicate && scenario.batch.backfill.at)
    remedies.push_back(remedy_of("batch.fix.no_reprocess", {"backfill.reprocess=none"}));
  if (question.harm != Harm::duplicate)
    remedies.push_back(
        remedy_of("batch.fix.retries", {fmt::format("job.retries={}", job.retries + 1)}));
  return remedies;
}

}  // namespace acklab::analysis
