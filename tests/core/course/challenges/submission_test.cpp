#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/library.hpp"
#include "tests/core/course/challenges/marking.hpp"

namespace acklab::course {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::MessageMatches;

std::string submission_with(const std::string& rest, const std::string& name = "keep-order") {
  return "challenge = \"" + name + "\"\nstudent = 7\n" + rest + "\n";
}

TEST_CASE("A submission of format 1 is read, marked and written again", "[challenges]") {
  const scenario::SourceText sample = scenario::read_source(
      ACKLAB_SOURCE_DIR "/tests/core/course/challenges/samples/submission-1.toml");
  const Challenge& challenge = bundled_challenge("double-charge");
  const Submission submission = read_submission(sample);
  CHECK(submission.student == "18224001");
  const Attempt attempt = attempt_in(submission, challenge);
  CHECK(assess(challenge, attempt).has_passed());
  CHECK(mark_predictions(submission, challenge) == std::vector<std::optional<bool>>{true, true});
  CHECK(submission_text(challenge, attempt, submission.student, submission.saved_at,
                        submission.predictions) == sample.text);
}

TEST_CASE("Any script survives being handed in", "[challenges]") {
  const Challenge& challenge = bundled_challenge("write-the-dedup");
  for (const std::string script : {"", "\n\nx = 1", "x = ''", "-- '''\n", "a\\b \"c\"\t\x01 é\n"}) {
    CAPTURE(script);
    const std::string file = submission_text(challenge, {.script = script}, "a \"b\"", "");
    CHECK(attempt_in_text(challenge, file).script == script);
  }
}

TEST_CASE("Equal answers are equal however they are spelled", "[challenges]") {
  const Challenge& challenge = bundled_challenge("bounded-dedup");
  const auto attempt = [&](const std::string& rest) {
    return attempt_in_text(challenge, "\xEF\xBB\xBF" + submission_with(rest, "Bounded Dedup"));
  };
  const Attempt plain =
      attempt("[settings]\n\"consumer.handler\" = \"dedup\"\n\"consumer.dedup_ttl\" = \"20m\"");
  CHECK(plain != first_attempt(challenge));
  CHECK(attempt("[Settings.Consumer]\r\nHandler = ' DEDUP '\r\ndedup-ttl = '1200 s'\r") == plain);
  CHECK(attempt("[consumer.consumer]\nhandler = 'dedup'\ndedup_ttl = '20m'\nack = 'after'") ==
        plain);
  CHECK(attempt("broker = 'RabbitMQ'\nconsumer = { handler = 'dedup', dedup_ttl = '20m' }") ==
        plain);
}

TEST_CASE("A locked setting cannot be changed by any door", "[challenges]") {
  const Challenge& challenge = bundled_challenge("keep-order");
  for (const std::string rest : {"[settings]\n'consumer.count' = 1",
                                 "[settings]\n'Consumer.COUNT' = 1",
                                 "[settings]\n'consumer.consumer.count' = 1",
                                 "[consumer]\ncount = 1",
                                 "[[consumer]]\ncount = 1",
                                 "semantics = 'exactly-once'",
                                 "promise = 'none'",
                                 "[settings]\n'kafka.max.in.flight' = 1",
                                 "[settings]\n'kafka.enable.auto.commit' = true",
                                 "[settings]\n'producer.kafka.enable.idempotence' = true",
                                 "[settings]\n'workload.messages' = 0",
                                 "[settings]\n'search.kinds' = 'duplicate'",
                                 "[settings]\nlab = 'batch'",
                                 "until = '0s'",
                                 "[[lane]]\nconsumer.count = 1",
                                 "[lane]\nconsumer.count = 1",
                                 "fault = []",
                                 "[settings]\n'fault.1.chance' = 0",
                                 "[[message]]\nid = 1",
                                 "[[action]]\nat = '0s'",
                                 "script = 'function handle() end'",
                                 "[settings]\n'consumer.handler' = 'other.lua'",
                                 "[settings]\n'kafka.num.partitions' = 13",
                                 "[settings]\n'consumer.workers' = 3",
                                 "[settings]\n'consumer.workers' = \"1\\nconsumer.count=1\""}) {
    CAPTURE(rest);
    CHECK_THROWS_AS(attempt_in_text(challenge, submission_with(rest)), NotPermitted);
  }
}

TEST_CASE("The window's scenario is held to the same locks", "[challenges]") {
  const Challenge& challenge = bundled_challenge("double-charge");
  const scenario::SourceText starter = starter_with(challenge, first_attempt(challenge));
  const auto read = [&](const scenario::SourceText& source) {
    return read_attempt(challenge, source, load(source).lanes.front());
  };
  const auto trespass = [&](const scenario::SourceText& source) {
    return read(source).trespass.value_or("");
  };
  const auto in_lane = [&](const std::string& assignment) {
    return with_settings(starter, "Your answer", {assignment});
  };
  const auto with_text = [&](const std::string& more) {
    scenario::SourceText source = starter;
    source.text += more;
    return source;
  };
  CHECK(read(in_lane("gateway.retries=5")).attempt.values[1] == "5");
  CHECK(trespass(in_lane("gateway.retries=5")).empty());
  CHECK(trespass(in_lane("gateway.timeout=5000ms")).empty());
  CHECK_THAT(trespass(in_lane("gateway.retries=4")), ContainsSubstring("0, 1, 2, 5"));
  for (const std::string key : {"semantics=exactly-once", "broker=kafka", "consumer.handler=claim",
                                "promise=order", "workload.messages=1", "seed=2"}) {
    CHECK_THAT(trespass(in_lane(key)),
               ContainsSubstring(key.substr(0, key.find('=')) + " is locked"));
  }
  CHECK_THAT(trespass(without_fault(starter, 0)), ContainsSubstring("fault was removed"));
  CHECK_THAT(trespass(with_text("[[message]]\nid = 1\namount = 0\n")),
             ContainsSubstring("[[message]]"));
  CHECK_THAT(trespass(with_text("[[lane.action]]\nat = '1s'\nstop = 'consumer'\n")),
             ContainsSubstring("[[action]]"));

  const Reading tried = read(with_text("[[fault]]\ndrop = 'ack'\nmessage = 2\n"));
  CHECK_FALSE(tried.trespass);
  CHECK_FALSE(tried.is_starter);
}

TEST_CASE("A submission that cannot be read says why", "[challenges]") {
  const Challenge& challenge = bundled_challenge("keep-order");
  const std::vector<std::pair<std::string, std::string>> files{
      {"", "empty"},
      {"broker = 'kafka'", "Hand in"},
      {"format = 2\n" + submission_with("new = 1"), "format 2"},
      {"challenge = 'keep-order'\nstudent = ' '", "student is missing"},
      {"challenge = 'keep-order'\nstudent = '" + std::string(81, 'x') + "'", "1 to 80"},
      {submission_with("[settings]\n'producer.keyd' = true"),
       R"(answer.toml:4: unknown key "producer.keyd"; did you mean "producer.keyed")"},
      {submission_with("producer.keyed = true\n[settings]\n'producer.keyed' = false"),
       R"(answer.toml:5: "producer.keyed" was already given on line 3)"},
      {submission_with("[predictions]\nfirst = 1"), "number of a prediction"},
      {submission_with("#" + std::string(most_submission_bytes, 'x')), "256 KiB"},
  };
  for (const auto& [file, cause] : files) {
    CHECK_THROWS_MATCHES(attempt_in_text(challenge, file), scenario::BadInput,
                         MessageMatches(ContainsSubstring(cause)));
  }
}

TEST_CASE("A prediction is right, wrong or left out", "[challenges]") {
  using Marks = std::vector<std::optional<bool>>;
  const auto marks = [](const std::string& answers) {
    return mark_predictions(read_submission({"a", submission_with("[predictions]\n" + answers)}),
                            bundled_challenge("double-charge"));
  };
  CHECK(marks("1 = 750000\n2 = ' b '\n9 = 'A'") == Marks{true, true});
  CHECK(marks("1 = 'Rp 500.000'\n2 = 'Z'") == Marks{false, false});
  CHECK(marks("1 = ''\n2 = 2") == Marks{std::nullopt, false});
}

TEST_CASE("A student's id makes a harmless name for a file", "[challenges]") {
  CHECK(tidy_student_id(" 182\u00A0 24\n") == "182 24");
  CHECK(file_stem_for("../../etc/passwd") == "etc-passwd");
  CHECK(file_stem_for("..") == "student");
  CHECK(file_stem_for("Śrī 王/ A") == "Śrī-王-A");
  CHECK(file_stem_for(std::string(80, 'x')).size() == 48);
}

}  // namespace
}  // namespace acklab::course
