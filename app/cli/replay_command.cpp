#include <ostream>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/words.hpp"
#include "core/export/run_file/replay.hpp"
#include "core/messaging/revision.hpp"

namespace acklab::cli {
namespace {

using text::arg;
using text::say;

constexpr std::size_t widest_difference = 40;

std::string difference_text(const exports::RecordDifference& difference) {
  const std::string ended = say("run_file.replay.ended");
  TextTable table;
  table.add({"", say("run_file.replay.stored"), difference.stored.value_or(ended)});
  table.add({"", say("run_file.replay.replayed"), difference.replayed.value_or(ended)});
  return say("run_file.replay.trace_differs", arg("id", difference.id.value)) + '\n' + table.text();
}

std::string outcomes_text(const std::vector<exports::OutcomeDifference>& outcomes) {
  TextTable table;
  table.add({"", say("run_file.replay.field"), say("run_file.replay.stored"),
             say("run_file.replay.replayed")});
  for (const exports::OutcomeDifference& outcome : outcomes) {
    table.add({"", outcome.path(), clipped(exports::text_of(outcome.stored), widest_difference),
               clipped(exports::text_of(outcome.replayed), widest_difference)});
  }
  return say("run_file.replay.outcomes_differ") + '\n' + table.text();
}

std::string replay_text(const exports::Replay& replay) {
  std::string text;
  if (!replay.compares_traces) {
    text = say("run_file.replay.other_revision", arg("stored", replay.stored_revision),
               arg("current", messaging::model_revision)) +
           '\n';
  }
  if (replay.first_difference) text += difference_text(*replay.first_difference);
  if (!replay.outcomes.empty()) text += outcomes_text(replay.outcomes);
  if (!replay.matches()) return text;
  return text +
         say(replay.compares_traces ? "run_file.replay.same_trace"
                                    : "run_file.replay.same_outcomes",
             arg("records", replay.replayed_records),
             arg("hash", analysis::hash_words(replay.replayed_hash))) +
         '\n';
}

}  // namespace

Exit replay_command(const Options& options, const Console& console) {
  const exports::Replay replay = exports::replay(options.file);
  if (replay.altered_table) {
    console.warn(scenario::remark({options.file}, "run_file.replay.altered",
                                  arg("table", *replay.altered_table)));
  }
  console.out << (options.json ? replay_json(replay) : replay_text(replay));
  return replay.matches() ? Exit::done : Exit::failed;
}

}  // namespace acklab::cli
