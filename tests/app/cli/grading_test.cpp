#include <algorithm>
#include <filesystem>
#include <map>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/app/cli/command_line.hpp"
#include "tests/core/course/challenges/known_answers.hpp"

namespace acklab::cli {
namespace {

using Catch::Matchers::ContainsSubstring;
using testing::KnownAnswer;
using MarkRow = std::map<std::string, std::string>;

std::vector<KnownAnswer> answers_to(const std::string& challenge, std::vector<KnownAnswer> all) {
  std::erase_if(all, [&](const KnownAnswer& known) { return known.challenge != challenge; });
  return all;
}

// By the cell of the column "file".
std::map<std::string, MarkRow> rows_of_marks(std::string_view csv) {
  REQUIRE(csv.starts_with("\xEF\xBB\xBF"));
  std::vector<std::vector<std::string>> lines{{""}};
  bool is_quoted = false;
  for (std::size_t at = 3; at + 1 < csv.size(); ++at) {
    if (csv[at] == '"' && (!is_quoted || csv[at + 1] != '"')) {
      is_quoted = !is_quoted;
    } else if (is_quoted || (csv[at] != ',' && csv[at] != '\n')) {
      lines.back().back() += csv[at];
      at += csv[at] == '"' ? 1U : 0U;
    } else {
      (csv[at] == ',' ? lines.back() : lines.emplace_back()).emplace_back();
    }
  }
  std::map<std::string, MarkRow> rows;
  for (std::size_t line = 1; line < lines.size(); ++line) {
    REQUIRE(lines[line].size() == lines.front().size());
    for (std::size_t column = 0; column < lines.front().size(); ++column) {
      const std::string& cell = lines[line][column];
      CHECK(cell.find_first_of("=+-@") != 0);
      rows[lines[line].back()][lines.front()[column]] = cell;
    }
  }
  return rows;
}

// A learning platform's download, and what should be said of each file in it.
class Download {
 public:
  struct Expected {
    std::string verdict;
    std::string reason;  // a part of it
    bool counts = false;
  };

  Download() {
    add_ordinary_answers();
    add_odd_answers();
    add_the_rest();
  }

  TemporaryFolder folder;
  std::map<std::string, Expected> expected;

 private:
  void add(const std::string& name, std::string_view bytes, Expected outcome) {
    expected[folder.write("Kelas A/" + name, bytes)] = std::move(outcome);
  }
  void add(const std::string& name, const KnownAnswer& known, std::string_view student) {
    add(name, known.file(student), {known.unmet.empty() ? "passed" : "failed", known.reason, true});
  }

  void add_ordinary_answers() {
    const std::array names{"answer.toml", "jawaban (1).toml", "a.toml.txt", "Ébauche/ANSWER.TOML"};
    for (std::size_t index = 0; index < 55; ++index) {
      const std::string id = std::to_string(18224000 + index);
      add("Siti Nur 王_" + id + "_assignsubmission_file_/" + names.at(index % names.size()),
          answers_[index % answers_.size()], id);
    }
  }

  void add_odd_answers() {
    const KnownAnswer& right = answers_[0];
    const KnownAnswer& wrong = answers_[1];
    add("formula.toml", wrong, R"id(=HYPERLINK("x","y"))id");
    add("plus.toml", right, "+62, \"Budi\"");
    add("<xml> & \xFF.toml", wrong, "]]><a b=\"c\">&\uFFFF");
    add("escape.toml", wrong, "../../escaped");
    add("escape too.toml", wrong, "/escaped");
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : right.file("crlf"))
      windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    add("windows.toml", windows, {"passed", "", true});
    add("predicts.toml", right.file("seer") + "[predictions]\n1 = '750.000'\n2 = 'a'\n",
        {"passed", "", true});
    add("nothing.toml", KnownAnswer{"double-charge", "", "No", "more than once"}, "idle");
    add("locked.toml",
        KnownAnswer{"double-charge", "semantics=exactly-once", "-", "line 5: semantics is locked"},
        "sly");
    add("range.toml", KnownAnswer{"double-charge", "gateway.retries=@SUM(A1)", "-", "may be 0, 1"},
        "wide");

    add("twice/answer.toml", wrong.file("Twice"), {"failed", "answer (1).toml"});
    add("twice/answer (1).toml", right, "twice ");
    add("again/a.toml", "saved_at = '2026-03-02T10:00:00Z'\n" + wrong.file("again"),
        {"failed", "more than once", true});
    add("again/b.toml", "saved_at = '2026-03-02T09:00:00Z'\n" + right.file("again"),
        {"passed", "a.toml"});
  }

  void add_the_rest() {
    add("other.toml", KnownAnswer{"keep-order"}.file("lost"), {"other_challenge", "keep-order"});
    add("empty.toml", "", {"unreadable", "empty"});
    add("huge.toml", std::string(5'000'000, '#'), {"unreadable", "4 MiB"});
    add("binary.toml", std::string_view("PK\3\4\0\0", 6), {"unreadable", "text"});
    add("torn.toml", answers_[0].file("torn") + "\"gateway.re", {"unreadable", "line 6"});
    add("scenario.toml", "broker = 'rabbitmq'\n", {"unreadable", "Hand in"});
    add("newer.toml", "format = 2\n", {"unreadable", "format 2"});
    add("packed.zip", "PK", {"unreadable", "unpack"});
    add("laporan.pdf", "%PDF", {"ignored", "not a submission"});
    add(".DS_Store", "", {"ignored", "hidden"});
    folder.write("Kelas A/__MACOSX/._answer.toml", "");
    expected[folder.path("Kelas A/__MACOSX")] = {"ignored", "operating system"};
  }

  std::vector<KnownAnswer> answers_ = answers_to("double-charge", testing::known_setting_answers());
};

TEST_CASE("One command marks a folder of 80 mixed submissions", "[grade]") {
  const Download download;
  const TemporaryFolder& folder = download.folder;
  REQUIRE(download.expected.size() == 80);
  const auto grade = [&](const std::string& jobs) {
    return acklab({"grade", "double-charge", folder.path("Kelas A"), "--csv",
                   folder.path("marks.csv"), "--junit", folder.path("marks.xml"),
                   "--counterexamples", folder.path("out/failures"), "--jobs", jobs, "--json"});
  };
  const Result result = grade("3");
  REQUIRE(result.status == 1);
  const std::string csv = folder.read("marks.csv");
  std::map<std::string, MarkRow> rows = rows_of_marks(csv);
  REQUIRE(rows.size() == 80);
  std::map<std::string, std::size_t> counts;
  std::set<std::string> counterexamples;
  for (auto [path, expected] : std::vector<std::pair<std::string, Download::Expected>>(
           download.expected.begin(), download.expected.end())) {
    if (const std::size_t stray = path.find('\xFF'); stray < path.size())
      path.replace(stray, 1, "\uFFFD");
    CAPTURE(path);
    MarkRow& row = rows.at(path);
    CHECK(row["verdict"] == expected.verdict);
    CHECK(row["counts"] == (expected.counts ? "yes" : "no"));
    CHECK_THAT(row["reason"], ContainsSubstring(expected.reason));
    CHECK(row["counterexample"].empty() == (row["unmet"].empty() || !expected.counts));
    if (!row["counterexample"].empty()) CHECK(counterexamples.insert(row["counterexample"]).second);
    ++counts[row["verdict"] + row["counts"]];
  }
  CHECK(rows[folder.path("Kelas A/formula.toml")]["student"] == "'=HYPERLINK(\"x\",\"y\")");
  CHECK(rows[folder.path("Kelas A/torn.toml")]["student"] == "torn");
  CHECK(rows[folder.path("Kelas A/predicts.toml")]["predictions_right"] == "1");
  CHECK(rows[folder.path("Kelas A/predicts.toml")]["predictions_answered"] == "2");
  CHECK(result.json()["passed"] == 15);
  CHECK(result.json()["failed"] == counts["failedyes"]);
  CHECK(result.json()["replaced"] == 2);

  const std::string xml = folder.read("marks.xml");
  CHECK_THAT(xml, ContainsSubstring(R"(tests="80" failures="52" errors="8" skipped="5")"));
  CHECK(times_in(xml, "<failure ") == 52);
  CHECK(times_in(xml, "<") == times_in(xml, ">"));
  CHECK_THAT(xml, ContainsSubstring("name=\"]]&gt;&lt;a b=&quot;c&quot;&gt;&amp;\uFFFD ("));
  CHECK_FALSE(has(xml, "\xFF"));

  CHECK(folder.names() == std::set<std::string>{"Kelas A", "marks.csv", "marks.xml", "out"});
  CHECK(counterexamples.contains(folder.path("out/failures/escaped-2/counterexample.toml")));
  const nlohmann::json tested = acklab({"test", folder.path("out"), "--json"}).json();
  CHECK(tested["failed"] == counterexamples.size());
  CHECK(tested["passed"] == 0);

  CHECK(grade("1").out == result.out);
  CHECK(folder.read("marks.csv") == csv);
}

TEST_CASE("An endless script fails alone, and its counterexample has the script", "[grade]") {
  const TemporaryFolder folder;
  KnownAnswer endless{"gateway-forgets", "", "", "",
                      testing::handler_of("while true do end gateway.charge(msg)")};
  folder.write("in/a.toml", endless.file("a"));
  folder.write("in/b.toml",
               answers_to("gateway-forgets", testing::known_script_answers()).front().file("b"));
  const std::vector<std::string> command{"grade", "gateway-forgets", folder.path("in"),
                                         "--counterexamples", folder.path("in/failures")};
  const Result result = acklab(command);
  CHECK(result.status == 1);
  CHECK(has(result.out, "The script stops at line 2"));
  CHECK(has(result.out, "Students: 1 passed, 1 failed."));
  CHECK(acklab({"test", folder.path("in/failures")}).status == 1);

  endless.script = "local unused = gateway.charge\n";
  folder.write("in/a.toml", endless.file("a"));
  CHECK(has(acklab(command).out, "0 unreadable"));
  CHECK(folder.read("in/failures/a/mine.lua") == endless.script);
}

TEST_CASE("Hidden cases decide a mark, and say that they did", "[grade]") {
  const TemporaryFolder folder;
  const std::string answer =
      folder.write("a.toml", testing::known_setting_answers().front().file("a"));
  const std::string hidden = folder.write("hidden.toml", R"(challenge = "double-charge"
    [[case]]
    name = "forgetful"
    set.gateway.key_ttl = "1s")");
  CHECK(acklab({"grade", "double-charge", answer, answer}).status == 0);
  const nlohmann::json marks =
      acklab({"grade", "double-charge", folder.path(""), "--hidden", hidden, "--json"}).json();
  CHECK(marks["failed"] == 1);
  CHECK(marks["ignored"] == 1);
  CHECK(marks["files"][0]["requirements"][1] ==
        nlohmann::json{{"text", "No order is charged twice"},
                       {"met", false},
                       {"case", "forgetful"},
                       {"hidden", true}});
}

TEST_CASE("A slip in the command costs no submission", "[grade]") {
  const TemporaryFolder folder;
  const std::string text = testing::known_setting_answers().front().file("a");
  const std::string answer = folder.write("in/a.toml", text);
  std::filesystem::create_directory_symlink(folder.path(""), folder.path("in/loop"));
  const std::string in = folder.path("in");
  const std::vector<std::pair<std::vector<std::string>, std::string>> slips{
      {{"grade", "double-charge", in, "--csv", answer}, "must end in .csv"},
      {{"grade", "double-charge", in, "--junit", answer}, "must end in .xml"},
      {{"grade", "double-charge", in, "--counterexamples", in + "/"}, "folder of their own"},
      {{"grade", "double-charge", in, "--hidden", answer}, "unknown key"},
      {{"grade", "double-charge", folder.path("absent")}, "absent"},
      {{"grade", "double", in}, "the challenges are double-charge"},
      {{"grade", "keep-order", in}, "no answer to \"keep-order\""},
  };
  for (const auto& [command, cause] : slips) {
    const Result result = acklab(command);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, ContainsSubstring(cause));
  }
  CHECK(folder.read("in/a.toml") == text);
  CHECK(has(acklab({"grade", "double-charge", in}).out, "a link"));
}

}  // namespace
}  // namespace acklab::cli
