#include "core/analysis/sequence/data_items.hpp"

#include <algorithm>

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/lake/lake_run.hpp"
#include "core/batch/events.hpp"

namespace acklab::analysis::sequence {
namespace {

bool is_among(const sim::Record& record, std::initializer_list<sim::Code> kinds) {
  return std::ranges::find(kinds, record.kind) != kinds.end();
}

}  // namespace

bool is_setback(const sim::Record& record) {
  using batch::Event;
  using Lake = lake::Event;
  return is_among(
      record, {Event::try_died, Event::try_timed_out, Event::run_failed, Event::rolled_back,
               Event::statement_failed, Lake::outcome_unknown, Lake::conflict_found,
               Lake::compaction_failed, Lake::gave_up, Lake::read_failed, Lake::version_absent});
}

std::optional<Item> data_item_of(const Sequence& sequence, sim::RecordId id) {
  const Run& run = *sequence.run;
  const sim::Record& record = sequence[id];
  const bool was_there =
      run.lake && run.lake->pool[lake::TaskId{record.item}].kind == lake::TaskKind::beginning;
  if (was_there || data_lab(run.report.lab)->words(run, id, Voice::caption).empty())
    return std::nullopt;

  const LifelineId own = sequence.lifelines.of_node[record.node.value];
  const LifelineId store = sequence.lifelines.database_of_node[record.node.value];
  if (is_among(record,
               {batch::Event::rows_deleted, batch::Event::rows_written, batch::Event::committed,
                lake::Event::file_written, lake::Event::file_deleted})) {
    return Item{.from = own, .to = store, .form = Form::write, .topic = Topic::effects};
  }
  if (is_among(record, {lake::Event::files_read, lake::Event::read_finished})) {
    return Item{.from = store, .to = own, .form = Form::write, .topic = Topic::effects};
  }
  const LifelineId line = record.kind == batch::Event::order_arrived ? store : own;
  return Item{.from = line,
              .to = line,
              .form = Form::note,
              .topic = Topic::remarks,
              .mark = is_setback(record) ? Mark::error : Mark::none};
}

}  // namespace acklab::analysis::sequence
