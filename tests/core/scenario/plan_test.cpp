#include <tuple>

#include "core/scenario/fault_text.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/messages.hpp"
#include "tests/core/scenario/loading.hpp"

// The tables of a scenario: messages, pipelines, faults and actions.
namespace acklab::scenario::testing {
namespace {

using sim::Fault;
using sim::milliseconds;
using sim::seconds;
using sim::Site;
using sim::Verb;
using Attempts = std::vector<sim::Attempt>;

// On one line, so that what follows it starts on the second.
constexpr const char* pipeline =
    "consumer = [{ name = 'enricher', handler = 'forward', to = 'rich' },"
    " { name = 'bill_ing', from = 'rich', handler = 'charge' }]\n";

Fault fault_of(const std::string& fields, const std::string& before = "") {
  return scenario_of(before + "[[fault]]\n" + fields).faults.at(0);
}

auto fields_of(const Fault& fault) {
  return std::tuple(fault.verb, fault.site, fault.target, fault.other_end, fault.subject,
                    fault.attempts, fault.at, fault.chance ? fault.chance->parts : -1L, fault.from,
                    fault.until, fault.duration);
}

std::string node_at(Site step) {
  if (step == Site::after_commit || step == Site::after_publish) return "producer";
  return step == Site::after_store || step == Site::after_confirm ? "broker-1" : "consumer";
}

// One fault for each way to say when it strikes.
void add_occasions(Fault fault, std::vector<Fault>& faults) {
  const bool is_bare = sim::info_of(*fault.site).kind == sim::SiteKind::bare_packet;
  for (const sim::Subject subject : {sim::Subject{}, sim::Subject{3}}) {
    for (const Attempts& attempts : {Attempts{}, Attempts{1}, Attempts{2, 5}}) {
      fault.subject = is_bare ? sim::Subject{} : subject;
      fault.attempts = attempts;
      faults.push_back(fault);
      faults.emplace_back(fault).at = sim::Instant{{1'500'001}};
      faults.emplace_back(fault).chance = sim::Chance{12'345'679};
      faults.emplace_back(fault).from = sim::Instant{seconds(1)};
      faults.emplace_back(fault).until = sim::Instant{seconds(90)};
    }
  }
}

std::vector<Fault> every_kind_of_fault() {
  std::vector<Fault> faults{
      {.verb = Verb::crash, .target = "gateway", .at = sim::Instant{}, .duration = sim::forever},
      {.verb = Verb::pause, .target = "relay", .at = sim::Instant{{1}}, .duration = seconds(2)},
      {Verb::cut, {}, "broker-2", "controller", {}, {}, sim::Instant{seconds(1)}},
  };
  for (const VerbInfo& verb : all_verbs) {
    for (const sim::SiteInfo& site : sim::all_sites) {
      if (!can_strike(verb.verb, site.site) || site.site >= Site::start) continue;
      Fault fault{verb.verb, site.site};
      if (site.kind == sim::SiteKind::step) fault.target = node_at(site.site);
      if (verb.verb == Verb::delay) fault.target = "consumer-1";
      if (!verb.duration_key.empty()) fault.duration = milliseconds(2500);
      add_occasions(fault, faults);
    }
  }
  return faults;
}

TEST_CASE("Every fault, written to a file, loads back the same") {
  const std::vector<Fault> faults = every_kind_of_fault();
  std::string text;
  for (const Fault& fault : faults) text += to_toml(fault);
  const std::vector<Fault> loaded = scenario_of(text).faults;
  REQUIRE(loaded.size() == faults.size());
  REQUIRE(faults.size() > 1000);
  for (std::size_t index = 0; index < faults.size(); ++index) {
    CAPTURE(to_toml(faults[index]), describe(faults[index]));
    REQUIRE((fields_of(loaded[index]) == fields_of(faults[index])));
  }
}

TEST_CASE("A fault has the defaults that its occasion calls for") {
  CHECK(fault_of("drop = 'ack'\nmessage = 2").attempts == Attempts{1});
  CHECK(fault_of("drop = 'ack'\nmessage = 2\nattempt = [3, 1, 3]").attempts == Attempts{1, 3});
  CHECK(fault_of("drop = 'ack'\nchance = 0.01").attempts.empty());
  CHECK(fault_of("drop = 'ack'\nchance = '1%'").chance->parts == 10'000'000);
  CHECK(fault_of("fail = 'handler'\nuntil = '10m'").attempts.empty());
  CHECK(fault_of("drop = 'fetch'").attempts == Attempts{1});
  CHECK(fault_of("duplicate = 'deliver'\nmessage = 1").duration == seconds(1));
  CHECK(fault_of("crash = 'Broker_1'\nat = '2s'").target == "broker-1");
  CHECK(fault_of("cut = ['producer', 'broker']\nat = '1s'").duration == sim::forever);
  CHECK(fault_of("cut = ['producer', 'broker']\nfrom = '1s'\nuntil = '4s'").duration == seconds(3));
  CHECK(scenario_of("[fault]\ndrop = 'ack'\nmessage = 2").faults.size() == 1);
}

TEST_CASE("A fault is told in plain words, and spelled as briefly as it can be") {
  const Fault drop = fault_of("drop = 'publish-ack'\nmessage = 2");
  CHECK(describe(drop) == "Drop the publish ack for 2");
  CHECK(to_toml(drop) == "[[fault]]\ndrop = \"publish-ack\"\nmessage = 2\n");
  CHECK(describe(fault_of("pause = 'consumer'\nstep = 'after-effect'\nmessage = 5\nfor = '90s'")) ==
        "Freeze the consumer after the effect of 5, for 90 s");
  CHECK(describe(fault_of("delay = 'deliver'\nchance = 0.07\nby = '2s'")) ==
        "Delay the delivery of any message by 2 s, 7% of the time");
}

TEST_CASE("A fault that cannot mean one thing is refused") {
  check_refusals(
      {
          {"message = 1", 1, "needs one of drop"},
          {"drop = 'ack'\ncrash = 'broker'", 3, "one verb"},
          {"drop = 'ack'\nmesage = 1", 3, R"(did you mean "message")"},
          {"drop = 'publishack'\nmessage = 1", 2, R"(did you mean "publish-ack")"},
          {"drop = 'join'\nmessage = 1", 2, "one of publish"},
          {"drop = 'ack'", 2, "say when"},
          {"drop = 'ack'\nchance = 5", 3, "from 0 to 1"},
          {"drop = 'ack'\nmessage = 1\nattempt = 0", 4, "from 1"},
          {"drop = 'ack'\nfrom = '2s'\nuntil = '1s'", 4, "later"},
          {"drop = 'fetch'\nmessage = 1", 3, R"(takes "nth")"},
          {"delay = 'ack'\nmessage = 1", 2, R"(needs "by")"},
          {"crash = 'broker'\nat = '1s'\nfor = '1s'", 4, R"(called "down")"},
          {"crash = 'consumer'\nmessage = 1", 3, R"(needs a "step")"},
          {"crash = 'broker'\nstep = 'after-ack'\nmessage = 1", 2, "after-store, after-confirm"},
          {"crash = 'consumr'\nat = '1s'", 2, R"(did you mean "consumer")"},
          {"crash = 'controller'\nat = '1s'", 2, "does not fail"},
          {"cut = ['broker-1']", 2, "two ends"},
      },
      "[[fault]]\n");
}

TEST_CASE("In a pipeline, a fault says which group it means") {
  check_refusals(
      {
          {"[[fault]]\ndrop = 'ack'\nmessage = 1", 3, "enricher, bill_ing"},
          {"[[fault]]\ndrop = 'publish'\nmessage = 1", 3, "producer, enricher"},
          {"[[fault]]\ncrash = 'consumer'\nstep = 'after-ack'\nmessage = 1", 3, "name one"},
      },
      pipeline);
  CHECK(fault_of("drop = 'call'\nmessage = 1", pipeline).target.empty());
  CHECK(fault_of("drop = 'ack'\nmessage = 1\non = 'Bill-ing'", pipeline).target == "bill_ing");
  CHECK(fault_of("crash = 'consumer'\non = 'enricher'\nstep = 'after-ack'\nmessage = 1", pipeline)
            .target == "enricher");
  CHECK(fault_of("crash = 'consumer'\nat = '1s'", pipeline).target == "consumer");
}

TEST_CASE("A node need exist in only one lane") {
  const std::string text = "consumer.name = 'billing'\n[[fault]]\ncrash = 'billing-2'\nat = '1s'\n";
  CHECK(has(error_of(text), "no node named"));
  CHECK(error_of(text + "[[lane]]\nconsumer.count = 2").empty());
}

TEST_CASE("A producer that nobody reads is warned of") {
  const std::string producers = "producer = [{ name = 'a', to = 'x' }, { name = 'b', to = 'y' }]\n";
  CHECK(has(file_of(producers).warnings.at(0), R"(s.toml:1: no consumer reads "y")"));
  CHECK(file_of(producers + "consumer = [{ name = 'c' }, { name = 'd', from = 'y' }]")
            .warnings.empty());
}

TEST_CASE("Producers and consumers must fit together") {
  CHECK(scenario_of("producer.to = 'events'").consumers[0].from == "events");
  check_refusals({
      {"consumer.from = 'order'", 1, R"(did you mean "orders")"},
      {"consumer.handler = 'forward'", 1, R"(needs "to")"},
      {"consumer = { handler = 'forward', to = 'orders' }", 1, "comes back"},
      {"[[consumer]]\n[[consumer]]", 2, "a name of its own"},
      {"producer.name = 'a'\nconsumer.name = 'A'", 2, "a name of its own"},
      {"consumer = [{ name = 'a' }, { name = 'a-2' }]", 1, "another node"},
      {"consumer.name = 'broker-1'", 1, "another node"},
      {"consumer.name = 'a.b'", 1, "dot"},
      {pipeline + std::string("broker = 'none'"), 2, "no second consumer"},
      {"[consumer]\nhandler = 'forward'\nto = 'b'\nworkers = 2\nkafka.transactional.id = 't'", 4,
       "workers = 1"},
  });
}

TEST_CASE("Phases, messages and sends make one workload") {
  const Scenario scenario = scenario_of(R"(
    producer = [{ name = "web" }, { name = "till" }]
    workload.phase = [{ messages = 2 }, { messages = 2, every = "1ms" }]
    message = [{ id = 1, amount = -5, key = "vip", producer = "Till", delivery_mode = 1 }]
    action = [{ at = "9s", send = true }, { at = "8s", send = { amount = 7 } }])");
  const Messages messages(scenario);
  REQUIRE(messages.size() == 6);
  CHECK(messages.due({4}).since_start == milliseconds(201));
  CHECK(messages.amount({1}) == -5);
  CHECK(messages.key_text(messages.key({1})) == "vip");
  CHECK(messages.producer({1}) == ProducerId{1});
  CHECK(messages.extras({1}).persistent == false);
  CHECK(messages.amount({5}) == 7);
  CHECK(messages.due({6}).since_start == seconds(9));
  CHECK(scenario.actions.empty());
  check_refusals({
      {"[[message]]\nid = 6", 2, "the workload has 5"},
      {"[[message]]\nid = 1\n[[message]]\nid = 1", 4, "already"},
      {"[[message]]\namount = 1", 1, R"(needs an "id")"},
  });
}

TEST_CASE("Actions keep their place among the faults") {
  const ScenarioFile file = file_of(R"(
    [[action]]
    at = "1h"
    redrive = true
    rate = 4
    [[fault]]
    crash = "broker"
    at = "1h"
    [[action]]
    at = "1s"
    add_partitions = 2
    [[lane]]
    action = [{ at = "2s", stop = "consumer" }])");
  const std::vector<Action>& actions = file.lanes[0].scenario.actions;
  CHECK(file.base.scenario.actions.size() == 2);
  REQUIRE(actions.size() == 3);
  CHECK(actions[0].faults_before == 0);
  CHECK(std::get<Redrive>(actions[0].what).every == milliseconds(250));
  CHECK(actions[1].faults_before == 1);
  CHECK(std::get<AddPartitions>(actions[1].what).topic == "orders");
  CHECK(std::get<Stop>(actions[2].what).grace == seconds(30));
}

TEST_CASE("Starting a group means its stopped instances, or else a new one") {
  const Scenario scenario = scenario_of(R"(
    consumer = { name = "billing", count = 3 }
    action = [
      { at = "3s", start = "billing", handler = "dedup", kafka.max.poll.records = 1 },
      { at = "1s", stop = "billing-2" },
      { at = "4s", start = "billing", consumer.work = "1s" },
    ])",
                                        {{"consumer.work=5ms"}});
  const auto& restarted = std::get<Start>(scenario.actions.at(0).what);
  const auto& added = std::get<Start>(scenario.actions.at(2).what);
  CHECK(restarted.instance == 2);
  CHECK(restarted.settings.handler == HandlerKind::dedup);
  CHECK(restarted.settings.vendor.kafka.consumer.max_poll_records == 1);
  CHECK(restarted.settings.work == milliseconds(5));
  CHECK(added.instance == 4);
  CHECK(added.settings.work == seconds(1));
  check_refusals(
      {
          {"strat = 'consumer'", 3, R"(did you mean "start")"},
          {"stop = 'consumer'\nsend = true", 4, "one thing"},
          {"stop = 'consumer-2'", 3, "not been started"},
          {"start = 'consumer'\ncount = 2", 4, "cannot set"},
          {"start = 'consumer'\nhandler = 'balance'", 1, "only among"},
          {"redrive = true\nrate = 0", 4, "above zero"},
          {"add_partitions = 1\ntopic = 'other'", 4, "nothing writes"},
      },
      "[[action]]\nat = '1s'\n");
}

TEST_CASE("Bundled scenarios open by name, and load with no warning") {
  for (const SourceText& source : bundled_scenarios()) {
    CAPTURE(source.name);
    CHECK(load(source).warnings.empty());
  }
  CHECK(open_scenario("three-faults").name == "basics/three-faults");
  CHECK(open_scenario("basics/three-faults.toml").name == "basics/three-faults");
  CHECK_THROWS_AS(open_scenario("elsewhere/three-faults"), BadInput);
  CHECK_THROWS_AS(open_scenario(ACKLAB_SOURCE_DIR), BadInput);
}

}  // namespace
}  // namespace acklab::scenario::testing
