#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <string>
#include <string_view>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

// The rules of docs/architecture.md that the compiler does not enforce.
namespace {

using Catch::Matchers::Equals;

// "file:line" of every line below the folder that has one of the words outside a comment.
std::string uses(std::string_view folder, std::initializer_list<std::string_view> words) {
  const std::filesystem::path root = ACKLAB_SOURCE_DIR;
  std::string places;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
    if (!entry.path().extension().string().ends_with("pp")) continue;
    std::ifstream file(entry.path());
    int number = 1;
    for (std::string line; std::getline(file, line); ++number) {
      const std::string code = line.substr(0, line.find("//"));
      if (std::ranges::any_of(words, [&](auto word) { return code.find(word) < code.size(); })) {
        places.append(entry.path().string()).append(":").append(std::to_string(number)) += '\n';
      }
    }
  }
  return places;
}

TEST_CASE("A folder includes only from those that it is built on") {
  constexpr auto layers = std::to_array<std::string_view>(
      {"core/text", "core/sim", "core/scenario", "core/store", "core/messaging", "core/batch",
       "core/lake", "core/analysis", "core/export", "core/course", "app/gui", "app/cli"});
  for (std::size_t lower = 0; lower < layers.size(); ++lower) {
    for (std::size_t upper = lower + 1; upper < layers.size(); ++upper) {
      CHECK_THAT(uses(layers[lower], {"#include \"" + std::string(layers[upper])}), Equals(""));
    }
  }
  CHECK_FALSE(uses("core/messaging", {"#include \"core/sim"}).empty());
}

TEST_CASE("The core and the window's session draw and print nothing") {
  for (const std::string_view folder : {"core", "app/gui/session"}) {
    CHECK_THAT(uses(folder, {"<imgui.h>", "<GLFW/", "<iostream>", "fmt::print"}), Equals(""));
  }
}

TEST_CASE("The engine and the models use nothing that differs from run to run") {
  for (const std::string_view folder : {"core/sim", "core/messaging", "core/batch", "core/lake"}) {
    CHECK_THAT(uses(folder, {"<random>", "<chrono>", "<ctime>", "<thread>", "unordered_",
                             "std::hash", "getenv", "double ", "float "}),
               Equals(""));
  }
}

}  // namespace
