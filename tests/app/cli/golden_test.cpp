#include <cstdlib>
#include <fstream>

#include <fmt/format.h>

#include "core/analysis/run.hpp"
#include "core/messaging/revision.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/load.hpp"
#include "tests/app/cli/command_line.hpp"

// Saved runs replay to the same trace only as long as these stay the same.
namespace acklab::cli {
namespace {

void check_golden(const std::string& name, const std::string& text) {
  const std::string path = ACKLAB_SOURCE_DIR "/tests/app/cli/golden/" + name;
  if (std::getenv("ACKLAB_UPDATE") != nullptr) std::ofstream(path) << text;
  std::istringstream golden(scenario::read_source(path).text);
  std::istringstream made(text);
  INFO(name << " differs. If that is meant, see \"Generated files\" in docs/development.md.");
  for (std::string expected, found; golden || made; expected.clear(), found.clear()) {
    std::getline(golden, expected);
    std::getline(made, found);
    REQUIRE(found == expected);
  }
}

TEST_CASE("The demo gives its golden trace on each broker") {
  for (const std::string broker : {"kafka", "rabbitmq", "sqs"}) {
    const Result result = acklab(
        {"run", "three-faults", "--lane", "At least once", "--set", "broker=" + broker, "--trace"});
    REQUIRE(result.status == 0);
    check_golden(broker + ".trace", result.err);
  }
}

TEST_CASE("Every bundled lane gives its golden hash") {
  std::string hashes = fmt::format("model revision {}\n", messaging::model_revision);
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    for (const scenario::Lane& lane : scenario::load(source).lanes) {
      const analysis::Run run =
          analysis::run(lane.scenario, sim::Keep::nothing, {}, store::Backend::memory);
      hashes += fmt::format("{:016x} {}: {}\n", run.report.trace_hash, source.name, lane.name);
    }
  }
  check_golden("hashes.txt", hashes);
}

}  // namespace
}  // namespace acklab::cli
