#include "app/gui/files/state_folder.hpp"

#include "app/gui/files/scenario_files.hpp"
#include "app/gui/preferences.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

// Never write this sample again: users have folders like it.
TEST_CASE("A released state folder gives back its preferences, recent files and unsaved work") {
  const testing::TemporaryFolder folder;
  const std::string state = folder.path("state");
  std::filesystem::copy(ACKLAB_SOURCE_DIR "/tests/app/gui/samples/state-1", state,
                        std::filesystem::copy_options::recursive);
  Chrome chrome;
  const Preferences preferences(state, chrome);
  CHECK(chrome.theme == Theme::dark);
  CHECK(chrome.zoom == 1.25F);
  CHECK(kept_language(state) == text::Language::indonesian);
  CHECK(StateFolder(state).recent_files() ==
        std::vector<std::string>{"/srv/class/week 2/orders.toml", "/srv/class/run.db"});

  HeadlessWindow window({"first", ""});
  window.session.files().keep_state_in(state);
  window.settle();
  CHECK(window.shows("while pasted.toml had changes"));
  window.click("answer.yes");
  CHECK(window.report().total == 300);
}

TEST_CASE("Unsaved files come back even if together they are larger than one may be") {
  const testing::TemporaryFolder folder;
  const auto large = std::make_shared<const std::string>(3U << 20U, '-');
  const UnsavedWork work{.name = "a.toml", .files = {{{"a.csv", large}, {"b.csv", large}}}};
  StateFolder(folder.path("")).keep(work);
  CHECK((StateFolder(folder.path("")).claim_left_work() == work));
}

}  // namespace
}  // namespace acklab::gui
