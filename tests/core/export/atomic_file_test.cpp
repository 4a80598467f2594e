#include "core/export/atomic_file.hpp"

#include <csignal>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/full_disk.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::exports {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

TEST_CASE("Saving makes or replaces a file, and leaves nothing beside it") {
  const testing::TemporaryFolder folder;
  save_file(folder.path("a.toml"), "a long first text");
  save_file(folder.path("a.toml"), "second");
  CHECK(folder.read("a.toml") == "second");
  CHECK(folder.names() == Names{"a.toml"});
}

TEST_CASE("A replaced file keeps its permissions, and a new one has the usual ones") {
  const testing::TemporaryFolder folder;
  const std::string old = folder.write("old", "old");
  save_file(folder.path("new"), "new");
  CHECK(fs::status(folder.path("new")).permissions() == fs::status(old).permissions());
  fs::permissions(old, fs::perms{0740});
  save_file(old, "new");
  CHECK(fs::status(old).permissions() == fs::perms{0740});
}

TEST_CASE("Saving through a link writes its target, even one that does not exist yet") {
  const testing::TemporaryFolder folder;
  fs::create_symlink("target", folder.path("link"));
  for (const char* content : {"first", "second"}) {
    save_file(folder.path("link"), content);
    CHECK(fs::is_symlink(folder.path("link")));
    CHECK(folder.read("target") == content);
  }
}

TEST_CASE("The old file stands until the new one is whole") {
  const testing::TemporaryFolder folder;
  const std::string path = folder.write("a", "old");
  const auto fill = [&](const Append& append) {
    append("new");
    CHECK(folder.read("a") == "old");
  };
  SECTION("filled") {
    save_file_with(path, fill);
    CHECK(folder.read("a") == "new");
  }
  SECTION("given up") {
    const auto give_up = [&](const Append& append) {
      fill(append);
      throw std::runtime_error("no more");
    };
    CHECK_THROWS_WITH(save_file_with(path, give_up), "no more");
    CHECK(folder.read("a") == "old");
  }
  SECTION("out of room") {
    std::string error;
    try {
      const testing::FullDisk full(4);
      save_file(path, "more than four bytes");
    } catch (const CannotSave& failure) {
      error = failure.what();
    }
    CHECK(error == path + ": cannot be saved: File too large");
    CHECK(folder.read("a") == "old");
  }
  CHECK(folder.names() == Names{"a"});
}

TEST_CASE("Of files that belong together, none is replaced unless all fit") {
  const testing::TemporaryFolder folder;
  const std::vector<FileToSave> files{{folder.write("a.lua", "old"), "new"},
                                      {folder.write("a.toml", "old"), "new and longer"}};
  const auto save_in_little_room = [&] {
    const testing::FullDisk full(4);
    save_files(files);
  };
  CHECK_THROWS_AS(save_in_little_room(), CannotSave);
  CHECK(folder.read("a.lua") + folder.read("a.toml") == "oldold");
  save_files(files);
  CHECK(folder.read("a.lua") + folder.read("a.toml") == "newnew and longer");
  CHECK(folder.names() == Names{"a.lua", "a.toml"});
}

bool allows_nameless_files([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
  return ::close(::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0600)) == 0;
#else
  return false;
#endif
}

TEST_CASE("A kill in the middle of a save leaves the old file, and nothing beside it") {
  const testing::TemporaryFolder folder;
  const std::string path = folder.write("a", "old");
  const pid_t child = ::fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    try {
      save_file_with(path, [](const Append& append) {
        append(std::string(1'000'000, 'n'));
        static_cast<void>(std::raise(SIGKILL));
      });
    } catch (const CannotSave&) {
      ::_exit(1);
    }
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
  CHECK(folder.read("a") == "old");
  CHECK(folder.names().size() == (allows_nameless_files(folder.path("")) ? 1 : 2));
}

TEST_CASE("What cannot be saved is named, with the cause") {
  const testing::TemporaryFolder folder;
  fs::create_directory(folder.path("folder"));
  fs::create_symlink("loop", folder.path("loop"));
  ::mkfifo(folder.path("pipe").c_str(), 0600);
  const auto refused = [&](const char* name, const char* cause) {
    CHECK_THROWS_WITH(save_file(folder.path(name), "x"),
                      folder.path(name) + ": cannot be saved: " + cause);
  };
  refused("absent/a", "No such file or directory");
  refused("folder", "Is a directory");
  refused("loop", "Too many levels of symbolic links");
  refused("pipe", "it is a device or a pipe, not a file");
  CHECK(folder.names() == Names{"folder", "loop", "pipe"});
}

}  // namespace
}  // namespace acklab::exports
