#include "core/export/words/doings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/batch/batch_lab.hpp"
#include "core/analysis/lake/lake_lab.hpp"
#include "core/analysis/record_names.hpp"
#include "core/analysis/words.hpp"
#include "core/export/words/happenings.hpp"

namespace acklab::exports {
namespace {

using analysis::Cursor;
using analysis::Life;
using text::arg;
using text::say;

std::vector<Sign> doings_of_worker(const PlayedLane& lane, sim::NodeId node, Cursor cursor) {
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
                             Mark::none, is_zombie ? Tone::duplicate : Tone::accent}};
    const sim::Record& record = lane.timeline[last];
    if (const std::string key = fmt::format("batch.doing.{}", analysis::kind_name(record));
        text::has_phrase(key))
      signs.push_back({say(key)});
    return signs;
  }
  return {};
}

std::vector<Sign> doings_in_lake(const PlayedLane& lane, sim::NodeId node, Cursor cursor) {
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
           Mark::none, is_at_rest ? Tone::neutral : Tone::accent}};
}

std::vector<Sign> doings_of(const PlayedLane& lane, sim::NodeId node, Cursor cursor) {
  if (lane.run.lake) return doings_in_lake(lane, node, cursor);
  if (lane.run.topology.cast.part_of(node).role == scenario::Role::job)
    return doings_of_worker(lane, node, cursor);
  const std::vector<analysis::TrySpan>& tries = lane.run.batch->tries;
  const auto sent = static_cast<std::size_t>(
      std::ranges::upper_bound(tries, cursor, {}, &analysis::TrySpan::sent) - tries.begin());
  if (sent == 0) return {};
  const auto latest = batch::TryId::at(sent - 1);
  const Sign standing = standing_of(lane, latest, cursor);
  return {{analysis::try_words(lane.run.batch->pool, latest), Mark::none, Tone::neutral}, standing};
}

// "2", "2, 4" or "2, 4, …", oldest first.
std::string numbers_of(Cursor cursor, const analysis::Population<scenario::MessageId>& messages) {
  constexpr std::size_t most = 2;
  std::string numbers;
  for (const auto index : messages.oldest(cursor, most)) {
    numbers += (numbers.empty() ? "" : ", ") + std::to_string(messages[index].value);
  }
  return messages.alive_at(cursor) > most ? numbers + ", …" : numbers;
}

}  // namespace

std::vector<Sign> statuses_of(const PlayedLane& lane, sim::NodeId id, Cursor cursor) {
  const analysis::NodeTimeline& node = lane.timeline[id];
  std::vector<Sign> signs;
  const Life life = node.life.at(cursor);
  if (life != Life::up) signs.push_back(sign_of(life));
  if (lane.lab() != scenario::Lab::messaging)
    std::ranges::copy(doings_of(lane, id, cursor), std::back_inserter(signs));
  if (node.handling.alive_at(cursor) > 0) {
    signs.push_back(
        {say("window.node.handling", arg("messages", numbers_of(cursor, node.handling))),
         Mark::none, Tone::accent});
  }
  if (const std::size_t count = node.buffered.alive_at(cursor); count > 0) {
    signs.push_back({say("window.node.buffered", arg("count", analysis::count_words(count)))});
  }
  if (node.unsettled.alive_at(cursor) > 0) {
    signs.push_back(
        {say("explore.stage.unsure", arg("messages", numbers_of(cursor, node.unsettled)))});
  }
  return signs;
}

Sign standing_of(const PlayedLane& lane, batch::TryId id, Cursor cursor) {
  const sim::RecordId settled = (*lane.run.batch)[id].settled;
  if (cursor < settled) return {say("batch.standing.running"), Mark::delayed, Tone::accent};
  const sim::Record& record = lane.timeline[settled];
  const std::string words = say(fmt::format("batch.standing.{}", analysis::kind_name(record)));
  if (record.kind == batch::Event::try_succeeded) return {words, Mark::absorbed, Tone::good};
  return {words, record.kind == batch::Event::try_died ? Mark::crash : Mark::error, Tone::danger};
}

FileState state_of(const analysis::LakeRun& lake, std::size_t index, analysis::Cursor cursor) {
  const analysis::FileLife& life = lake.files[index];
  if (cursor < life.written) return FileState::unwritten;
  if (life.deleted <= cursor)
    return life.is_in_log(cursor) ? FileState::missing : FileState::deleted;
  if (lake.settings.table.log && !life.is_in_log(cursor))
    return life.added <= cursor ? FileState::old : FileState::orphan;
  const lake::Task& author = lake.pool[lake.pool.files[index].author];
  const bool is_compacted = author.kind == lake::TaskKind::compaction;
  const analysis::TableView& view =
      (lake.settings.table.log ? lake.logged : lake.listed).at(cursor);
  if (view.twice > 0 && (is_compacted || author.attempt > 1)) return FileState::copy;
  return is_compacted ? FileState::compacted : FileState::small;
}

Tone tone_of(FileState state) {
  constexpr std::array tones{Tone::neutral, Tone::neutral, Tone::danger, Tone::neutral,
                             Tone::neutral, Tone::accent,  Tone::good,   Tone::duplicate};
  return tones.at(static_cast<std::size_t>(state));
}

}  // namespace acklab::exports
