#include <algorithm>
#include <cstddef>
#include <string>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/setup/sandbox.hpp"

namespace acklab::testing {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

// Notes each call, and makes an environment unless it is told to break off halfway.
const std::string fake_micromamba = R"(#!/usr/bin/env bash
echo "$*" >>"$HOME/calls"
while [[ $1 != --prefix ]]; do shift; done
[[ ! -e $2 ]] || exit 3
mkdir -p "$2/bin"
echo "Linking packages"
[[ ! -e $HOME/break-off ]]
)";

std::string http(const std::string& status, const std::string& body, std::size_t missing = 0) {
  return "HTTP/1.1 " + status + "\r\nContent-Length: " + std::to_string(body.size() + missing) +
         "\r\nConnection: close\r\n\r\n" + body;
}

// Sets up the build environment, with the loopback server in place of micromamba's releases.
Outcome set_up(const Sandbox& box, const std::string& first = "") {
  box.write("genuine", fake_micromamba);
  return box.run(first + R"(
    source "my checkout/app/setup/environment.sh"
    micromamba_url=)" +
                 box.server.url() + R"(/micromamba
    read -r micromamba_sha256 _ < <(sha256sum genuine)
    use_environment "$root/environment.yml" ACKLAB_ENV
    echo "$ACKLAB_ENV")");
}

std::ptrdiff_t installs(const Sandbox& box) {
  return std::ranges::count(box.read("home/calls"), '\n');
}

TEST_CASE("micromamba is downloaded once, and then installs the environment") {
  const Sandbox box(http("200 OK", fake_micromamba));
  const Outcome first = set_up(box);
  INFO(first.err);
  REQUIRE(first.status == 0);
  CHECK_THAT(first.out, StartsWith((box.folder / "home/.cache/acklab/envs/").string()));
  CHECK_THAT(first.err, ContainsSubstring("downloading") && ContainsSubstring("Linking packages"));

  CHECK(set_up(box, "echo '  - lua' >>'my checkout/environment.yml'").out != first.out);
  CHECK(installs(box) == 2);
  CHECK(box.server.requests() == 1);
}

TEST_CASE("a bad download is never run or kept, and the user is told what to do") {
  const auto [response, cause] = GENERATE(table<std::string, std::string>({
      {http("200 OK", fake_micromamba + "# tampered\n"), "does not have the checksum"},
      {http("500 Internal Server Error", fake_micromamba), "could not download"},
      {http("200 OK", fake_micromamba, 100), "could not download"},
  }));
  const Sandbox box(response);
  for (const int attempt : {1, 2}) {
    const Outcome outcome = set_up(box);
    CHECK(outcome.status == 1);
    CHECK(outcome.out == "");
    CHECK_THAT(outcome.err, ContainsSubstring(cause) && ContainsSubstring("install micromamba"));
    CHECK(box.server.requests() == attempt);
  }
  CHECK(installs(box) == 0);
}

TEST_CASE("without curl the user is told how to install micromamba") {
  const Sandbox box;
  const Outcome outcome = set_up(box, "rm bin/curl");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("curl") && ContainsSubstring("install micromamba"));
}

TEST_CASE("with micromamba on PATH") {
  const Sandbox box;
  box.write("bin/micromamba", fake_micromamba);

  SECTION("it installs from conda-forge alone, and only once") {
    const Outcome first = set_up(box);
    const Outcome second = set_up(box);
    CHECK(second.status == 0);
    CHECK(second.out == first.out);
    CHECK(second.err == "");
    CHECK(installs(box) == 1);
    CHECK_THAT(box.read("home/calls"),
               ContainsSubstring("--no-rc --no-env --override-channels --channel conda-forge "));
  }
  SECTION("an interrupted install is cleared away and done again") {
    CHECK(set_up(box, "touch home/break-off").status == 1);
    CHECK(set_up(box, "rm home/break-off").status == 0);
    CHECK(installs(box) == 2);
  }
  SECTION("an environment that the user names is taken as it is") {
    const Outcome outcome = set_up(box, "mkdir -p mine/bin; ACKLAB_ENV=mine");
    CHECK(outcome.out == (box.folder / "mine\n").string());
    CHECK(installs(box) == 0);
  }
  SECTION("a place that cannot work is refused by name") {
    CHECK_THAT(set_up(box, "ACKLAB_ENV=/nowhere").err, ContainsSubstring("'/nowhere'"));
    CHECK_THAT(set_up(box, "XDG_CACHE_HOME=$PWD/'a b'").err, ContainsSubstring("without spaces"));
    CHECK(installs(box) == 0);
  }
  CHECK(box.server.requests() == 0);
}

TEST_CASE("./acklab builds when it must, and otherwise behaves as the program does") {
  const Sandbox box;
  box.write("my checkout/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(stand_in CXX)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(acklab ${sources})
  )");
  box.write("my checkout/main.cpp", R"(
    #include <stdio.h>
    #include <unistd.h>
    int main(int count, char** words) {
      printf("%s|%c", getcwd(nullptr, 0), getchar());
      for (int i = 1; i < count; ++i) printf("|%s", words[i]);
      return 2;
    }
  )");
  const std::string command = "export ACKLAB_ENV='" ACKLAB_ENV R"(' CXXFLAGS=--not-a-flag
    cd home
    echo input | "../my checkout/acklab" run "a b.toml" "")";
  const std::string printed = (box.folder / "home").string() + "|i|run|a b.toml|";

  const Outcome cold = box.run(command);
  CHECK(cold.out == printed);
  REQUIRE_THAT(cold.err, ContainsSubstring("Building"));

  const Outcome warm = box.run(command);
  CHECK(warm.status == 2);
  CHECK(warm.out == printed);
  CHECK(warm.err == "");

  box.write("my checkout/broken.cpp", "not C++");
  const Outcome broken = box.run(command);
  CHECK(broken.status == 1);
  CHECK(broken.out == "");
  CHECK_THAT(broken.err, ContainsSubstring("broken.cpp") && ContainsSubstring("build failed"));
}

}  // namespace
}  // namespace acklab::testing
