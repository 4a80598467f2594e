#include "app/gui/files/scenario_files.hpp"
#include "core/scenario/editing/script_edits.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

constexpr const char* two_orders = "# Mine.\r\n[workload]\r\nmessages = 2\r\n";

// A window on a file of the folder, which also holds what the window keeps between starts.
struct Desk : HeadlessWindow {
  explicit Desk(const testing::TemporaryFolder& folder) : HeadlessWindow({"first", ""}) {
    session.show(View::explore);
    files.keep_state_in(folder.path("state"));
    settle();
  }

  // As the window does for a file that is dropped on it.
  void drop(const std::string& path) {
    files.open(path);
    settle();
  }
  void notice_the_disk() {
    files.look_at_disk();
    settle();
  }

  ScenarioFiles& files = session.files();
};

TEST_CASE("A saved file keeps its style, replays to the same hash, and is a recent file") {
  const testing::TemporaryFolder folder;
  Desk window(folder);
  window.drop(folder.write("mine.toml", two_orders));
  window.click("send");
  CHECK(window.shows("not saved"));
  window.click("top.save");
  CHECK_FALSE(window.shows("not saved"));
  CHECK(folder.read("mine.toml").starts_with(two_orders));
  const std::uint64_t hash = window.session.explored().run.report.trace_hash;

  window.click("top.open");
  window.click("page.new");
  REQUIRE(window.session.explored().run.report.trace_hash != hash);
  window.files.finish_writing();
  window.click("top.open");
  window.click("page.recent");
  window.click("recent." + folder.path("mine.toml"));
  CHECK(window.session.explored().run.report.trace_hash == hash);
}

TEST_CASE("Save as asks before it replaces another file") {
  const testing::TemporaryFolder folder;
  Desk window(folder);
  window.drop(folder.write("mine.toml", two_orders));
  folder.write("other.toml", "# Precious.");
  window.click("top.more");
  window.click_on("Save as");
  window.enter("file.name", "other");
  CHECK(window.shows("other.toml is there already"));
  CHECK(folder.read("other.toml") == "# Precious.");
  window.click("file.accept");
  CHECK(folder.read("other.toml") == two_orders);
}

TEST_CASE("Closing asks first, even from inside a dialog") {
  const testing::TemporaryFolder folder;
  Desk window(folder);
  window.drop(folder.write("mine.toml", two_orders));
  window.click("send");
  window.press(ImGuiKey_Q, ImGuiMod_Ctrl);
  window.click("answer.never_mind");
  CHECK_FALSE(window.files.is_closed());

  window.click("all_settings");
  window.files.close();
  window.settle();
  SECTION("and saves") {
    window.click("answer.yes");
    CHECK(folder.read("mine.toml") != two_orders);
  }
  SECTION("and does not save") {
    window.click("answer.other");
    CHECK(folder.read("mine.toml") == two_orders);
  }
  CHECK(window.files.is_closed());
}

TEST_CASE("A file that changes on disk is reloaded, unless it is bad or would replace work") {
  const testing::TemporaryFolder folder;
  Desk window(folder);
  window.drop(folder.write("mine.toml", two_orders));
  folder.write("mine.toml", "workload.messages = 4\n");
  window.notice_the_disk();
  CHECK((window.report().total == 400 && !window.files.has_unsaved_work()));

  folder.write("mine.toml", "workload.mesages = 5\n");
  window.notice_the_disk();
  CHECK((window.shows("mine.toml:1") && window.report().total == 400));

  window.click("send");
  folder.write("mine.toml", "workload.messages = 7\n");
  window.notice_the_disk();
  CHECK((window.shows("has changed on disk") && window.report().total == 500));
  SECTION("It is loaded, and undo goes back") {
    window.click("clash.load");
    CHECK(window.report().total == 700);
    window.click("undo");
    CHECK(window.report().total == 500);
  }
  SECTION("Saving over it asks first") {
    window.click("top.save");
    CHECK(folder.read("mine.toml") == "workload.messages = 7\n");
    window.click("answer.yes");
    CHECK(folder.read("mine.toml").starts_with("workload.messages = 4\n"));
  }
}

TEST_CASE("A reload reaches the text view while that has the keyboard") {
  const testing::TemporaryFolder folder;
  Desk window(folder);
  window.drop(folder.write("mine.toml", two_orders));
  window.press(ImGuiKey_T, ImGuiMod_Ctrl);
  folder.write("mine.toml", "workload.messages = 4\n");
  window.notice_the_disk();
  CHECK_FALSE(window.files.has_unsaved_work());
  window.click("close");
  CHECK(window.report().total == 400);
}

TEST_CASE("A dropped file that is no scenario leaves the run on show") {
  const testing::TemporaryFolder folder;
  Desk window(folder);
  window.drop(folder.write("mine.toml", two_orders));
  window.drop(folder.write("photo.png", "\x89PNG\r\n\x1a\n"));
  CHECK((window.shows("photo.png") && window.report().total == 200));
  CHECK(window.files.path() == folder.path("mine.toml"));
}

void edit_script(Desk& window, const std::string& code) {
  window.session.edit([code](const scenario::SourceText& old) {
    return scenario::with_script(old, "", scenario::GroupId{0}, code);
  });
  window.settle();
}

TEST_CASE("A save leaves a script alone that has since changed only in another editor") {
  const testing::TemporaryFolder folder;
  folder.write("mine.lua", "function handle() end");
  Desk window(folder);
  window.drop(folder.write("mine.toml", "consumer.handler = 'mine.lua'\n"));
  edit_script(window, "function handle() end -- from the window");
  window.files.save();
  window.settle();
  REQUIRE(folder.read("mine.lua") == "function handle() end -- from the window");

  folder.write("mine.lua", "function handle() end -- from elsewhere");
  window.click("send");
  window.files.save();
  window.settle();
  CHECK_FALSE(window.files.has_unsaved_work());
  CHECK(folder.read("mine.lua") == "function handle() end -- from elsewhere");
}

TEST_CASE("A script that has changed both here and elsewhere is replaced only by a second save") {
  const testing::TemporaryFolder folder;
  folder.write("mine.lua", "function handle() end");
  Desk window(folder);
  window.drop(folder.write("mine.toml", "consumer.handler = 'mine.lua'\n"));
  edit_script(window, "function handle() end -- from the window");
  folder.write("mine.lua", "function handle() end -- from elsewhere");
  window.files.save();
  window.settle();
  CHECK(window.session.error().starts_with("mine.lua: it has also been changed"));
  CHECK(folder.read("mine.lua") == "function handle() end -- from elsewhere");
  window.files.save();
  window.settle();
  CHECK(folder.read("mine.lua") == "function handle() end -- from the window");
}

TEST_CASE("Save as does not drop the changes to a script that cannot go with it") {
  const testing::TemporaryFolder folder;
  folder.write("shared.lua", "function handle() end");
  folder.write("far/away/notes.txt", "");
  Desk window(folder);
  window.drop(folder.write("week/mine.toml", "consumer.handler = '../shared.lua'\n"));
  edit_script(window, "function handle() end -- changed");
  window.files.save_to(folder.path("far/away/copy.toml"));
  window.settle();
  CHECK(window.session.error().find("the changes to ../shared.lua") != std::string::npos);
  CHECK(window.files.has_unsaved_work());
}

TEST_CASE("Work that was not saved is offered at the next start") {
  const testing::TemporaryFolder folder;
  {
    Desk never_closed(folder);
    never_closed.drop(folder.write("mine.toml", two_orders));
    never_closed.click("send");
    never_closed.files.finish_writing();
  }
  Desk window(folder);
  CHECK(window.shows("while mine.toml had changes"));
  window.click("answer.yes");
  CHECK((window.report().total == 300 && window.shows("not saved")));
  CHECK(folder.read("mine.toml") == two_orders);
  window.click("undo");
  CHECK(window.report().total == 200);
}

}  // namespace
}  // namespace acklab::gui
