#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/course/prediction.hpp"
#include "tests/core/course/lessons/lesson_files.hpp"

namespace acklab::course::testing {
namespace {

const Outcomes& double_charge() {
  static const Outcomes outcomes({"s.toml", R"(workload = { messages = 3, amount = 250_000 }
fault = [{ drop = "publish-ack", message = 2 }])"});
  return outcomes;
}

Text text_from(const std::string& toml) {
  scenario::Table table = scenario::parse_document({"t.toml", toml});
  Text written = take_needed_text(table, "t");
  written.fill(double_charge(), {});
  return written;
}

Prediction prediction_from(const std::string& toml) {
  return read_prediction(scenario::parse_document({"p.toml", toml}), double_charge());
}

TEST_CASE("Markup becomes spans, and a backslash keeps a mark as it is", "[lessons]") {
  CHECK(
      text_from(R"(t = 'A **{duplicates} {setting broker}** `{x}` [[lag|lags]] \{é\}')").spans() ==
      std::vector<Span>{{Style::plain, "A "},
                        {Style::bold, "1 kafka"},
                        {Style::plain, " "},
                        {Style::code, "{x}"},
                        {Style::plain, " "},
                        {Style::term, "lags", "lag"},
                        {Style::plain, " {é}"}});
  CHECK(text_from("t = '''\r\n one\r\n  line\r\n\r\nnext '''").plain() == "one line\nnext");
}

TEST_CASE("A figure comes from any lane, and is written as the language writes it", "[lessons]") {
  const Text written = text_from(R"(t.en = "{total} {Exactly once: total} {effects}; {lost}"
t.id = "{lost}; {effects} {exactly-once: total} {total}")");
  CHECK(written.plain() == "1,000,000 750,000 1, 2, 3, 2; none");
  const Text english_only = text_from(R"(t = "{count effects} {consumers.consumer.total}")");
  const Speaking speaking(text::Language::indonesian);
  CHECK(written.plain() == "tidak ada; 1, 2, 3, 2 750.000 1.000.000");
  CHECK(english_only.plain() == "4 1.000.000");
}

TEST_CASE("A text that cannot be shown is refused at its line", "[lessons]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nt = 'a **b'", "t.toml:2: ** is never closed"},
      {"t = 'a {total'", "t.toml:1: { is never closed"},
      {"t = '{totl}'", R"(t.toml:1: the report has no figure "totl"; did you mean "total"?)"},
      {"t = '{revenue}'", R"(t.toml:1: the report has no figure "revenue")"},
      {"t = '{balances.key-1}'", "t.toml:1: this run has no value"},
      {"t = '{count total}'", R"(t.toml:1: "total" is not a list)"},
      {"t = '{setting brokr}'", R"(t.toml:1: this scenario has no setting "brokr")"},
      {"t = '{Fixed: total}'", R"(t.toml:1: the scenario has no lane "Fixed")"},
      {"t.id = 'a'", R"(t.toml:1: "t" has no English)"},
      {"t.en = 'a'\nt.fr = 'b'", R"(t.toml:2: "fr" is not a language)"},
      {"t.en = '{total}'\nt.id = '400'", "t.toml:2: this translation does not have the same"},
      {"t = ' '", R"(t.toml: "t" is missing)"}};
  for (const auto& [toml, message] : cases)
    CHECK_THAT(refusal_of([&] { text_from(toml); }), Catch::Matchers::StartsWith(message));
}

TEST_CASE("The run decides which number is right", "[lessons]") {
  const Prediction prediction = prediction_from(R"(predict = "How much?"
number = "total"
explanation = "{duplicates} twice."
guess = [{ number = 750_000, feedback = "That was ordered." }])");
  CHECK(prediction.mark(1'000'000).is_right);
  CHECK_FALSE(prediction.mark(Picked{0}).is_right);
  const Marking wrong = prediction.mark(750'000);
  CHECK_FALSE(wrong.is_right);
  CHECK(wrong.right == "1,000,000");
  CHECK(wrong.feedback == std::vector<Span>{{Style::plain, "That was ordered."},
                                            {Style::plain, "\n"},
                                            {Style::plain, "1 twice."}});
}

TEST_CASE("The run decides which choice is right, lane by lane", "[lessons]") {
  const std::string question = R"(predict = "Is 2 charged twice?"
choice = [{ text = "No", when.duplicates = 0 }, { text = "Yes", when.duplicates.min = 1 }]
)";
  CHECK(prediction_from(question).right_answer == Answer(Picked{1}));
  CHECK(prediction_from(question + "lane = 'exactly-once'").right_answer == Answer(Picked{0}));
  CHECK_FALSE(prediction_from(question).mark(Picked{7}).is_right);
}

TEST_CASE("A prediction needs exactly one right answer", "[lessons]") {
  const auto choices = [](const std::string& first, const std::string& second) {
    return "choice = [{ text = 'a', " + first + " }, { text = 'b', " + second + " }]";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {choices("when.total = 1", "when.total = 2"), "no choice of this prediction is right"},
      {choices("when.lost = []", "when.duplicates = 1"), "is right: 1, 2"},
      {choices("when.lost = []", "feedback = 'c'"), "a choice needs a condition"},
      {"choice = [{ text = 'a', when.lost = [] }]", "from 2 to 6 choices"},
      {"", "either a number"},
      {"number = 400", "the answer comes from the run"},
      {"number = 'lost'", "count lost"},
      {"number = 'sent'\nguess = [{ number = 3, feedback = 'a' }]", "this guess is the right"},
      {"number = 'sent'\nexplain = 'a'", R"(did you mean "explanation"?)"}};
  for (const auto& [toml, message] : cases) {
    CHECK_THAT(refusal_of([&] { prediction_from("predict = 'q'\n" + toml); }),
               Catch::Matchers::ContainsSubstring(message));
  }
}

TEST_CASE("A number is read as people type it, and a fraction is not taken for one", "[lessons]") {
  for (const char* typed :
       {"1150000", " 1,150,000 ", "1.150.000", "1 150 000", "Rp1.150.000", "rp. 1150000"})
    CHECK(parse_number_answer(typed) == 1'150'000);
  CHECK(parse_number_answer("-50") == -50);
  CHECK(parse_number_answer("0") == 0);
  for (const char* typed : {"", "-", "Rp", "2.5", "1,15,000", "1.150,000", "1150.000", ".500",
                            "1e3", "many", "99999999999999999999"})
    CHECK(parse_number_answer(typed) == std::nullopt);
}

}  // namespace
}  // namespace acklab::course::testing
