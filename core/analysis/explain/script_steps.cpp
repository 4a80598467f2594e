#include "core/analysis/explain/script_steps.hpp"

#include "core/scenario/durations.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::ScriptCall;
using sim::Record;
using sim::RecordId;

// The call that the consumer behind that record was making.
RecordId call_behind(const Evidence& evidence, RecordId id) {
  const Record& record = evidence[id];
  const sim::NodeId consumer =
      evidence.topology().group_of(record.node) ? record.node : record.peer;
  return evidence.last(evidence.about(record.subject, {.to = id}), [&](const Record& earlier) {
    return earlier.kind == Event::script_called && earlier.node == consumer;
  });
}

// "line 4 of mine.lua", for a record of a script's.
Chain::Field line_of(const Evidence& evidence, RecordId id) {
  const Record& record = evidence[id];
  if (!id) return {"line", text::say("script.explain.the_script")};
  const auto& script = evidence.consumer_settings(record.node, record.time).script;
  return {"line", text::say("script.explain.line", text::arg("line", record.value),
                            text::arg("file", script ? script->label() : ""))};
}

std::string_view why_script_pays_again(const Evidence& evidence, Stretch effects) {
  const Record& again = evidence[effects.to];
  const RecordId first = evidence.handling_behind(effects.from);
  const RecordId second = evidence.handling_behind(effects.to);
  if (first == second) return "script.explain.twice.in_one";
  const auto is_marker = [&](const Record& record) {
    return record.kind == Event::dedup_row_stored &&
           evidence.topology().group_of(record.node) == evidence.topology().group_of(again.node);
  };
  const RecordId marked = evidence.first(evidence.about(again.subject), is_marker);
  if (!marked) return "script.explain.twice.no_marker";
  const RecordId look =
      evidence.first(evidence.about(again.subject, {second, effects.to}), is(Event::script_called));
  return marked > look ? "script.explain.twice.marker_late" : "script.explain.twice.unheeded";
}

}  // namespace

std::string when_call_was_struck(const Chain& chain, RecordId strike) {
  const Evidence& evidence = chain.evidence();
  return chain.sentence(strike, "script.explain.struck",
                        {line_of(evidence, call_behind(evidence, strike))});
}

void conclude_script_repeats(Chain& chain, Stretch effects, RecordId removal) {
  const Evidence& evidence = chain.evidence();
  const Record& start = evidence[evidence.handling_behind(effects.to)];
  const scenario::ConsumerSettings& settings = evidence.consumer_settings(start.node, start.time);
  RecordId cause = removal;
  while (evidence[cause].kind == Event::dedup_row_removed) cause = evidence[cause].trigger;
  if (removal && evidence[cause].kind == Event::script_called &&
      evidence[cause].time == evidence[removal].time) {
    chain.tell(removal, "script.explain.marker_deleted", {line_of(evidence, cause)});
  } else if (removal && settings.dedup_ttl) {
    chain.tell(removal, "explain.marker_purged",
               {{"length", scenario::format_duration(*settings.dedup_ttl)}});
  }
  const RecordId undone =
      evidence.last(evidence.about(start.subject, effects), is(Event::script_rolled_back));
  chain.tell(undone, "script.explain.rolled_back", {line_of(evidence, undone)});

  std::string_view key = "script.explain.twice.forwarded";
  if (settings.handler == scenario::HandlerKind::charge) key = "script.explain.twice.gateway";
  if (settings.handler == scenario::HandlerKind::append)
    key = removal ? "script.explain.twice.marker_gone" : why_script_pays_again(evidence, effects);
  chain.conclude(key, {line_of(evidence, call_behind(evidence, effects.to))});
}

void narrate_script_loss(Chain& chain, scenario::GroupId group) {
  const Evidence& evidence = chain.evidence();
  const RecordIds life = evidence.about(chain.question().message);
  const auto first_own = [&](const Evidence::Test& test) {
    return evidence.first(life, [&](const Record& record) {
      return test(record) && evidence.topology().group_of(record.node) == group;
    });
  };
  const RecordId acked = first_own(is(Event::script_called, ScriptCall::ack));
  chain.tell(acked, "script.explain.acked_early", {line_of(evidence, acked)});
  const RecordId undone = first_own(is(Event::script_rolled_back));
  chain.tell(undone, "script.explain.rolled_back", {line_of(evidence, undone)});

  const RecordId skipped = first_own(is(Event::handler_ended, messaging::Outcome::skipped));
  if (!skipped) return;
  const RecordId marked = first_own(is(Event::dedup_row_stored));
  chain.tell(marked, "script.explain.marked_apart",
             {line_of(evidence, marked ? call_behind(evidence, marked) : marked)});
  chain.tell(evidence.first(life, is(Event::reply_replayed)), "explain.skipped.replayed");
  const RecordId last_call = call_behind(evidence, skipped);
  const bool has_called = last_call && last_call > evidence.handling_behind(skipped);
  chain.tell(skipped, has_called ? "script.explain.returned_after" : "script.explain.returned",
             {line_of(evidence, last_call)});
}

}  // namespace acklab::analysis
