#include <string>
#include <vector>

#include "tests/app/cli/command_line.hpp"
#include "tests/speaking.hpp"

namespace acklab::cli {
namespace {

Result in_indonesian(std::vector<std::string> arguments) {
  const testing::Speaking afterwards(text::Language::english);
  arguments.emplace_back("--lang=id");
  return acklab(arguments);
}

nlohmann::json without_prose(nlohmann::json json) {
  if (json.is_object()) {
    for (const char* prose : {"question", "sentence", "name", "lane"}) json.erase(prose);
  }
  if (!json.is_structured()) return json;
  for (nlohmann::json& part : json) part = without_prose(part);
  return json;
}

TEST_CASE("A report in Indonesian has its words, its numbers and its scenario's text") {
  const Result result = in_indonesian({"compare", "run-twice"});
  CHECK(result.out.starts_with("Job yang berjalan dua kali\n"));
  CHECK(has(result.out, "Pendapatan 2.300.000 untuk order senilai 1.150.000"));
  CHECK(has(in_indonesian({"run", "lost-ack"}).out, "drained pada 30,2 s"));
  CHECK(has(in_indonesian({"list"}).out, "Tiga fault, tiga janji"));
}

TEST_CASE("JSON differs between languages only in its prose, so trace hashes are the same") {
  for (const char* name : {"three-faults", "payment-retried", "zombie-load", "compactor-crash"}) {
    CAPTURE(name);
    const nlohmann::json english = acklab({"compare", name, "--json"}).json();
    const nlohmann::json indonesian = in_indonesian({"compare", name, "--json"}).json();
    CHECK(has(english.dump(), "trace_hash"));
    CHECK(english != indonesian);
    CHECK(without_prose(english) == without_prose(indonesian));
  }
}

TEST_CASE("CSV is the same in every language") {
  const std::vector<std::string> sweep{
      "sweep",   "healthy", "--set", "fault.1.drop=publish-ack", "--vary", "fault.1.chance=0.125",
      "--seeds", "1..8",    "--csv"};
  CHECK(has(acklab(sweep).out, "0.125"));
  CHECK(in_indonesian(sweep).out == acklab(sweep).out);

  const TemporaryFolder folder;
  REQUIRE(acklab({"export", "lost-ack", "--out", folder.path("en.csv")}).status == 0);
  REQUIRE(in_indonesian({"export", "lost-ack", "--out", folder.path("id.csv")}).status == 0);
  CHECK(folder.read("id.csv") == folder.read("en.csv"));
}

TEST_CASE("A lane is found, and its run file replays, in the other language") {
  const TemporaryFolder folder;
  const std::string saved = folder.path("run.db");
  const std::string implied = folder.write("implied.toml", "lab = 'batch'");
  for (const std::string& scenario : {std::string("run-twice"), implied}) {
    const char* lane = scenario == implied ? "Replace the partition" : "Replace each date";
    REQUIRE(in_indonesian({"run", scenario, "--lane", lane, "--save", saved}).status == 0);
    CHECK(has(acklab({"replay", saved}).out, "The replay matches"));
    CHECK(acklab({"run", saved, "--lane", lane}).status == 0);
    REQUIRE(acklab({"run", scenario, "--lane", lane, "--save", saved}).status == 0);
    CHECK(has(in_indonesian({"replay", saved}).out, "Replay cocok"));
  }
}

TEST_CASE("Mistakes on the command line are told in Indonesian") {
  CHECK(has(in_indonesian({"run"}).err, "FILE wajib diisi"));
  CHECK(has(in_indonesian({"run", "lost-akc"}).err, "mungkin maksud Anda \"lost-ack\"?"));
  const testing::Speaking afterwards(text::Language::english);
  CHECK(has(acklab({"run", "lost-ack", "--lang=id", "--seed"}).err, "--seed memerlukan nilai"));
}

}  // namespace
}  // namespace acklab::cli
