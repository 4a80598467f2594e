#include <algorithm>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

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

// The folders in the first table of docs/architecture.md, from the top.
std::vector<std::string> documented_layers() {
  std::vector<std::string> layers;
  std::ifstream page(ACKLAB_SOURCE_DIR "/docs/architecture.md");
  for (std::string line; std::getline(page, line) && (layers.empty() || !line.empty());) {
    if (line.starts_with("| `core/") || line.starts_with("| `app/"))
      layers.push_back(line.substr(3, line.find('`', 3) - 3));
  }
  return layers;
}

TEST_CASE("Every folder of the core has its place among the layers") {
  const std::vector<std::string> layers = documented_layers();
  for (const auto& entry : std::filesystem::directory_iterator(ACKLAB_SOURCE_DIR "/core")) {
    const std::string folder = "core/" + entry.path().filename().string();
    CAPTURE(folder);
    CHECK(std::ranges::count(layers, folder) == (entry.is_directory() ? 1 : 0));
  }
}

TEST_CASE("The labs know nothing of each other, nor does one broker of another") {
  const auto check_apart = [](std::initializer_list<std::string_view> folders) {
    for (const std::string_view one : folders) {
      for (const std::string_view other : folders) {
        if (one != other) CHECK_THAT(uses(one, {"#include \"" + std::string(other)}), Equals(""));
      }
    }
  };
  check_apart({"core/messaging", "core/batch", "core/lake"});
  check_apart({"core/messaging/application", "core/messaging/kafka", "core/messaging/rabbitmq",
               "core/messaging/sqs", "core/messaging/http"});
}

TEST_CASE("A folder includes only from those that it is built on") {
  const std::vector<std::string> layers = documented_layers();
  for (std::size_t lower = 0; lower < layers.size(); ++lower) {
    for (std::size_t upper = lower + 1; upper < layers.size(); ++upper) {
      CHECK_THAT(uses(layers[lower], {"#include \"" + layers[upper]}), Equals(""));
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

TEST_CASE("Only three files call the operating system directly") {
  std::set<std::string> files;
  for (const std::string_view folder : {"core", "app"}) {
    std::istringstream places(uses(folder, {"<unistd.h>", "<fcntl.h>", "<sys/", "<dlfcn.h>"}));
    for (std::string place; std::getline(places, place);)
      files.insert(std::filesystem::path(place.substr(0, place.rfind(':'))).filename().string());
  }
  CHECK(files == std::set<std::string>{"atomic_file.cpp", "long_work.cpp", "state_folder.cpp"});
}

}  // namespace
