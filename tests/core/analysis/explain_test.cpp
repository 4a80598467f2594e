#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/analysis/explain/answers.hpp"
#include "core/scenario/library.hpp"

namespace acklab::analysis {
namespace {

using Catch::Matchers::ContainsSubstring;
using Lines = std::vector<std::string>;

struct Asked {
  Asked(const std::string& text, Harm harm, std::uint32_t message) {
    const scenario::SourceText source{"test.toml", text};
    const scenario::Lane lane = scenario::load(source).base;
    const Run played = run(lane.scenario, sim::Keep::trace);
    const std::vector<Question> questions = questions_of(played);
    const auto question = std::ranges::find_if(questions, [&](const Question& each) {
      return each.harm == harm && each.message.value == message;
    });
    REQUIRE(question != questions.end());
    given = answer(source, lane, Evidence(lane.scenario, played), *question);
    for (const Step& step : given.explanation.steps) {
      sentences.push_back(step.sentence);
      all += step.sentence + '\n';
    }
    for (const Fix& fix : given.fixes) fixes.push_back(fix.remedy.assignments.front());
  }

  Answer given;
  Lines sentences;
  std::string all;
  Lines fixes;
};

TEST_CASE("A lost publish ack is told from the first copy to the second charge") {
  const Asked asked("workload.messages = 3\nfault = [{drop = 'publish-ack', message = 2}]",
                    Harm::duplicate, 2);
  CHECK(asked.given.explanation.heading == "Why was 2 charged twice?");
  CHECK(asked.sentences ==
        Lines{"The broker stored 2 at offset 1.", "The publish ack for 2 was lost.",
              ("The producer heard nothing of 2 for 30 s (request.timeout.ms), and could not tell "
               "whether it was stored."),
              "Its client sent 2 again.",
              "Idempotence is off, so the broker stored it again, at offset 3.",
              "The handler inserts every copy that it is given, so 2 was charged twice."});
  CHECK(asked.given.explanation.steps[1].faults == std::vector<std::size_t>{0});
  CHECK(asked.fixes == Lines{"consumer.handler=dedup", "kafka.enable.idempotence=true"});
}

TEST_CASE("A fix is not offered where the rerun shows that it does not help") {
  const Asked asked("fault = [{crash = 'producer', step = 'after-publish', message = 2}]",
                    Harm::duplicate, 2);
  CHECK(asked.fixes == Lines{"consumer.handler=dedup"});
}

TEST_CASE("A fix says what it costs") {
  const Asked asked(R"(semantics = "at-most-once"
                       fault = [{drop = "publish-ack", message = 2}, {drop = "publish", message = 4}])",
                    Harm::lost, 4);
  CHECK_FALSE(asked.given.explanation.names_fault(0));
  CHECK(asked.given.explanation.names_fault(1));
  REQUIRE(asked.fixes == Lines{"producer.resends=forever"});
  CHECK(asked.given.fixes.front().aftermath == Aftermath::new_harm);
  CHECK_THAT(asked.given.fixes.front().verdict, ContainsSubstring("1 duplicate"));
}

TEST_CASE("A message behind a poison one is told of that one, and the loop is told once") {
  const Asked asked("fault = [{fail = 'handler', message = 2, attempt = 'every'}]", Harm::stuck, 3);
  CHECK_THAT(asked.all, ContainsSubstring("The handler failed on 2. That happened 999 times."));
  CHECK_THAT(asked.all, ContainsSubstring("3 waits behind it"));
  CHECK(asked.sentences.size() < 6);
  CHECK(asked.fixes == Lines{"consumer.max_attempts=3"});
}

TEST_CASE("Every round of a long retry is counted") {
  const Asked asked(R"(workload.messages = 1
                       producer.resends = 2999
                       broker = "sqs"
                       fault = [{drop = "publish", message = 1, attempt = "every"}])",
                    Harm::lost, 1);
  CHECK_THAT(asked.all, ContainsSubstring("was lost. That happened 3,000 times."));
  CHECK_THAT(asked.all, ContainsSubstring("That happened 2,999 times."));
}

TEST_CASE("A harm that no fault causes is put down to the settings") {
  const Asked asked(R"(broker = "sqs"
                       workload.messages = 1
                       consumer = {count = 2, work = "45s"})",
                    Harm::duplicate, 1);
  CHECK_THAT(asked.all, ContainsSubstring("started on 1, which takes 45 s"));
  CHECK_THAT(asked.all, ContainsSubstring("within 30 s (VisibilityTimeout)"));
}

TEST_CASE("A fault that acts only by its timing is found by a rerun") {
  const Asked asked(R"(broker = "rabbitmq"
                       workload.messages = 2
                       rabbitmq.x-message-ttl = 1000
                       fault = [{delay = "ack", message = 1, by = "5s"}])",
                    Harm::lost, 2);
  CHECK(asked.given.explanation.names_fault(0));
  CHECK_THAT(asked.all, ContainsSubstring("for 1 was held up for 5 s. That moved what followed"));
  CHECK_THAT(asked.sentences.back(), ContainsSubstring("no dead-letter exchange"));
}

TEST_CASE("A duplicate downstream is traced to the stage that made it") {
  const Asked asked(R"(consumer = [{name = "enrich", handler = "forward", to = "enriched"},
                                   {name = "billing", from = "enriched"}]
                       fault = [{crash = "enrich", step = "after-effect", message = 2}])",
                    Harm::duplicate, 2);
  CHECK_THAT(asked.all, ContainsSubstring("Enrich crashed just after the effect of 2."));
  CHECK(asked.fixes.front() == "consumer.enrich.kafka.transactional.id=enrich");
}

TEST_CASE("A repeat that did no harm is still a question, and comes last") {
  const scenario::ScenarioFile demo = scenario::load(scenario::open_scenario("three-faults"));
  const auto asked_in = [&](std::size_t lane) {
    Lines asked;
    for (const Question& question :
         questions_of(run(demo.lanes.at(lane).scenario, sim::Keep::trace))) {
      asked.push_back(std::string(name_of(question.harm)) + ' ' +
                      std::to_string(question.message.value));
    }
    return asked;
  };
  CHECK(asked_in(0) == Lines{"lost 4"});
  CHECK(asked_in(1) == Lines{"duplicate 5", "duplicate 2", "order_break 4"});
  CHECK(asked_in(2) == Lines{"redelivery 5"});
}

TEST_CASE("Each harm in the bundled scenarios is explained by more than its conclusion") {
  std::size_t explained = 0;
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    for (const scenario::Lane& lane : scenario::load(source).lanes) {
      const Run played = run(lane.scenario, sim::Keep::trace);
      const Evidence evidence(lane.scenario, played);
      for (const Question& question : questions_of(played)) {
        CAPTURE(source.name, lane.name);
        const Explanation explanation = explain(evidence, question);
        CAPTURE(explanation.heading);
        CHECK(explanation.steps.size() >= 2);
        ++explained;
      }
    }
  }
  CHECK(explained > 50);
}

}  // namespace
}  // namespace acklab::analysis
