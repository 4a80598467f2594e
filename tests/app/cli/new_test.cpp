#include <catch2/generators/catch_generators.hpp>

#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

TEST_CASE("new writes a starter that meets its expectations, in each lab and language") {
  const std::string lab = GENERATE("messaging", "Batch", "lake");
  const TemporaryFolder folder;
  for (const std::string language : {"id", "en"}) {
    CHECK(acklab({"new", folder.path(language), "--lab", lab, "--lang", language}).status == 0);
    const Result tested = acklab({"test", folder.path(language + ".toml"), "--json"});
    CHECK(tested.json()["passed"] == 1);
    CHECK(tested.err.empty());
  }
  CHECK(has(folder.read("en.toml"), "# Every setting has a default"));
}

TEST_CASE("new replaces no file") {
  const TemporaryFolder folder;
  const Result result = acklab({"new", folder.write("mine.toml", "seed = 7")});
  CHECK(result.status == 2);
  CHECK(has(result.err, "mine.toml: it is there already"));
  CHECK(folder.read("mine.toml") == "seed = 7");
}

}  // namespace
}  // namespace acklab::cli
