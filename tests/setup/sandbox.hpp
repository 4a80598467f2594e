#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

#include <sys/wait.h>

#include "tests/setup/loopback_server.hpp"

namespace acklab::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// A user's fresh machine in a temporary folder: a checkout of the scripts whose path has a space,
// an empty home, and a PATH of basic tools with no micromamba. Its only network is `server`.
class Sandbox {
 public:
  explicit Sandbox(std::string response = "") : server(std::move(response)) {
    std::string pattern = "/tmp/acklab-XXXXXX";  // TMPDIR might have a space, which a home may not
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
    folder = pattern;

    const std::filesystem::path source = ACKLAB_SOURCE_DIR;
    const std::filesystem::path checkout = folder / "my checkout";
    std::filesystem::create_directories(checkout / "app");
    for (const char* name : {"acklab", "environment.yml", "app/setup"}) {
      std::filesystem::copy(source / name, checkout / name);
    }
    write("link-tools", R"sh(mkdir bin home
      for tool in bash cat chmod curl dirname flock mkdir mv readlink rm sed sha256sum touch uname
      do ln -s "$(command -v $tool)" bin/ || exit; done)sh");
    if (shell("sh link-tools") != 0) throw std::runtime_error("a basic tool is not on PATH");
  }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder / name) << text;
    std::filesystem::permissions(folder / name, std::filesystem::perms::owner_all);
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name).rdbuf();
    return text.str();
  }

  // The proxy setting keeps a script that names a real address from leaving this machine.
  Outcome run(const std::string& script) const {
    write("script", script);
    const int status = shell("env -i HOME=$PWD/home PATH=$PWD/bin https_proxy=" + server.url() +
                             " bin/bash -euo pipefail script >out 2>err");
    return {status, read("out"), read("err")};
  }

  LoopbackServer server;
  std::filesystem::path folder;

 private:
  int shell(const std::string& command) const {
    const int result = std::system(("cd " + folder.string() + " && " + command).c_str());
    return WIFEXITED(result) ? WEXITSTATUS(result) : -1;
  }
};

}  // namespace acklab::testing
