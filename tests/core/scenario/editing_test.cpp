#include <algorithm>
#include <cstdlib>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/settings/table.hpp"
#include "tests/core/scenario/handwriting.hpp"
#include "tests/core/scenario/loading.hpp"

namespace acklab::scenario::testing {
namespace {

using Words = std::vector<std::string>;

std::uint64_t seeds_to_try(std::uint64_t usual) {
  const char* more = std::getenv("ACKLAB_SEEDS");
  return more == nullptr ? usual : std::stoull(more);
}

std::string set(const std::string& text, const Words& assignments, std::string_view lane = {}) {
  return with_settings({"s.toml", text}, lane, assignments).text;
}

Words values_of(const Lane& lane) {
  Words values;
  for (const SettingValue& setting : lane.settings)
    values.push_back(setting.key + "=" + setting.value);
  return values;
}

Words plan_of(const SourceText& source) {
  Words plan;
  for (const sim::Fault& fault : load(source).base.scenario.faults) plan.push_back(describe(fault));
  return plan;
}

Words actions_in(const SourceText& source, std::string_view lane = {}) {
  Words actions;
  for (const WrittenAction& written : actions_of(source, lane))
    actions.push_back(describe(written.action));
  return actions;
}

Words lanes_of(const SourceText& source) {
  Words names;
  for (const Lane& lane : load(source).lanes) names.push_back(lane.name);
  return names;
}

struct Choosable {
  std::string key;
  Words values;
};

std::vector<Choosable> general() {
  return {
      {"title", {R"("a # [b] \" c")", "'d'", "\"\"\"e\n[[fault]]\nseed = 3 \"\"\"\""}},
      {"seed", {"2", "3"}},
      {"broker", {"\"kafka\"", "'sqs'", "\"rabbitmq\""}},
      {"promise", {"[\n\"order\", # why\n]", R"(["no-loss", "progress"])"}},
      {"workload.messages", {"4", "7"}},
      {"workload.opening_balance", {"10", "20"}},
      {"producer.resends", {"1", "\"forever\""}},
      {"kafka.linger.ms", {"1", "\"2\""}},
      {"kafka.retry.backoff.ms", {"10", "20"}},
      {"kafka.retry.backoff.max.ms", {"2000", "3000"}},
      {"sqs.VisibilityTimeout", {"5", "9"}},
  };
}

std::vector<Choosable> per_consumer() {
  return {
      {"handler", {"\"dedup\"", "'upsert'"}},
      {"on_error", {"\"skip\"", "\"dead-letter\""}},
      {"ack", {"\"before\"", "\"auto\"", "\"after\""}},
      {"kafka.max.poll.records", {"1", "2"}},
      {"kafka.linger.ms", {"3", "4"}},
  };
}

struct Sample {
  explicit Sample(std::uint64_t seed) : hand(seed) {
    Fields fields = some_of(general());
    Arrays arrays;
    consumers.resize(hand.below(3));
    for (std::size_t index = 0; index < consumers.size(); ++index) {
      consumers[index] = index == 0 ? "billing" : "mail_room";
      arrays["consumer"].push_back(some_of(per_consumer()));
      arrays["consumer"].back()["name"] = '"' + consumers[index] + '"';
    }
    if (consumers.empty()) fields.merge(some_of(per_consumer(), "consumer."));
    lanes.resize(hand.below(3));
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      lanes[index] = "Lane no. " + std::to_string(index);
      Fields lane = some_of(general());
      lane.merge(some_of(per_consumer(), some_consumers()));
      lane["name"] = '"' + lanes[index] + '"';
      lane["expect.duplicates"] = "0";
      arrays["lane"].push_back(lane);
    }
    for (std::size_t count = hand.below(3); count > 0; --count) {
      arrays["fault"].push_back({{"drop", "'publish'"}, {"message", std::to_string(count + 1)}});
    }
    for (std::size_t count = hand.below(3); count > 0; --count) {
      arrays["action"].push_back(
          {{"at", "'" + std::to_string(count) + "s'"}, {"send.amount", "5"}});
    }
    source = {"s.toml", hand.write(fields, arrays)};
  }

  Fields some_of(const std::vector<Choosable>& settings, const std::string& prefix = {}) {
    Fields fields;
    for (const auto& [key, values] : settings) {
      if (hand.below(3) == 0) fields[prefix + key] = values[hand.below(values.size())];
    }
    return fields;
  }

  std::string some_consumers() {
    if (consumers.empty() || hand.below(2) == 0) return "consumer.";
    return "consumer." + consumers[hand.below(consumers.size())] + ".";
  }

  std::string some_assignment() {
    const bool is_general = hand.below(2) == 0;
    const std::vector<Choosable> settings = is_general ? general() : per_consumer();
    const auto& [key, values] = settings[hand.below(settings.size())];
    return (is_general ? "" : some_consumers()) + key + "=" + values.at(1);
  }

  Handwriting hand;
  Words consumers;
  Words lanes;
  SourceText source;
};

// What every edit keeps: the mark at the start, the kind of line ending, and how the file ends.
void check_style(const std::string& before, const std::string& after) {
  const auto bare_newlines = [](const std::string& text) {
    return std::ranges::count(text, '\n') - std::ranges::count(text, '\r');
  };
  CHECK(before.starts_with("\xEF") == after.starts_with("\xEF"));
  CHECK((has(before, "\r") ? bare_newlines(after) == 0 : !has(after, "\r")));
  if (before.size() > 3 && after.size() > 3) CHECK(before.ends_with('\n') == after.ends_with('\n'));
}

// The lines that are no longer there, or not in their order.
Words lines_changed(const std::string& before, const std::string& after) {
  const auto lines_of = [](const std::string& text) {
    return split(text.substr(text.starts_with("\xEF") ? 3 : 0), '\n');
  };
  const Words now = lines_of(after);
  auto next = now.begin();
  Words changed;
  for (const std::string& line : lines_of(before)) {
    const auto found = std::find(next, now.end(), line);
    if (found == now.end()) changed.push_back(line);
    if (found != now.end() && has(line, "#")) next = found + 1;
  }
  return changed;
}

void check_comments_are_kept(const std::string& before, const std::string& after) {
  check_style(before, after);
  for (const std::string& line : lines_changed(before, after)) CHECK_FALSE(line.starts_with('#'));
}

TEST_CASE("A patched text loads to what --set gives, and its other lines are untouched") {
  for (std::uint64_t seed = 0; seed < seeds_to_try(60); ++seed) {
    Sample sample(seed);
    const std::string assignment = sample.some_assignment();
    const SourceText patched = with_options(sample.source, {{assignment}});
    CAPTURE(seed, assignment, sample.source.text, patched.text);
    const ScenarioFile wanted = load(sample.source, {{assignment}});
    const ScenarioFile got = load(patched);
    CHECK(values_of(got.base) == values_of(wanted.base));
    for (std::size_t lane = 0; lane < sample.lanes.size(); ++lane) {
      CHECK(values_of(got.lanes[lane]) == values_of(wanted.lanes[lane]));
    }
    check_comments_are_kept(sample.source.text, patched.text);
    CHECK(with_options(patched, {{assignment}}).text == patched.text);

    const std::string key = assignment.substr(0, assignment.find('='));
    const std::string own_name = fold(key.substr(key.rfind('.') + 1));
    if (key == "title" || key == "promise") continue;  // their values may span lines
    const bool overrules_a_lane = std::ranges::any_of(got.lanes, [&](const Lane& lane) {
      return std::ranges::any_of(lane.settings, [&](const SettingValue& setting) {
        return setting.origin.layer == Layer::lane && fold(setting.key).ends_with(own_name);
      });
    });
    for (const std::string& line : lines_changed(sample.source.text, patched.text)) {
      CAPTURE(line);
      const bool opens_lane = has(lower_case(line), "[ lane ]") || fold(line).starts_with("lane.");
      CHECK((has(fold(line), own_name) || has(line, "{") || (opens_lane && overrules_a_lane)));
    }
  }
}

TEST_CASE("A lane's setting changes no other lane, and is taken out again") {
  for (std::uint64_t seed = 100; seed < 100 + seeds_to_try(30); ++seed) {
    Sample sample(seed);
    const ScenarioFile before = load(sample.source);
    const std::size_t chosen = sample.hand.below(before.lanes.size());
    const std::string& lane = before.lanes[chosen].name;
    const std::string key = sample.some_consumers() + "kafka.session.timeout.ms";
    const Words assignments{key + "=7000", sample.some_consumers() + "handler=mark-last"};
    const SourceText patched = with_settings(sample.source, lane, assignments);
    CAPTURE(seed, lane, assignments, sample.source.text, patched.text);
    const ScenarioFile wanted = load(sample.source, {assignments});
    const ScenarioFile got = load(patched);
    for (std::size_t index = 0; index < before.lanes.size(); ++index) {
      CHECK(values_of(got.lanes.at(index)) ==
            values_of((index == chosen ? wanted : before).lanes[index]));
    }
    const SourceText reset = without_setting(patched, lane, key);
    CAPTURE(reset.text);
    CHECK(values_of(load(reset).lanes[chosen]) ==
          values_of(load(sample.source, {{assignments[1]}}).lanes[chosen]));
    check_comments_are_kept(sample.source.text, reset.text);
  }
}

TEST_CASE("Faults, actions, lanes and consumers come and go, however the file is written") {
  const sim::Fault lost_order{.site = sim::Site::publish, .subject = {1}, .attempts = {1}};
  for (std::uint64_t seed = 200; seed < 200 + seeds_to_try(25); ++seed) {
    Sample sample(seed);
    SourceText source = sample.source;
    CAPTURE(seed, sample.source.text);
    const auto take_one = [&](Words& words) {
      const std::size_t position = sample.hand.below(words.size());
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(position));
      return position;
    };
    Words plan = plan_of(source);
    plan.push_back(describe(lost_order));
    source = without_fault(with_fault(source, lost_order), take_one(plan));

    Words actions = actions_in(source);
    const PlannedAction redrive{ActionVerb::redrive, {sim::seconds(9)}};
    actions.push_back(describe(redrive));
    source = without_action(with_action(source, redrive), {}, take_one(actions));

    Words lanes = lanes_of(source);
    source = without_lane(with_lane(source, "New \"one\"", lanes.back()), lanes.back());
    source = with_lane_renamed(source, "new \"ONE\"", lanes.back());
    source =
        without_client(with_client(source, Client::consumer, "extra"), Client::consumer, "extra");

    CAPTURE(source.text);
    CHECK(plan_of(source) == plan);
    CHECK(actions_in(source) == actions);
    CHECK(lanes_of(source) == lanes);
    CHECK(values_of(load(source).lanes.back()) == values_of(load(sample.source).lanes.back()));
    check_style(sample.source.text, source.text);
  }
}

TEST_CASE("Every setting can be written, beside all the others") {
  for (const BrokerKind broker : {BrokerKind::kafka, BrokerKind::rabbitmq, BrokerKind::sqs}) {
    const Lane usual = file_of("", {{"broker=" + std::string(name_of(broker))}}).base;
    Words assignments = values_of(usual);
    const std::string text = set("", assignments);
    CAPTURE(text);
    CHECK(values_of(file_of(text).base) == assignments);
  }
}

TEST_CASE("A new line goes where a person would put it") {
  CHECK(set("", {"seed=2", "kafka.acks=1"}) == "seed = 2\n\n[kafka]\nacks = 1\n");
  CHECK(set("# Mine\n\n[[fault]]\ndrop = 'ack'\nmessage = 1", {"broker=sqs", "consumer.count=2"}) ==
        "# Mine\n\nbroker = \"sqs\"\n\n[consumer]\ncount = 2\n\n[[fault]]\ndrop = 'ack'\nmessage = "
        "1");
  CHECK(set("[Consumer]\n  On-Error = 'skip'  # for now\n",
            {"consumer.on_error=retry", "consumer.work=1s"}) ==
        "[Consumer]\n  On-Error = 'retry'  # for now\n  work = \"1s\"\n");
  CHECK(set("kafka = { request.required.acks = 1 }\n", {"kafka.acks=all", "kafka.retries=3"}) ==
        "kafka = { request.required.acks = \"all\", retries = 3 }\n");
  CHECK(set("[[lane]]\nname = 'a'\nexpect.total = 1\n", {"broker=sqs", "seed=2"}, "a") ==
        "seed = 2\n\n[[lane]]\nname = 'a'\nbroker = \"sqs\"\nexpect.total = 1\n");
}

TEST_CASE("A lone [lane] is respelled only where --set overrules it") {
  const SourceText source{"s.toml", "seed = 2\n[lane]\nname = 'a'\nbroker = 'sqs'\n"};
  CHECK(with_options(source, {{"seed=3"}}).text ==
        "seed = 3\n[lane]\nname = 'a'\nbroker = 'sqs'\n");
  CHECK(with_options(source, {{"broker=none"}}).text.ends_with("name = 'a'\nbroker = 'none'\n"));
}

TEST_CASE("What is added and then removed leaves each bundled file as it was") {
  for (const SourceText& source : bundled_scenarios()) {
    CAPTURE(source.name);
    const bool is_messaging = load(source).base.scenario.lab == Lab::messaging;
    const std::string key = is_messaging ? "gateway.key_prefix" : "search.max_outage";
    CHECK(without_setting(with_settings(source, {}, {key + "=9s"}), {}, key).text == source.text);
    if (!is_messaging) continue;
    const PlannedAction send{ActionVerb::send};
    CHECK(without_action(with_action(source, send), {}, actions_of(source, {}).size()).text ==
          source.text);
  }
}

TEST_CASE("Any text is written as text") {
  const std::string title = "a \"b\" \\ 'c'\n[[fault]] # \x01 é";
  CHECK(scenario_of(set("title = 'x'", {"title=" + title})).title == title);
}

TEST_CASE("An ack mode and auto commit are not left to contradict each other") {
  const std::string text = set("[kafka]\nenable.auto.commit = true\n", {"consumer.ack=before"});
  CHECK(scenario_of(text).consumers[0].ack == AckMode::before);
  CHECK(scenario_of(set(text, {"kafka.enable.auto.commit=true"})).consumers[0].ack ==
        AckMode::automatic);
}

TEST_CASE("A configuration is written in below the file, and no credential with it") {
  const SourceText source{"s.toml", "kafka.linger.ms = 7\nconsumer.ack = 'after'\n"};
  const LoadOptions options{
      {"kafka.sasl.password=hunter2", "seed=9"},
      {{"c.properties",
        "producer.linger.ms=1\nacks=1\nenable.auto.commit=true\nconsumer.max.poll.records=3\n"
        "sasl.jaas.config=Plain required password=\"hunter2\";\n"}}};
  const SourceText patched = with_options(source, options);
  CAPTURE(patched.text);
  CHECK(values_of(load(patched).base) == values_of(load(source, options).base));
  CHECK_FALSE(has(patched.text, "hunter2"));
}

TEST_CASE("A second consumer leaves the faults where they were, and takes its own when it goes") {
  const SourceText one{"s.toml",
                       "[consumer]\nname = 'billing'\n\n[[fault]]\ndrop = 'ack'\nmessage = 1\n\n"
                       "[[fault]]\ncrash = 'consumer'\nstep = 'after-effect'\nmessage = 2\n"};
  SourceText two = with_client(one, Client::consumer, "mail");
  for (const sim::Fault& fault : load(two).base.scenario.faults) CHECK(fault.target == "billing");
  two = with_action(two, {ActionVerb::stop, {}, "billing-1"});
  two = with_settings(two, "At most once", {"consumer.billing.work=1s"});
  const Scenario left = load(without_client(two, Client::consumer, "Billing")).base.scenario;
  CHECK((left.consumers.at(0).name == "mail" && left.faults.empty() && left.actions.empty()));
}

TEST_CASE("A lane's own actions are listed after the file's") {
  const SourceText source{"s.toml",
                          "[[lane]]\nname = 'a'\naction.at = '1s'\naction.stop = 'consumer'\n"
                          "[[action]]\nat = '2s'\nsend = true\n"};
  CHECK(actions_in(source, "a") == Words{"Send one more message at 2 s", "Stop consumer at 1 s"});
  CHECK(load(without_action(source, "a", 1)).lanes[0].scenario.actions.empty());
}

TEST_CASE("What cannot be written is refused by name") {
  const auto refusal = [](const auto& edit) -> std::string {
    try {
      edit(SourceText{"s.toml", "[[lane]]\nname = 'a'\n"});
    } catch (const BadInput& error) {
      return error.what();
    }
    return {};
  };
  CHECK(has(refusal([](const auto& file) { with_settings(file, "a", {"brokr=sqs"}); }),
            "\"broker\""));
  CHECK(has(refusal([](const auto& file) { without_setting(file, "a", "brokr"); }), "\"broker\""));
  CHECK(has(refusal([](const auto& file) { with_settings(file, "a", {"seed=x"}); }), "s.toml: "));
  CHECK(has(refusal([](const auto& file) { with_settings(file, "b", {"seed=1"}); }),
            "no lane \"b\""));
  CHECK(has(refusal([](const auto& file) { without_fault(file, 0); }), "no longer"));
  CHECK(has(refusal([](const auto& file) { without_client(file, Client::consumer, "consumer"); }),
            "needs one consumer"));
}

}  // namespace
}  // namespace acklab::scenario::testing
