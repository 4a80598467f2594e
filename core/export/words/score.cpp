#include "core/export/words/score.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/batch/batch_run.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

using analysis::Cursor;
using analysis::number_words;
using analysis::so_many;
using text::arg;
using text::say;

Score batch_score(const PlayedLane& lane, Cursor cursor) {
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

Score lake_score(const PlayedLane& lane, Cursor cursor) {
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

Score messaging_score(const PlayedLane& lane, Cursor cursor) {
  const auto group = scenario::GroupId::at(lane.timeline.groups.size() - 1);
  const analysis::Tally& tally = lane.timeline[group].tally.at(cursor);
  const analysis::GroupReport& report = lane.run.report.last_group();
  return {tally.total,
          say(group.value > 0 ? "window.verdict.of_group" : "window.verdict.of",
              arg("amount", number_words(report.expected_total)), arg("group", report.name)),
          verdict_of(lane, group, cursor),
          {tally.lost, tally.duplicates, tally.order_breaks,
           say("window.count.layers", arg("stored", number_words(tally.stored_twice)),
               arg("redelivered", number_words(tally.redeliveries)))}};
}

}  // namespace

Score score_of(const PlayedLane& lane, Cursor cursor) {
  if (lane.run.batch) return batch_score(lane, cursor);
  return lane.run.lake ? lake_score(lane, cursor) : messaging_score(lane, cursor);
}

std::vector<Finding> verdict_of(const PlayedLane& lane, scenario::GroupId group,
                                analysis::Cursor cursor) {
  if (lane.lab() != scenario::Lab::messaging) return score_of(lane, cursor).findings;
  const analysis::Tally& tally = lane.timeline[group].tally.at(cursor);
  const analysis::GroupReport& report = lane.run.report.groups[group.value];
  const bool ended = cursor == lane.timeline.end();
  std::vector<Finding> findings;
  const auto find = [&](std::string_view key, std::int64_t amount, Tone tone) {
    findings.push_back({say(key, arg("amount", number_words(amount))), tone});
  };
  if (tally.undercharged != 0 || tally.lost > 0) {
    const bool may_come = ended && !(report.pending.empty() && report.dead_lettered.empty());
    find(may_come ? "window.verdict.not_charged" : "window.verdict.never_charged",
         tally.undercharged, Tone::danger);
  }
  if (tally.overcharged != 0 || tally.duplicates > 0) {
    find("window.verdict.charged_twice", tally.overcharged, Tone::duplicate);
  }
  if (!ended) return findings;
  if (!report.phantoms.empty()) {
    find("window.verdict.phantoms", std::ssize(report.phantoms), Tone::duplicate);
  }
  if (!findings.empty()) return findings;
  if (report.total != report.expected_total ||
      std::ranges::count(report.broken, scenario::Promise::right_state) > 0) {
    return {{say("window.verdict.wrong_state"), Tone::danger}};
  }
  if (std::ranges::count(report.broken, scenario::Promise::order) > 0) {
    return {{say("window.verdict.wrong_order"), Tone::late}};
  }
  return {{say("window.verdict.correct"), Tone::good}};
}

std::string ending_of(const analysis::Report& report) {
  if (report.script_error) return report.script_error->text();
  std::vector<std::string> parts;
  if (report.status == analysis::Status::stuck) parts.push_back(say("window.ending.stuck"));
  if (report.status == analysis::Status::stopped) parts.push_back(say("window.ending.stopped"));
  if (report.status == analysis::Status::limit) parts.push_back(say("window.ending.limit"));
  const auto count = [&](std::string_view key, const analysis::MessageIds& ids) {
    if (!ids.empty()) parts.push_back(say(key, arg("count", number_words(std::ssize(ids)))));
  };
  if (report.lab != scenario::Lab::messaging) return scenario::join(parts);
  count("window.ending.pending", report.last_group().pending);
  count("window.ending.dead_lettered", report.last_group().dead_lettered);
  return scenario::join(parts);
}

Sign sign_of(const analysis::TableView& view) {
  if (view.missing_files > 0) return {say("lake.score.unreadable"), Mark::error, Tone::danger};
  if (view.lost > 0)
    return {say("lake.score.missing", arg("count", number_words(view.lost))), Mark::lost,
            Tone::danger};
  if (view.twice > 0)
    return {say("lake.score.twice", arg("count", number_words(view.twice))), Mark::duplicate,
            Tone::duplicate};
  return {{}, Mark::absorbed, Tone::good};
}

}  // namespace acklab::exports
