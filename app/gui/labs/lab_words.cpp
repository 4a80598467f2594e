#include "app/gui/labs/lab_words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/batch/batch_lab.hpp"
#include "core/analysis/lake/file_words.hpp"
#include "core/analysis/lake/lake_lab.hpp"
#include "core/analysis/record_names.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/data_labs/orders.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using analysis::Cursor;
using analysis::number_words;
using analysis::so_many;
using text::arg;
using text::say;

Score batch_score(const LaneRun& lane, Cursor cursor) {
  const analysis::BatchTally& tally = lane.run.batch->tally.at(cursor);
  const analysis::GroupReport& report = lane.run.report.last_group();
  const bool has_ended = cursor == lane.timeline.end();
  Score score{
      tally.revenue,
      say("window.verdict.of", arg("amount", number_words(tally.truth))),
      {},
      {has_ended ? std::ssize(report.lost) : tally.holes, tally.extra_rows, tally.failed_runs,
       say("batch.score.rewritten", arg("rows", so_many("labs.count.rows", tally.rewritten)))}};
  const auto find = [&](std::string_view key, std::int64_t amount, Tone tone) {
    score.findings.push_back({say(key, arg("amount", number_words(amount))), tone});
  };
  if (tally.extra_rows > 0) find("batch.score.twice", tally.over, Tone::duplicate);
  if (tally.holes > 0 || (has_ended && tally.under != 0))
    find("batch.score.missing", tally.under, Tone::danger);
  if (has_ended && score.findings.empty()) find("window.verdict.correct", 0, Tone::good);
  return score;
}

Score lake_score(const LaneRun& lane, Cursor cursor) {
  const analysis::LakeRun& lake = *lane.run.lake;
  const analysis::TableView& view = lake.table().at(cursor);
  const bool has_ended = cursor == lane.timeline.end();
  const auto bad_reads = std::ranges::count_if(lake.reads, [&](const analysis::ReadMade& read) {
    return read.ended <= cursor && (read.has_failed || read.seen.is_wrong());
  });
  Score score{
      view.rows,
      say("lake.score.of", arg("rows", so_many("labs.count.rows",
                                               has_ended ? lake.settings.all_rows() : view.owed))),
      {},
      {view.lost, view.twice, bad_reads,
       say("lake.score.size", arg("files", so_many("labs.count.files", view.files)),
           arg("bytes", number_words(view.bytes)))}};
  if (const Sign sign = sign_of(view); !sign.words.empty())
    score.findings.push_back({sign.words, sign.tone});
  if (!score.findings.empty() || !has_ended) return score;
  if (bad_reads > 0) {
    score.findings.push_back({so_many("lake.score.bad_reads", bad_reads), Tone::danger});
  } else if (lane.run.report.last_group().pending.empty()) {
    score.findings.push_back(
        {say(std::get<bool>(lane.run.report.figures.at(scenario::Field::rows_unchanged))
                 ? "lake.score.right"
                 : "lake.outcome.changed"),
         Tone::good});
  }
  return score;
}

std::vector<Sign> doings_of_worker(const LaneRun& lane, sim::NodeId node, Cursor cursor) {
  const analysis::BatchRun& batch = *lane.run.batch;
  for (std::size_t index = batch.tries.size(); index-- > 0;) {
    const analysis::TrySpan& span = batch.tries[index];
    if (span.worker != node || cursor < span.started || span.ended <= cursor) continue;
    sim::RecordId last = cursor;
    while (lane.timeline[last].node != node || !analysis::is_of_data_lab(lane.timeline[last]))
      --last.value;
    const bool is_zombie = span.settled <= cursor;
    const std::string name = analysis::try_words(batch.pool, batch::TryId::at(index));
    std::vector<Sign> signs{{is_zombie ? say("batch.stage.zombie", arg("try", name)) : name,
                             Icon::none, is_zombie ? Tone::duplicate : Tone::accent}};
    const sim::Record& record = lane.timeline[last];
    if (const std::string key = fmt::format("batch.doing.{}", analysis::kind_name(record));
        text::has_phrase(key))
      signs.push_back({say(key)});
    return signs;
  }
  return {};
}

std::vector<Sign> doings_in_lake(const LaneRun& lane, sim::NodeId node, Cursor cursor) {
  const analysis::LakeRun& lake = *lane.run.lake;
  const sim::RecordId last = lake.last_deeds[node.value].at(cursor);
  if (!last || lane.timeline[node].life.at(cursor) == analysis::Life::down) return {};
  const sim::Record& record = lane.timeline[last];
  const std::string key = fmt::format("lake.doing.{}", analysis::kind_name(record));
  if (!text::has_phrase(key)) return {};
  const bool is_at_rest = record.kind == lake::Event::compaction_ended ||
                          record.kind == lake::Event::checkpoint_saved ||
                          record.kind == lake::Event::gave_up ||
                          lake.pool[lake::TaskId{record.item}].kind == lake::TaskKind::cleanup;
  return {{say(key, arg("task", analysis::task_words(lake.pool[lake::TaskId{record.item}]))),
           Icon::none, is_at_rest ? Tone::neutral : Tone::accent}};
}

}  // namespace

Score score_of(const LaneRun& lane, Cursor cursor) {
  return lane.run.batch ? batch_score(lane, cursor) : lake_score(lane, cursor);
}

Traits data_traits_of(const scenario::Scenario& scenario) {
  Traits traits;
  const auto add_if = [&](bool holds, std::string_view key, std::int64_t number = 0) {
    if (holds) traits.push_back(say(key, arg("days", so_many("labs.count.days", number))));
  };
  if (scenario.lab == scenario::Lab::batch) {
    using scenario::WriteMode;
    const scenario::JobSettings& job = scenario.batch.job;
    constexpr std::array writes{"batch.trait.append", "batch.trait.replace_partition",
                                "batch.trait.replace_table", "batch.trait.upsert"};
    add_if(true, job.sql.empty() ? writes.at(static_cast<std::size_t>(job.write))
                                 : "batch.trait.own_sql");
    add_if(!job.sql.empty() || job.write == WriteMode::replace_partition ||
               job.write == WriteMode::replace_table,
           job.atomic ? "batch.trait.atomic" : "batch.trait.not_atomic");
    add_if(job.primary_key, "batch.trait.primary_key");
    add_if(job.look_back > 0, "batch.trait.look_back", job.look_back);
    return traits;
  }
  const scenario::LakeSettings& lake = scenario.lake;
  add_if(true, lake.table.log ? "lake.trait.log" : "lake.trait.bare");
  add_if(lake.compaction.enabled && !lake.table.log,
         lake.compaction.commit == scenario::CommitMode::write_then_delete
             ? "lake.trait.writes_first"
             : "lake.trait.deletes_first");
  add_if(lake.writer.batches > 0 && lake.writer.idempotent, "lake.trait.idempotent");
  return traits;
}

std::string data_story_of(const scenario::Scenario& scenario) {
  if (scenario.lab == scenario::Lab::lake) {
    return say("lake.story", arg("rows", so_many("labs.count.rows", scenario.lake.all_rows())),
               arg("files", so_many("labs.count.files",
                                    scenario.lake.files + scenario.lake.writer.batches)));
  }
  const scenario::Orders& orders = *scenario.batch.orders;
  return say("batch.story", arg("orders", so_many("batch.orders", std::ssize(orders.rows))),
             arg("dates", so_many("labs.count.dates", std::ssize(dates_of(orders)))));
}

std::vector<Sign> doings_of(const LaneRun& lane, sim::NodeId node, Cursor cursor) {
  if (lane.run.lake) return doings_in_lake(lane, node, cursor);
  if (lane.run.topology.cast.part_of(node).role == scenario::Role::job)
    return doings_of_worker(lane, node, cursor);
  const std::vector<analysis::TrySpan>& tries = lane.run.batch->tries;
  const auto sent = static_cast<std::size_t>(
      std::ranges::upper_bound(tries, cursor, {}, &analysis::TrySpan::sent) - tries.begin());
  if (sent == 0) return {};
  const auto latest = batch::TryId::at(sent - 1);
  const Sign standing = standing_of(lane, latest, cursor);
  return {{analysis::try_words(lane.run.batch->pool, latest), Icon::none, Tone::neutral}, standing};
}

Sign standing_of(const LaneRun& lane, batch::TryId id, Cursor cursor) {
  const sim::RecordId settled = (*lane.run.batch)[id].settled;
  if (cursor < settled) return {say("batch.standing.running"), Icon::clock, Tone::accent};
  const sim::Record& record = lane.timeline[settled];
  const std::string words = say(fmt::format("batch.standing.{}", analysis::kind_name(record)));
  if (record.kind == batch::Event::try_succeeded) return {words, Icon::tick, Tone::good};
  return {words, record.kind == batch::Event::try_died ? Icon::bolt : Icon::warning, Tone::danger};
}

Sign sign_of(const analysis::TableView& view) {
  if (view.missing_files > 0) return {say("lake.score.unreadable"), Icon::warning, Tone::danger};
  if (view.lost > 0)
    return {say("lake.score.missing", arg("count", number_words(view.lost))), Icon::lost,
            Tone::danger};
  if (view.twice > 0)
    return {say("lake.score.twice", arg("count", number_words(view.twice))), Icon::duplicate,
            Tone::duplicate};
  return {{}, Icon::tick, Tone::good};
}

}  // namespace acklab::gui
