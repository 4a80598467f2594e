#include "core/course/lessons/walkthrough.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/spelling.hpp"
#include "tests/core/course/lessons/lesson_files.hpp"

namespace acklab::course::testing {
namespace {

const std::shared_ptr<const Lesson>& whole_lesson() {
  static const auto lesson = lesson_from(lesson_opening() + R"([[step]]
story = "Once"
[[step]]
predict = "How much?"
number = "total"
[[step]]
watch = "Play"
until = "duplicate"
[[step]]
why = "Click it"
point = "packet publish-ack 2"
select = 2
)" + fix_step() + R"([[step]]
break = "Lose one"
set = ["producer.resends=0", "kafka.retries=0"]
goal.lost.min = 1
hint = "Drop it"
solution.set = ["fault.2.drop=publish", "fault.2.message=3"]
[[step]]
remember = "Dedup"
)");
  return lesson;
}

constexpr std::size_t fix_at = 4;
constexpr std::size_t break_at = 5;

scenario::SourceText stage_at(std::size_t step) {
  return whole_lesson()->steps[step].staging.exhibit->shown();
}

Verdict verdict_on(std::size_t step, const scenario::SourceText& source) {
  return judge(*whole_lesson()->steps[step].task, source);
}

Verdict verdict_with(std::size_t step, const std::vector<std::string>& settings) {
  return verdict_on(step, scenario::with_settings(stage_at(step), "", settings));
}

void check_off_limits(const Verdict& verdict, const std::string& reason) {
  CHECK(verdict.standing == Standing::off_limits);
  CHECK_THAT(scenario::join(verdict.reasons), Catch::Matchers::ContainsSubstring(reason));
}

TEST_CASE("Each step waits for what it asks of the learner", "[lessons]") {
  Walkthrough walk(whole_lesson());
  CHECK(walk.hides_results());
  CHECK_FALSE(walk.go_back());
  REQUIRE(walk.advance());

  CHECK_FALSE(walk.observe({.is_at_end = true}));
  CHECK_FALSE(walk.advance());
  walk.answer(300);
  walk.answer(400);
  CHECK_FALSE(walk.marking()->is_right);
  CHECK_FALSE(walk.hides_results());
  REQUIRE(walk.advance());

  const sim::Instant until = walk.step().until;
  CHECK(until > sim::Instant{sim::seconds(30)});  // Kafka's request timeout
  CHECK_FALSE(walk.observe({.now = {sim::seconds(30)}}));
  REQUIRE(walk.observe({.now = until}));

  const Outcomes staged(walk.step().staging.exhibit->shown());
  const sim::Record& pointed_at = staged.run({}).trace.at(walk.step().target->packet.value);
  CHECK(pointed_at.detail.as<sim::Site>() == sim::Site::publish_ack);
  CHECK(walk.step().staging.at < sim::Instant{sim::seconds(1)});
  CHECK_FALSE(walk.observe({.selected = {1}}));
  REQUIRE(walk.observe({.selected = {2}}));

  // Going back does not bounce forward again.
  REQUIRE(walk.go_back());
  CHECK_FALSE(walk.observe({.selected = {2}}));
  REQUIRE(walk.advance());
  CHECK_FALSE(walk.can_advance());
  CHECK(walk.progress() == LessonProgress{fix_at, false, {{1, false}}});
}

TEST_CASE("A lesson is taken up where it was left, even if it has been edited", "[lessons]") {
  Walkthrough resumed(whole_lesson(), {2, false, {{1, false}}});
  CHECK(resumed.position() == 2);
  REQUIRE(resumed.go_back());
  resumed.answer(400);
  CHECK(resumed.marking()->is_right);
  CHECK(resumed.progress().predictions_right() == 0);

  CHECK(Walkthrough(whole_lesson(), {6, true}).position() == 0);
  const Walkthrough shortened(whole_lesson(), {40, false, {{0, true}, {30, true}}});
  CHECK(shortened.is_last());
  CHECK(shortened.progress().predictions.empty());
}

TEST_CASE("A fix is judged by its run, whichever way it was made", "[lessons]") {
  CHECK(verdict_on(fix_at, stage_at(fix_at)).standing == Standing::untouched);
  const Verdict short_of_it = verdict_with(fix_at, {"consumer.handler=notify"});
  CHECK(short_of_it.standing == Standing::unmet);
  CHECK(short_of_it.reasons == std::vector<std::string>{"Message 2 is applied more than once."});
  const Verdict another_way = verdict_with(fix_at, {"consumer.handler=upsert", "title=Yours"});
  CHECK(another_way.standing == Standing::met);
  CHECK(another_way.praise == std::vector<Span>{{Style::plain, "Charged 300"}});
  CHECK(verdict_with(fix_at, {"semantics=exactly-once"}).standing == Standing::met);
}

TEST_CASE("A fix cannot be passed by taking the problem away", "[lessons]") {
  check_off_limits(verdict_on(fix_at, scenario::without_fault(stage_at(fix_at), 0)),
                   "Put this one back: Drop the publish ack for 2");
  check_off_limits(verdict_with(fix_at, {"fault.1.message=9"}), "Put this one back");
  check_off_limits(verdict_with(fix_at, {"workload.messages=1"}), "keeps workload.messages at 3");
  check_off_limits(verdict_with(fix_at, {"until=1s"}), "keeps until");
  check_off_limits(verdict_with(fix_at, {"promise=none"}), "keeps promise");
  check_off_limits(verdict_with(fix_at, {"semantics=at-most-once"}), "The promise has to stay");
  check_off_limits(verdict_with(fix_at, {"producer.kafka.acks=0"}), "does not let you set");
  const auto with_tables = [](const std::string& tables) {
    return verdict_on(fix_at, with_change(stage_at(fix_at), {}, {.tables = tables}));
  };
  check_off_limits(with_tables("[[message]]\nid = 2\namount = 0"), "The workload");
  check_off_limits(with_tables("[[action]]\nat = '1s'\nstop = 'consumer'"), "The workload");
  check_off_limits(verdict_with(fix_at, {"fault.2.crash=producer", "fault.2.at=1s"}),
                   "Remove the one that you added");
}

TEST_CASE("A fault that is dodged proves nothing", "[lessons]") {
  const auto lesson = lesson_from(lesson_opening() + R"([[step]]
fix = "Stop it"
change = ["kafka.acks", "kafka.enable.idempotence"]
goal.duplicates = 0
hint = "Number them"
solution.set = ["kafka.enable.idempotence=true"]
)");
  const Step& step = lesson->steps[0];
  check_off_limits(judge(*step.task, scenario::with_settings(step.staging.exhibit->shown(), "",
                                                             {"kafka.acks=0"})),
                   "no longer strikes");
}

TEST_CASE("Breaking it takes a fault, and the stage keeps the fix before it", "[lessons]") {
  CHECK(whole_lesson()->steps[break_at].task->start.setting("consumer.handler")->value == "dedup");
  CHECK(verdict_with(break_at, {"fault.2.drop=publish", "fault.2.message=1"}).standing ==
        Standing::met);
  CHECK(verdict_with(break_at, {"fault.2.drop=ack", "fault.2.message=1"}).standing ==
        Standing::unmet);
  check_off_limits(verdict_with(break_at, {"consumer.ack=before"}), "keeps consumer.ack");
  CHECK(whole_lesson()->steps.back().keeps_stage);
}

}  // namespace
}  // namespace acklab::course::testing
