#include "core/scenario/limits.hpp"
#include "core/scenario/settings/table.hpp"

// The settings of the batch and lake labs.
namespace acklab::scenario {
namespace {

using types::choice;
using types::date;
using types::duration;
using types::flag;
using types::free_text;
using types::number;
using types::positive_duration;

void declare_job(Binder& bind, JobSettings& job) {
  bind(job.write,
       {"job.write", choice({"append", "replace-partition", "replace-table", "upsert"}), "append"});
  bind(job.group_by, {"job.group_by", choice({"date", "product"}, ValueKind::choice_set), "date"});
  bind(job.primary_key, {"job.primary_key", flag(), "false"});
  bind(job.atomic, {"job.atomic", flag(), "true"});
  bind(job.retries, {"job.retries", number(0, limits::retries), "1"});
  bind(job.retry_delay, {"job.retry_delay", duration(), "5m"});
  bind(job.timeout, {"job.timeout", positive_duration(), "5m"});
  bind(job.work, {"job.work", duration(), "2s"});
  bind(job.look_back, {"job.look_back", number(0, limits::dates), "0"});
  bind(job.workers, {"job.workers", number(1, limits::entries), "2"});
  bind(job.today, {"job.today", date().or_word("auto"), "auto"});
  bind(job.sql, {"job.sql", free_text(), ""});
}

void declare_compaction(Binder& bind, CompactionSettings& compaction) {
  const ValueType rows = number(1, limits::lake_rows);
  bind(compaction.enabled, {"compaction.enabled", flag(), "false"});
  bind(compaction.commit,
       {"compaction.commit", choice({"write-then-delete", "delete-then-write", "table-log"}),
        "write-then-delete"});
  bind(compaction.rows_per_file, {"compaction.rows_per_file", rows, "5000"});
  bind(compaction.rows_per_group, {"compaction.rows_per_group", rows.or_word("all"), "all"});
  bind(compaction.sort_by, {"compaction.sort_by",
                            choice({sale_columns.begin(), sale_columns.end()}).or_none(), "none"});
  bind(compaction.retries, {"compaction.retries", number(0, limits::retries), "0"});
  bind(compaction.at, {"compaction.at", duration(), "1s"});
  bind(compaction.work, {"compaction.work", duration(), "1s"});
  bind(compaction.count, {"compaction.count", number(1, 4), "1"});
  bind(compaction.removes,
       {"compaction.removes", choice({"what-it-read", "listed-after", "listed-before"}),
        "what-it-read"});
  bind(compaction.check_conflicts, {"compaction.check_conflicts", flag(), "true"});
}

void declare_writer(Binder& bind, WriterSettings& writer) {
  bind(writer.batches, {"writer.batches", number(0, limits::lake_files), "0"});
  bind(writer.rows, {"writer.rows", number(1, limits::lake_rows).or_word("auto"), "auto"});
  bind(writer.start, {"writer.start", duration(), "0s"});
  bind(writer.every, {"writer.every", duration(), "1s"});
  bind(writer.work, {"writer.work", duration(), "200ms"});
  bind(writer.idempotent, {"writer.idempotent", flag(), "false"});
  bind(writer.wipe_checkpoint_at, {"writer.wipe_checkpoint_at", duration().or_none(), "none"});
  bind(writer.new_id_after_wipe, {"writer.new_id_after_wipe", flag(), "false"});
}

}  // namespace

void declare(Binder& bind, BatchSettings& batch) {
  const ValueType day_or_auto = date().or_word("auto");
  bind(batch.source, {"source", free_text(), "", {}, {"job.source"}});
  declare_job(bind, batch.job);
  bind(batch.schedule.days, {"schedule.days", number(0, limits::dates), "0"});
  bind(batch.schedule.first, {"schedule.first", day_or_auto, "auto"});
  bind(batch.backfill.at, {"backfill.at", duration().or_none(), "none"});
  bind(batch.backfill.from, {"backfill.from", day_or_auto, "auto"});
  bind(batch.backfill.to, {"backfill.to", day_or_auto, "auto"});
  bind(batch.backfill.reprocess,
       {"backfill.reprocess", choice({"none", "failed", "completed"}), "none"});
}

void declare(Binder& bind, LakeSettings& lake) {
  bind(lake.files, {"files.count", number(0, limits::lake_files), "50"});
  bind(lake.rows_per_file, {"files.rows", number(1, limits::lake_rows), "200"});
  declare_compaction(bind, lake.compaction);
  declare_writer(bind, lake.writer);
  bind(lake.table.log, {"table.log", flag(), "false"});
  bind(lake.table.timeout, {"table.timeout", positive_duration(), "10s"});
  bind(lake.table.on_unknown,
       {"table.on_unknown", choice({"check", "retry", "clean-up"}), "check"});
  bind(lake.reads_through, {"reader.through", choice({"folder", "log"}), "log"});
  bind(lake.read_work, {"reader.work", duration(), "500ms"});
  bind(lake.cleanup.at, {"cleanup.at", duration().or_none(), "none"});
  bind(lake.cleanup.orphans_after, {"cleanup.orphans_after", duration(), "3d"});
  bind(lake.cleanup.keep_versions_for, {"cleanup.keep_versions_for", duration(), "7d"});
  bind(lake.query.text, {"query.where", free_text(), "total > 150000"});
}

}  // namespace acklab::scenario
