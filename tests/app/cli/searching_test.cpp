#include <csignal>
#include <filesystem>

#include <catch2/catch_test_macros.hpp>

#include "app/cli/long_work.hpp"
#include "core/scenario/library.hpp"
#include "tests/app/cli/command_line.hpp"
#include "tests/optimised.hpp"

namespace acklab::cli {
namespace {

// The rest of the line after `lead`, or nothing.
std::string words_after(const std::string& text, const std::string& lead) {
  const std::size_t found = text.find(lead);
  if (found == std::string::npos) return {};
  const std::size_t start = found + lead.size();
  return text.substr(start, text.find('\n', start) - start);
}

TEST_CASE("Every acceptance search gives the verdict that its file states") {
  const TemporaryFolder folder;
  for (const auto& entry :
       std::filesystem::directory_iterator(ACKLAB_SOURCE_DIR "/tests/acceptance/search")) {
    const std::string path = entry.path().string();
    const std::string claim = words_after(scenario::read_source(path).text, "# search --faults ");
    const std::string fewest = words_after(claim, "broken by ");
    const bool goes_deep = testing::is_optimised || fewest == "1";
    INFO(path);
    const Result result = acklab({"search", path, "--faults", goes_deep ? claim.substr(0, 1) : "1",
                                  "--json", "--out", folder.path("found.toml")});
    if (fewest.empty() || !goes_deep) {
      CHECK((result.status == 0 && result.json().at("verdict") == "holds"));
      continue;
    }
    CHECK((result.status == 1 && result.json().at("faults") == std::stoi(fewest)));
    CHECK(acklab({"run", folder.path("found.toml"), "--json"}).json().at("broken") ==
          result.json().at("broken"));
  }
}

TEST_CASE("What a search finds is the user's own file, with its options and the plan written in") {
  const TemporaryFolder folder;
  const std::string mine = "# Mine\nworkload.messages = 2  # enough\n";
  const std::string file = folder.write("s.toml", mine);
  const Result result =
      acklab({"search", file, "--lane", "at-most-once", "--set", "promise=no-loss", "--jobs", "2",
              "--out", folder.path("found.toml")});
  CHECK(result.status == 1);
  CHECK(result.out.starts_with("Broken by 1 fault: no-loss (1 lost).\n  Drop the publish of 1\n"));
  const std::string found = folder.read("found.toml");
  CHECK((has(found, "# Mine\n") && has(found, "2  # enough\n")));
  CHECK(has(acklab({"run", folder.path("found.toml"), "--lane", "at-most-once", "--json"}).out,
            R"("broken":["no-loss"])"));
  CHECK(folder.read("s.toml") == mine);
}

TEST_CASE("A search that finds nothing writes nothing, and a spent budget is no failure") {
  const TemporaryFolder folder;
  const Result result =
      acklab({"search", "healthy", "--max-runs", "5", "--json", "--out", folder.path("f.toml")});
  const nlohmann::json json = result.json();
  CHECK((result.status == 0 && json.at("verdict") == "incomplete" && json.at("runs") == 5));
  CHECK((json.at("faults").is_null() && json.at("shortfall") == "budget"));
  CHECK(folder.names().empty());
}

TEST_CASE("A search refuses bad input before it starts") {
  const TemporaryFolder folder;
  const std::string file = folder.write("s.toml", "");
  const auto refuses = [&](const std::string& option, const std::string& value, const char* cause) {
    const Result result = acklab({"search", file, option, value});
    return result.status == 2 && result.out.empty() && has(result.err, cause);
  };
  CHECK(refuses("--faults", "two", "--faults"));
  CHECK(refuses("--jobs", "0", "--jobs"));
  CHECK(refuses("--max-runs", "0", "--max-runs"));
  CHECK(refuses("--out", file, "give another name"));
  CHECK(refuses("--out", "", ".toml"));
  CHECK(refuses("--out", folder.path("absent/f.toml"), "no such folder"));
  CHECK(refuses("--set", "promise=none", "promises nothing"));
  CHECK(refuses("--set", "workload.messages=10001", "at most 10000 messages"));
  CHECK(refuses("--set", "search.kinds=crush", "crash"));
}

TEST_CASE("Ctrl-C asks long work to stop, and progress goes only to a terminal") {
  std::ostringstream stream;
  const auto words = [] { return std::string("halfway"); };
  {
    LongWork work({stream, stream});
    CHECK(work.goes_on(words));
    REQUIRE(std::raise(SIGINT) == 0);
    CHECK_FALSE(work.goes_on(words));
  }
  CHECK(LongWork({stream, stream}).goes_on(words));
  CHECK(stream.str().empty());
}

TEST_CASE("explain says of each fix whether it holds") {
  const std::vector<std::string> command{"explain", "lost-ack", "--set", "search.kinds=crash"};
  const Result told = acklab(command);
  CHECK((has(told.out, "search: holds") && has(told.out, "search: stops only this fault")));
  std::vector<std::string> as_json = command;
  as_json.emplace_back("--json");
  const nlohmann::json fixes = acklab(as_json).json().at("explanations").at(0).at("fixes");
  CHECK(fixes.at(0).at("search").at("result") == "holds");
  CHECK(has(fixes.at(1).at("search").at("fault").at("toml").get<std::string>(), "crash = "));
}

}  // namespace
}  // namespace acklab::cli
