#include "app/gui/session/library.hpp"
#include "core/scenario/library.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/optimised.hpp"
#include "tests/speaking.hpp"

namespace acklab::gui {
namespace {

constexpr ImVec2 projector{1280, 720};

// Looks at each frame in Indonesian, and for what is cut short, at the same frame in English.
class IndonesianWindow : private testing::Speaking, public HeadlessWindow {
 public:
  explicit IndonesianWindow(const std::string& name)
      : Speaking(text::Language::indonesian),
        HeadlessWindow(scenario::open_scenario(name), projector) {}

  void check_fit() {
    const std::string blemish = first_blemish(in_front());
    CAPTURE(blemish);
    CHECK(blemish.empty());
    const std::vector<std::string> cut = cut_texts();
    if (cut.empty()) return;
    const std::size_t cut_in_english = [&] {
      const Speaking english(text::Language::english);
      settle();
      return cut_texts().size();
    }();
    settle();
    CAPTURE(cut);
    CHECK(cut.size() <= cut_in_english);
  }

  void check_fit_through_the_run(int looks) {
    for (int look = 1; look <= looks; ++look) {
      transport().seek(session.comparison()->clock.length() * look / looks);
      settle();
      check_fit();
    }
  }

 private:
  // A dialog is drawn last, from its heading on.
  Transcript in_front() const {
    Transcript front = shown;
    if (!shown.controls.contains("close")) return front;
    const Rect close = shown.controls.at("close");
    auto& texts = front.texts;
    const auto heading = std::ranges::find_if(texts.rbegin(), texts.rend(), [&](const auto& text) {
      return text.box.top < close.bottom && text.clip.top < close.top;
    });
    texts.erase(texts.begin(), std::prev(heading.base()));
    return front;
  }

  std::vector<std::string> cut_texts() const {
    std::vector<std::string> cut;
    for (const Transcript::Text& text : in_front().texts) {
      if (text.shortened) cut.push_back(text.text);
    }
    return cut;
  }
};

TEST_CASE("In Indonesian, every view and tab of each lab fits a projector", "[languages]") {
  for (const char* name : {"three-faults", "partial-commit", "reader-lists-folder"}) {
    CAPTURE(name);
    IndonesianWindow window(name);
    window.check_fit_through_the_run(2);
    window.session.show(View::explore);
    window.settle();
    window.press(ImGuiKey_End);
    for (const Tab tab : tabs_of(window.chrome().lab)) {
      CAPTURE(tab);
      window.chrome().show(tab);
      window.settle();
      window.check_fit();
    }
  }
}

TEST_CASE("In Indonesian, Break it, Learn and every dialog fit a projector", "[languages]") {
  IndonesianWindow window("retried-post");
  for (bool Chrome::* dialog :
       {&Chrome::library_open, &Chrome::settings_open, &Chrome::faults_open, &Chrome::text_open,
        &Chrome::export_open, &Chrome::shortcuts_open}) {
    window.chrome().*dialog = true;
    window.settle();
    window.check_fit();
    window.click("close");
  }
  window.chrome().sweep_seeds = 2;
  for (const View view : {View::break_it, View::learn}) {
    window.session.show(view);
    window.settle();
    window.check_fit();
  }
}

TEST_CASE("The library follows the language, and is searched in it", "[languages]") {
  HeadlessWindow window(demo_scenario(), projector);
  window.press(ImGuiKey_O);
  CHECK(window.shows("A quiet day"));
  const testing::Speaking speaking(text::Language::indonesian);
  window.settle();
  CHECK(window.shows("Hari yang tenang"));
  window.type("dua kopi");
  window.press(ImGuiKey_Enter);
  CHECK(window.file_has("Dua kopi, satu pesan"));
}

// It takes too long under the sanitizers.
TEST_CASE("In Indonesian, every bundled scenario fits its card and its lanes",
          testing::is_optimised ? "[languages]" : "[.languages]") {
  IndonesianWindow window("healthy");
  for (const LibraryEntry& entry : read_library()) {
    CAPTURE(entry.source.name);
    window.open(entry.source);
    window.check_fit_through_the_run(1);
    window.press(ImGuiKey_O);
    window.type(entry.source.name.c_str());
    CHECK(std::ranges::none_of(window.shown.texts, [&](const Transcript::Text& text) {
      return text.shortened && (text.text == entry.title || text.text == entry.description);
    }));
    window.click("close");
  }
}

}  // namespace
}  // namespace acklab::gui
