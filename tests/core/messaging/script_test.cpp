#include <array>
#include <set>
#include <utility>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/checker.hpp"
#include "core/analysis/database/database.hpp"
#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/explain/question.hpp"
#include "core/analysis/search/search.hpp"
#include "core/analysis/sequence/captions.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/messaging/model.hpp"
#include "core/scenario/editing/script_edits.hpp"
#include "core/scenario/load.hpp"
#include "tests/core/messaging/scripted.hpp"
#include "tests/optimised.hpp"

namespace acklab::testing {
namespace {

std::string once() {
  return "db.begin()\nif" + mark() + "== 1 then\n" + pay() + "end\ndb.commit()";
}

std::string two_on_a_queue() {
  return "broker = 'rabbitmq'\nconsumer.count = 2\n";
}

scenario::Scenario loaded(const std::string& text, std::vector<std::string> changes) {
  return scenario::load({"test.toml", text + "\n[[lane]]\nname = 'only'"}, {std::move(changes)})
      .base.scenario;
}

std::string crash_after(int call, int message = 1) {
  return "fault = [{crash = 'consumer', step = 'call-" + std::to_string(call) +
         "', message = " + std::to_string(message) + "}]\n";
}

TEST_CASE("A script and the built-in handler that it is the twin of get the same verdict",
          "[script]") {
  const std::vector<std::vector<std::string>> handlers{
      {"consumer.handler=append"},
      {"consumer.handler=upsert"},
      {"consumer.handler=dedup"},
      {"consumer.handler=dedup", "consumer.dedup_ttl=5s"},
      {"consumer.handler=mark-first"},
      {"consumer.handler=mark-last"},
      {"consumer.handler=charge"},
      {"consumer.handler=charge", "gateway.idempotency_key=message-id"},
      {"consumer.handler=charge", "gateway.idempotency_key=per-attempt"},
      {"consumer.handler=claim", "consumer.claim_ttl=2s"},
      {"consumer.handler=forward", "consumer.to=out"}};
  std::set<analysis::Verdict> verdicts;
  for (const std::string broker : {"rabbitmq", "kafka", "sqs"}) {
    for (const std::vector<std::string>& changes : handlers) {
      for (const std::string promise : {"no-loss", "no-duplicates"}) {
        const std::string text =
            fmt::format("workload.messages = 1\nconsumer.count = 2\nbroker = '{}'\npromise = '{}'",
                        broker, promise);
        CAPTURE(text, changes);
        const scenario::Scenario built_in = loaded(text, changes);
        std::vector<std::string> scripted = changes;
        scripted.push_back("consumer.handler=" + scenario::script_for(built_in, {0}));
        const analysis::SearchResult theirs = analysis::search(built_in);
        const analysis::SearchResult ours = analysis::search(loaded(text, scripted));
        CHECK(ours.verdict == theirs.verdict);
        CHECK(ours.outcome.broken == theirs.outcome.broken);
        verdicts.insert(ours.verdict);
      }
    }
    if (!is_optimised) break;
  }
  CHECK(verdicts == std::set{analysis::Verdict::broken, analysis::Verdict::holds});
}

TEST_CASE("The steps of the built-in handlers mean the same to their twins", "[script]") {
  const std::string text = R"(broker = "rabbitmq"
      fault = [{crash = "consumer", step = "before-effect", message = 1},
               {crash = "consumer", step = "after-effect", message = 2},
               {fail = "handler", message = 3}, {drop = "ack", message = 4}])";
  for (const std::string handler : {"append", "dedup", "mark-first", "mark-last", "charge"}) {
    CAPTURE(handler);
    const Play built_in(text, {"consumer.handler=" + handler});
    const Play twin =
        play_script(scenario::script_for(loaded(text, {"consumer.handler=" + handler}), {0}), text);
    CHECK(twin.effects() == built_in.effects());
    CHECK(twin.tell("handler_ended", "{message}{detail}") ==
          built_in.tell("handler_ended", "{message}{detail}"));
  }
}

TEST_CASE("A crash after any call of a transaction rolls it back", "[script]") {
  for (int call = 1; call <= 4; ++call) {
    CAPTURE(call);
    const Play play = play_script(handling(once()), "broker = 'rabbitmq'\n" + crash_after(call, 2));
    CHECK(play.handled() == "1 2 2 3 4 5");
    CHECK(play.effects() == "1 2 3 4 5");
    CHECK(play.group().dedup_rows == 5);
    CHECK(play.tell("script_rolled_back", "line {value}") ==
          (call == 2 || call == 3 ? "line 2" : ""));
  }
  CHECK(play_script(handling(once()), crash_after(5)).report().unfired_faults.size() == 1);
}

TEST_CASE("A frozen writer keeps the lock, and readers see only what is committed", "[script]") {
  const std::string count = "print(db.value('SELECT count(*) FROM processed_messages'))\n";
  const Play play =
      play_script(handling(count + once()), two_on_a_queue() + R"(workload.messages = 4
      workload.every = "1s"
      fault = [{pause = "consumer", step = "call-4", message = 2, for = "1500ms"}])");
  CHECK(printed_by(play) == "0 1 1 3 ");
  CHECK(play.tell("script_waits", "{message} for {peer}") == "3 for consumer-2");
  CHECK(play.tell("effect", "{message}@{ms}") == "1@14 2@2514 3@2514 4@3014");
}

TEST_CASE("The lock passes on when its holder, or the next in line, crashes", "[script]") {
  const Play play = play_script(handling(once()), R"(broker = "rabbitmq"
      consumer.count = 3
      workload.messages = 3
      fault = [{pause = "consumer", step = "call-2", message = 1, for = "forever"},
               {crash = "consumer-2", at = "1s", down = "forever"},
               {crash = "consumer-1", at = "2s", down = "forever"}])");
  CHECK(play.tell("effect", "{message}@{s}").starts_with("3@2"));
  CHECK(play.group().total == 300);
}

TEST_CASE("A crash clears a script's variables", "[script]") {
  const Play play =
      play_script("local count = 0\n" + handling("count = count + 1 print(count)" + pay()),
                  "broker = 'rabbitmq'\nworkload.messages = 3\n" + crash_after(1, 2));
  CHECK(printed_by(play) == "1 2 1 2 ");
  const messaging::ScriptNote& note = play.run().script_notes.at(1);
  REQUIRE(note.variables.size() == 2);
  CHECK(note.line == 3);
  CHECK(note.returned == "1");
  CHECK(note.variables[0].value == R"({amount = 100, attempt = 1, id = 1, key = "key-1"})");
  CHECK(note.variables[1].name == "count");
  CHECK(note.variables[1].outlasts_delivery);
}

TEST_CASE("A script that acks first loses the message that it crashes on", "[script]") {
  for (const std::string broker : {"kafka", "rabbitmq", "sqs", "none"}) {
    CAPTURE(broker);
    const std::string text = "broker = '" + broker + "'\n";
    CHECK(play_script(handling("ack()" + pay()), text + crash_after(1, 2)).lost() == "2");
    const Play twice = play_script(handling(pay() + "ack() ack()"), text);
    CHECK(twice.effects() == "1 2 3 4 5");
    CHECK(twice.report().requests == Play(text).report().requests);
  }
}

TEST_CASE("A failure is the consumer's to deal with, unless the script catches it", "[script]") {
  const std::string picky =
      handling("db.begin()" + pay() + "if msg.id == 2 then fail() end db.commit()");
  const Play dead = play_script(picky, "broker = 'sqs'\nconsumer.on_error = 'dead-letter'");
  CHECK(dead.effects() == "1 3 4 5");
  CHECK(dead.dead_lettered() == "2");

  const std::string refused = R"(broker = "rabbitmq"
      workload.messages = 1
      gateway = {retries = 0, charges_on_error = false}
      fault = [{fail = "gateway", message = 1}])";
  CHECK(play_script(handling("gateway.charge(msg)"), refused).handled() == "1 1");
  const Play swallowed = play_script(handling("print(pcall(gateway.charge, msg))"), refused);
  CHECK(printed_by(swallowed) == "false http_500 ");
  CHECK(swallowed.lost() == "1");
  const Play passed_on = play_script(
      handling("local ok, why = pcall(gateway.charge, msg) if not ok then error(why) end"),
      refused);
  CHECK(error_of(passed_on) == "none");
  CHECK(passed_on.handled() == "1 1");
}

TEST_CASE("A row for each key is enough to dedup an ordered stream", "[script]") {
  const std::string high_water = handling(R"lua(db.begin()
      local last = db.value("SELECT max(message_id) FROM processed_messages WHERE key = ?", msg.key)
      if msg.id > (last or 0) then
        db.exec("DELETE FROM processed_messages WHERE key = ?", msg.key))lua" +
                                          mark() + pay() + R"(end
      db.commit())");
  const scenario::Scenario scenario = loaded(
      "semantics = 'exactly-once'\nworkload = {messages = 4, keys = 2}\nsearch.kinds = 'crash'",
      {"consumer.handler=" + high_water});
  CHECK(analysis::run(scenario).report.last_group().peak_dedup_rows == 2);
  CHECK(analysis::search(scenario).verdict == analysis::Verdict::holds);
}

// Scripts of random calls, under random faults.
std::string random_script(sim::Luck luck) {
  const std::array effects{pay(), std::string(" gateway.charge(msg, msg.id) "),
                           std::string(" publish(msg) ")};
  const std::vector<std::string> lines{
      effects.at(luck.below(3)),
      effects.at(luck.below(3)),
      mark(),
      "ack()",
      "if not open then db.begin() open = true end",
      "db.rollback() open = false",
      "if open then db.commit() open = false end",
      "db.query('SELECT * FROM processed_messages')",
      "db.exec('DELETE FROM processed_messages')",
      "db.exec('UPDATE OR REPLACE processed_messages SET message_id = ?, done = 0', msg.id)",
      R"(if not pcall(db.exec, 'INSERT OR ROLLBACK INTO processed_messages (message_id) VALUES (?)',
                      msg.id) then print() end)",
      "if msg.attempt == 1 and now() < 1e5 then fail() end"};
  std::string body = "local open\n";
  for (std::uint64_t line = 0; line < 7; ++line)
    body += lines[luck.with(line).below(lines.size())] + "\n";
  return handling(body + "if open then db.commit() end");
}

scenario::Scenario random_scripted(std::uint64_t seed) {
  const sim::Luck luck(seed);
  const std::string script = random_script(luck);
  const auto pick = [&](std::string_view key, std::initializer_list<const char*> values) {
    return std::string(key) + "=" + values.begin()[luck.with(key).below(values.size())];
  };
  return loaded(R"(workload = {messages = 4, every = "5ms"}
      consumer.to = "out"
      until = "10m"
      fault = [{crash = "consumer", step = "call-2", chance = 0.1},
               {pause = "consumer", step = "call-3", chance = 0.1, for = "70s"},
               {crash = "consumer", step = "after-effect", chance = 0.1},
               {fail = "handler", chance = 0.1}, {drop = "ack", chance = 0.1}])",
                {"consumer.handler=" + script, "seed=" + std::to_string(seed),
                 pick("broker", {"kafka", "rabbitmq", "sqs"}), pick("consumer.count", {"1", "3"}),
                 pick("consumer.workers", {"1", "2"}), pick("consumer.dedup_ttl", {"none", "20ms"}),
                 pick("consumer.ack", {"before", "after", "after-batch", "contiguous", "auto"})});
}

TEST_CASE("Whatever a script does, the trace tells what is in the real tables", "[script]") {
  for (std::uint64_t seed = 1; seed <= (is_optimised ? 400 : 60); ++seed) {
    const scenario::Scenario scenario = random_scripted(seed);
    CAPTURE(seed, scenario.consumers[0].script->text);
    messaging::Model model(scenario);
    analysis::Checker checker(scenario, model.topology());
    const analysis::Report report = checker.finish(model.run(checker, sim::Keep::nothing));
    const analysis::Run run = analysis::run(scenario, sim::Keep::trace);
    REQUIRE_FALSE(run.report.script_error);
    CHECK(run.report.trace_hash == report.trace_hash);
    if (report.status != analysis::Status::drained) continue;
    const auto rows = model.database_of(scenario::GroupId{0})
                          .prepare("SELECT count(*) FROM processed_messages")
                          .query();
    CHECK(std::cmp_equal(rows.front(), report.last_group().dedup_rows));
    if (scenario.consumers[0].handler == scenario::HandlerKind::append)
      CHECK(model.stored_total({0}) == report.last_group().total);
  }
}

TEST_CASE("Whatever a script does can be put in words", "[script]") {
  std::string words;
  for (std::uint64_t seed = 1; seed <= (is_optimised ? 300 : 40); ++seed) {
    const scenario::Scenario scenario = random_scripted(seed);
    CAPTURE(seed, scenario.consumers[0].script->text);
    const analysis::Run run = analysis::run(scenario, sim::Keep::trace);
    if (run.trace.size() > 2000) continue;
    for (sim::RecordId id{0}; id.value < run.trace.size(); ++id.value)
      words += analysis::sentence_of(run, scenario.broker, id);
    const auto sequence = analysis::sequence::sequence_of(scenario, run);
    const auto layout = analysis::sequence::lay_out(sequence);
    for (const auto& row : layout.rows) words += caption_of(layout, row);
    CHECK_FALSE(analysis::fold_database(scenario, run).tables.empty());
    const analysis::Evidence evidence(scenario, run);
    for (const analysis::Anomaly& anomaly : run.report.last_group().anomalies) {
      const analysis::Explanation explanation =
          analysis::explain(evidence, analysis::question_about(anomaly, {0}));
      for (const analysis::Step& step : explanation.steps) words += step.sentence;
    }
  }
  for (const char* told :
       {"begins a transaction for 1 (call 1, line", ": commit", "waits for the lock",
        "crashed just after line", "was rolled back", "paid again"}) {
    CAPTURE(told);
    CHECK(words.find(told) != std::string::npos);
  }
}

}  // namespace
}  // namespace acklab::testing
