#include "core/messaging/script/script_handler.hpp"

#include <array>
#include <utility>

#include "core/messaging/names.hpp"
#include "core/messaging/script/variables.hpp"
#include "core/scenario/saved_text.hpp"

namespace acklab::messaging {
namespace {

using Intent = store::ScriptStore::Intent;
using Moment = ScriptNote::Moment;
using scenario::HandlerKind;

// So each call has an instant of its own, where a replay can stand.
constexpr Duration call_return_time{100};

// By BrokenRule::Rule.
constexpr auto rule_keys = std::to_array<std::string_view>(
    {"script.error.sql_forbidden", "script.error.sql_transaction", "script.error.one_statement",
     "script.error.ledger", "script.error.other_payment", "script.error.other_marker",
     "script.error.sql_steps", "script.error.sql_rows"});

// The run ends after the current event, and only its first error is told.
sim::RecordId record_error(const Workbench& bench, MessageId message, std::uint32_t line,
                           std::string error) {
  std::optional<ScriptError>& first = bench.world.script_log.error;
  if (first) return {};
  first = {bench.settings.script->label(), line, std::move(error)};
  return bench.node.record({.kind = Event::script_failed, .subject = message, .value = line});
}

ScriptCall call_for(Request request, Intent intent) {
  if (request <= Request::query)
    return intent == Intent::reads ? ScriptCall::read : ScriptCall::write;
  constexpr int offset = static_cast<int>(ScriptCall::begin) - static_cast<int>(Request::begin);
  static_assert(static_cast<int>(Request::ack) + offset == static_cast<int>(ScriptCall::ack));
  return static_cast<ScriptCall>(static_cast<int>(request) + offset);
}

std::optional<HandlerKind> effect_of(Request request, Intent intent) {
  if (intent == Intent::pays) return HandlerKind::append;
  if (request == Request::charge) return HandlerKind::charge;
  return request == Request::publish ? std::optional(HandlerKind::forward) : std::nullopt;
}

// In the script's own terms.
std::string reply_text(Request request, const ScriptReply& reply) {
  if (!reply.error.empty() || !reply.failure.empty())
    return "error " + quoted_text(reply.error + reply.failure);
  const auto& rows = reply.answer.rows;
  switch (request) {
    case Request::exec:
      return std::to_string(reply.answer.changed);
    case Request::value: {
      if (rows.empty() || std::holds_alternative<std::monostate>(rows[0][0])) return "nil";
      const std::string text = store::text_of(rows[0][0]);
      return std::holds_alternative<std::string>(rows[0][0]) ? quoted_text(text) : text;
    }
    case Request::query:
      return rows.empty() ? "{}" : "{…} #" + std::to_string(rows.size());
    case Request::charge:
    case Request::ack:
      return reply.flag ? "true" : "false";
    default:
      return {};
  }
}

}  // namespace

std::unique_ptr<Interpreter> start_script(const Workbench& bench) {
  auto interpreter = std::make_unique<Interpreter>(ScriptSurroundings{
      [&node = bench.node] { return node.now(); },
      [&database = bench.business.for_scripts()] { return database.unique_number(); }});
  ScriptStop stop = interpreter->load(*bench.settings.script);
  if (stop.kind == ScriptStop::Kind::error)
    record_error(bench, {}, stop.line, std::move(stop.error));
  return interpreter;
}

ScriptHandler::ScriptHandler(const Workbench& bench, Interpreter& interpreter, Ack ack,
                             Handler::Done done)
    : bench_(bench), interpreter_(interpreter), ack_(std::move(ack)), done_(std::move(done)) {}

void ScriptHandler::start(const Delivery& delivery, sim::RecordId record) {
  if (bench_.world.script_log.error) return;
  const scenario::Messages& messages = bench_.world.messages();
  task_.message = {delivery.message, messages.key_text(messages.key(delivery.message)),
                   messages.amount(delivery.message), delivery.earlier_deliveries + 1};
  progress_ = {record, record};
  stop_ = interpreter_.start(task_);
  follow();
}

void ScriptHandler::note_end(sim::RecordId record) {
  progress_.last_record = record;
  take_note(Moment::end);
}

void ScriptHandler::take_note(Moment moment) {
  ScriptLog& log = bench_.world.script_log;
  std::string printed = interpreter_.take_printed();
  if (!log.keeps_notes || (log.notes.size() >= most_script_notes && !log.error)) return;
  log.notes.push_back({moment, bench_.node.now(), progress_.start, progress_.last_record,
                       bench_.node.id(), message(), stop_.line, interpreter_.variables(task_),
                       std::move(printed)});
}

void ScriptHandler::resume() {
  if (bench_.world.script_log.error) return;
  stop_ = interpreter_.resume(task_, reply_);
  follow();
}

void ScriptHandler::follow() {
  const std::string sql_error = std::exchange(reply_, {}).error;
  switch (stop_.kind) {
    case ScriptStop::Kind::call:
      return prepare_call();
    case ScriptStop::Kind::error:
      return stop_with(
          scenario::with_lookalike_named(stop_.error, stop_.error == sql_error ? sql_error : ""));
    case ScriptStop::Kind::returned:
      if (progress_.transaction_line > 0 && database().store().has_changes()) {
        stop_.line = progress_.transaction_line;
        return stop_for("script.error.uncommitted");
      }
      break;
    case ScriptStop::Kind::failed:
      break;
  }
  if (std::exchange(progress_.transaction_line, 0) > 0) database().abandon();
  // A failure takes the handler's time too, or its retries would all fall in one instant.
  return progress_.has_worked ? wind_up() : work_then(&ScriptHandler::wind_up);
}

bool ScriptHandler::attempt(const std::function<void()>& sql) {
  try {
    sql();
  } catch (const store::BrokenRule& broken) {
    stop_for(rule_keys.at(static_cast<std::size_t>(broken.rule)));
    return false;
  } catch (const store::SqlError& error) {
    reply_.error = error.what();
  }
  return true;
}

void ScriptHandler::prepare_call() {
  if (progress_.calls == sim::most_calls) return stop_for("script.error.calls");
  const Request request = task_.request;
  Intent intent = Intent::reads;
  const auto inspect = [&] {
    intent = database().store().intent_of(std::get<std::string>(stop_.arguments.front()));
  };
  if (request <= Request::query && !attempt(inspect)) return;
  call_ = call_for(request, intent);
  const std::optional<HandlerKind> effect = effect_of(request, intent);
  if (effect && effect != bench_.settings.handler) return stop_for("script.error.two_effects");
  const Topology& topology = bench_.world.topology;
  if (intent == Intent::writes && !topology[topology.group_of(bench_.node.id())].dedup_table)
    return stop_for("script.error.unnamed_table");

  const bool is_in_transaction = progress_.transaction_line > 0;
  if (call_ == ScriptCall::begin && is_in_transaction) return stop_for("script.error.begun");
  if (call_ == ScriptCall::commit && !is_in_transaction) return stop_for("script.error.not_begun");
  const bool needs_work = (effect || call_ == ScriptCall::begin) && !progress_.has_worked;
  return needs_work ? work_then(&ScriptHandler::make_call) : make_call();
}

// What a built-in handler does before its effect.
void ScriptHandler::work_then(Next next) {
  progress_.has_worked = true;
  take_note(Moment::work);
  const Duration work =
      bench_.world.messages().extras(message()).work.value_or(bench_.settings.work);
  bench_.node.after(work, [this, next] {
    bench_.node.step(Site::before_effect, message(), [this, next] {
      if (bench_.node.fails(Site::handler, message(), bench_.node.id())) reply_.failure = "fault";
      (this->*next)();
    });
  });
}

void ScriptHandler::make_call() {
  if (!reply_.failure.empty()) return resume();
  const std::size_t notes = bench_.world.script_log.notes.size();
  progress_.last_record = bench_.node.record({.kind = Event::script_called,
                                              .detail = call_,
                                              .subject = message(),
                                              .item = ++progress_.calls,
                                              .value = stop_.line});
  take_note(Moment::call);
  progress_.call_note.reset();
  if (bench_.world.script_log.notes.size() > notes) progress_.call_note = notes;
  if (!reply_.error.empty()) return finish_call();

  switch (call_) {
    case ScriptCall::read:
      return run_sql();
    case ScriptCall::write:
      if (progress_.transaction_line > 0) return run_sql();
      return database().lock({&bench_.node, message(), stop_.line, [this] { run_sql(); }});
    case ScriptCall::begin:
      return database().lock({&bench_.node, message(), stop_.line, [this] {
                                progress_.transaction_line = std::max(stop_.line, 1U);
                                finish_call();
                              }});
    case ScriptCall::commit:
    case ScriptCall::rollback:
      end_transaction();
      return finish_call();
    case ScriptCall::charge:
      return charge();
    case ScriptCall::publish:
      return publish();
    case ScriptCall::ack:
      return ack_([this](bool is_accepted) {
        reply_.flag = is_accepted;
        finish_call();
      });
  }
}

void ScriptHandler::run_sql() {
  const bool is_by_itself = progress_.transaction_line == 0;
  const store::Occasion occasion{
      {message(), task_.message.key, task_.message.amount},
      bench_.node.now(),
      bench_.node.luck(sim::Purpose::sql, message(), 0).with(database().unique_number()),
      progress_.sql_steps_left};
  const bool goes_on = attempt([&] {
    const auto& sql = std::get<std::string>(stop_.arguments.front());
    const auto values = std::span(stop_.arguments).subspan(1);
    store::ScriptStore& tables = database().store();
    reply_.answer = call_ == ScriptCall::read && is_by_itself
                        ? tables.read_committed(sql, values, occasion)
                        : tables.run(sql, values, occasion);
  });
  if (!goes_on) return;
  if (call_ == ScriptCall::write && is_by_itself && database().commit())
    progress_.reached_effect = progress_.had_effect = true;
  finish_call();
}

void ScriptHandler::end_transaction() {
  if (std::exchange(progress_.transaction_line, 0) == 0) return;
  if (call_ == ScriptCall::rollback) {
    database().rollback();
  } else if (database().commit()) {
    progress_.reached_effect = progress_.had_effect = true;
  }
}

void ScriptHandler::charge() {
  const auto* key = std::get_if<std::string>(&stop_.arguments.front());
  bench_.gateway->call_with_key(message(), key == nullptr ? "" : *key, [this](GatewayReply reply) {
    if (reply.problem) {
      reply_.failure = name_of(*reply.problem);
    } else {
      reply_.flag = !reply.is_replayed;
      progress_.reached_effect = true;
      progress_.had_effect = progress_.had_effect || !reply.is_replayed;
    }
    finish_call();
  });
}

void ScriptHandler::publish() {
  bench_.output->publish(message(), [this](Published published) {
    if (published == Published::failed || published == Published::unknown) {
      reply_.failure = published == Published::failed ? "publish_failed" : "publish_unconfirmed";
    } else {
      progress_.reached_effect = progress_.had_effect = true;
    }
    finish_call();
  });
}

void ScriptHandler::finish_call() {
  bench_.node.after(call_return_time, [this] { pass_call(); });
}

void ScriptHandler::pass_call() {
  if (progress_.call_note) {
    ScriptNote& note = bench_.world.script_log.notes[*progress_.call_note];
    note.returned = reply_text(task_.request, reply_);
    note.returned_at = bench_.node.now();
  }
  bench_.node.step(sim::call_site(progress_.calls), message(), [this] {
    if (!progress_.reached_effect || std::exchange(progress_.passed_after_effect, true))
      return resume();
    bench_.node.step(Site::after_effect, message(), [this] { resume(); });
  });
}

void ScriptHandler::wind_up() {
  if (stop_.kind == ScriptStop::Kind::failed || !reply_.failure.empty())
    return end(Outcome::failed);
  const Outcome outcome = progress_.had_effect ? Outcome::applied : Outcome::skipped;
  if (progress_.passed_after_effect) return end(outcome);
  bench_.node.step(Site::after_effect, message(), [this, outcome] { end(outcome); });
}

void ScriptHandler::end(Outcome outcome) {
  bench_.world.script_log.work +=
      static_cast<std::uint64_t>(script_limits::instructions - task_.instructions_left +
                                 script_limits::sql_steps - progress_.sql_steps_left);
  interpreter_.forget(task_);
  done_(outcome);
}

void ScriptHandler::stop_for(std::string_view key) {
  stop_with(breach_words(key));
}

// The handler never ends, so its message stays in hand.
void ScriptHandler::stop_with(std::string error) {
  const sim::RecordId record = record_error(bench_, message(), stop_.line, std::move(error));
  if (!record) return;
  progress_.last_record = record;
  take_note(Moment::error);
}

}  // namespace acklab::messaging
