#include "core/course/progress.hpp"

#include <csignal>
#include <cstdlib>
#include <functional>
#include <tuple>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/core/course/lessons/lesson_files.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::course::testing {
namespace {

std::string progress_sample() {
  return ACKLAB_SOURCE_DIR "/tests/core/course/lessons/samples/progress-1.db";
}

// Sets a variable of the environment, or with null unsets it, for a while.
class Variable {
 public:
  Variable(const char* name, const char* value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    set(value);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { set(old_ ? old_->c_str() : nullptr); }

 private:
  void set(const char* value) const {
    value == nullptr ? ::unsetenv(name_) : ::setenv(name_, value, 1);
  }

  const char* name_;
  std::optional<std::string> old_;
};

enum class Cut : std::uint8_t { killed = 1, disk_full = 2 };

// Does the work in a process that may write only so far into any file. Its exit status is 0 if the
// work was done, and otherwise the cut: it died at that write, or it was refused.
int status_with_room(rlim_t bytes, Cut cut, const std::function<void()>& work) {
  const pid_t child = ::fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    const auto die = [](int) { std::_Exit(static_cast<int>(Cut::killed)); };
    std::ignore = std::signal(SIGXFSZ, cut == Cut::killed ? +die : SIG_IGN);
    const rlimit room{bytes, bytes};
    ::setrlimit(RLIMIT_FSIZE, &room);
    const bool is_refused = refusal_of(work).find("cannot be kept") != std::string::npos;
    std::_Exit(is_refused ? static_cast<int>(Cut::disk_full) : 0);
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST_CASE("Two windows share progress, and neither undoes the other's", "[lessons]") {
  const acklab::testing::TemporaryFolder folder;
  const std::string path = folder.path("new/acklab/progress.db");
  const std::string name = "x'); DROP TABLE lessons; --";
  Progress one(path);
  Progress other(path);
  one.record(name, {5, true, {{1, false}}});
  other.record(name, {2, false, {{1, true}, {2, true}}});
  other.record_pass("double-charge");
  one.record_pass("double-charge");
  one.set_student_id("old");
  other.set_student_id("Ni Luh Ayu 0042");

  const Progress later(path);
  CHECK(later.lesson(name) == LessonProgress{5, true, {{1, false}, {2, true}}});
  CHECK(later.challenges_passed().size() == 1);
  CHECK(one.student_id() == "Ni Luh Ayu 0042");
  one.forget(name);
  CHECK(later.lessons().empty());
}

TEST_CASE("Progress of format 1 is still read", "[lessons]") {
  const acklab::testing::TemporaryFolder folder;
  std::filesystem::copy_file(progress_sample(), folder.path("progress.db"));
  const Progress progress(folder.path("progress.db"));
  CHECK(progress.lesson("timeout") == LessonProgress{5, true, {{1, true}}});
  CHECK(progress.lesson("ack-order") == LessonProgress{2, false, {{1, false}}});
  CHECK(progress.challenges_passed().contains("double-charge"));
  CHECK(progress.student_id() == "13522001");
}

TEST_CASE("A damaged, foreign or newer progress file is named and left alone", "[lessons]") {
  const acklab::testing::TemporaryFolder folder;
  const auto altered = [&](const char* name, const char* sql) {
    std::filesystem::copy_file(progress_sample(), folder.path(name));
    store::Connection(folder.path(name), store::Access::write).execute(sql);
    return folder.read(name);
  };
  const std::string sound = altered("sound", "");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"my notes", "is damaged"},
      {sound.substr(0, sound.size() / 2), "progress"},
      {sound.substr(0, 100) + std::string(sound.size() - 100, 'x'), "progress"},
      {altered("foreign", "PRAGMA application_id = 0"), "another program's database"},
      {altered("newer", "PRAGMA user_version = 2"), "is in format 2"},
      {altered("gutted", "DROP TABLE challenges"), "no such table"}};
  for (const auto& [bytes, cause] : cases) {
    const std::string path = folder.write("p.db", bytes);
    CHECK_THAT(
        refusal_of([&] { return Progress(path); }),
        Catch::Matchers::StartsWith(path + ": ") && Catch::Matchers::ContainsSubstring(cause));
    CHECK(folder.read("p.db") == bytes);
  }
  CHECK_THAT(refusal_of([&] { return Progress(folder.path("p.db/progress.db")); }),
             Catch::Matchers::ContainsSubstring("progress cannot be kept in this file"));
}

TEST_CASE("A kill or a full disk at any point of a save loses nothing", "[lessons]") {
  const Cut cut = GENERATE(Cut::killed, Cut::disk_full);
  const bool is_first_save = GENERATE(false, true);
  const LessonProgress more{7, true, {{3, true}}};
  std::size_t times_cut = 0;
  for (rlim_t room = 1;; room += 3000) {
    CAPTURE(cut, is_first_save, room);
    const acklab::testing::TemporaryFolder folder;
    const std::string path = folder.path("progress.db");
    if (!is_first_save) std::filesystem::copy_file(progress_sample(), path);
    auto wanted = is_first_save ? decltype(Progress(path).lessons()){} : Progress(path).lessons();

    const int status = status_with_room(room, cut, [&] { Progress(path).record("outbox", more); });
    if (status == 0) wanted["outbox"] = more;
    Progress later(path);
    CHECK(later.lessons() == wanted);
    if (status == 0) break;
    REQUIRE(status == static_cast<int>(cut));
    later.record("outbox", more);
    CHECK(later.lesson("outbox") == more);
    ++times_cut;
  }
  CHECK(times_cut >= 5);
}

TEST_CASE("Progress is kept in the user's data folder", "[lessons]") {
  const Variable home("HOME", "/home/sari");
  const auto path_with = [](const char* data) {
    const Variable variable("XDG_DATA_HOME", data);
    return Progress::usual_path();
  };
  CHECK(path_with("/data") == "/data/acklab/progress.db");
  CHECK(path_with(nullptr) == "/home/sari/.local/share/acklab/progress.db");
  CHECK(path_with("relative") == path_with(""));
}

}  // namespace
}  // namespace acklab::course::testing
