#include "tests/full_disk.hpp"

#include <filesystem>
#include <fstream>
#include <map>

#include <catch2/generators/catch_generators.hpp>

#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

// Every file below the folder, hidden or not, with what it holds.
std::map<std::string, std::string> contents_of(const TemporaryFolder& folder) {
  std::map<std::string, std::string> contents;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path(""))) {
    const std::string name = entry.path().lexically_relative(folder.path("")).string();
    contents[name] = entry.is_directory() ? "" : folder.read(name);
  }
  return contents;
}

Result on_a_full_disk(const std::vector<std::string>& arguments) {
  const testing::FullDisk full(8);
  return acklab(arguments);
}

TEST_CASE("On a full disk a command says which file it could not save, and changes none") {
  const TemporaryFolder folder;
  const std::string failing = folder.write(
      "answer.toml", "format = 1\nchallenge = 'double-charge'\nstudent = '18224001'\n");
  const std::string small = folder.write("small.toml", R"(workload.messages = 1
      promise = "no-duplicates"
      expect.effects = [1])");
  using Words = std::vector<std::string>;
  auto [command, name] = GENERATE(table<Words, std::string>({
      {{"run", "lost-ack", "--save"}, "run.db"},
      {{"run", "compactor-crash", "--dir"}, "lake"},
      {{"export", "lost-ack", "--out"}, "a.png"},
      {{"export", "lost-ack", "--out"}, "a.svg"},
      {{"export", "lost-ack", "--out"}, "a.mmd"},
      {{"export", "lost-ack", "--out"}, "a.csv"},
      {{"export", "lost-ack", "--out"}, "a.jsonl"},
      {{"export", "SMALL", "--out"}, "a.html"},
      {{"export", "double-charge", "--worksheet", "--out"}, "a.html"},
      {{"search", "SMALL", "--out"}, "found.toml"},
      {{"sweep", "lost-ack", "--set", "promise=no-duplicates", "--seeds", "1..2", "--out"},
       "found.toml"},
      {{"test", "SMALL", "--junit"}, "tests.xml"},
      {{"grade", "double-charge", "FAILING", "--csv"}, "marks.csv"},
      {{"grade", "double-charge", "FAILING", "--junit"}, "marks.xml"},
      {{"grade", "double-charge", "FAILING", "--counterexamples"}, "failures"},
  }));
  std::ranges::replace(command, std::string("SMALL"), small);
  std::ranges::replace(command, std::string("FAILING"), failing);
  command.push_back(folder.path(name));
  CAPTURE(command);
  REQUIRE(acklab(command).status < 2);
  const auto before = contents_of(folder);
  REQUIRE(before.contains(name));

  const Result result = on_a_full_disk(command);
  CHECK(result.status == 2);
  CHECK(has(result.err, folder.path(name)));
  CHECK(has(result.err, "cannot be saved: File too large"));
  CHECK((contents_of(folder) == before));
}

TEST_CASE("On a full disk new leaves no file, not even an empty one") {
  const TemporaryFolder folder;
  CHECK(on_a_full_disk({"new", folder.path("a.toml")}).status == 2);
  CHECK(folder.names().empty());
}

TEST_CASE("What a killed save left in a lake's folder does not stop the next") {
  const TemporaryFolder folder;
  folder.write(".acklab-draft/batch-1.parquet", "half");
  CHECK(acklab({"run", "compactor-crash", "--dir", folder.path("")}).status < 2);
  CHECK_FALSE(folder.names().contains(".acklab-draft"));
}

TEST_CASE("An export does not replace a file that its scenario reads") {
  const TemporaryFolder folder;
  const std::string orders = "id,date,product,qty,price\n1,2026-01-10,tea,1,100\n";
  const std::string path = folder.write("orders.csv", orders);
  const std::string job = folder.write("job.toml", "lab = 'batch'\nsource = 'orders.csv'\n");
  CHECK(has(acklab({"export", job, "--out", path}).err, "the scenario reads this file"));
  CHECK(folder.read("orders.csv") == orders);
}

TEST_CASE("Output that cannot be written is a failure") {
  const auto arguments = GENERATE(values<std::vector<std::string>>(
      {{"run", "healthy"}, {"list", "--json"}, {"--version"}, {"--help"}, {"run", "--help"}}));
  std::ofstream closed;
  std::ostringstream err;
  CAPTURE(arguments);
  CHECK(run(arguments, closed, err, {}) == 2);
  CHECK(has(err.str(), "output"));
}

}  // namespace
}  // namespace acklab::cli
