#include <array>
#include <map>
#include <random>
#include <set>

#include "app/gui/session/library.hpp"
#include "core/scenario/library.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

constexpr int frames_per_seed = 1000;

// No slash, so that no name that is typed leads out of its folder.
constexpr std::array fragments{"2",
                               "a",
                               " ",
                               "\"",
                               "=",
                               "[",
                               "-1",
                               "5s",
                               "%s%n",
                               "{}",
                               "é✗",
                               "lost",
                               "select * from payments",
                               "#",
                               "kafka"};
constexpr std::array keys{
    ImGuiKey_Space,     ImGuiKey_Enter,      ImGuiKey_Enter,   ImGuiKey_Escape,    ImGuiKey_Tab,
    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow, ImGuiKey_PageUp,
    ImGuiKey_PageDown,  ImGuiKey_Home,       ImGuiKey_End,     ImGuiKey_Backspace, ImGuiKey_Comma,
    ImGuiKey_Period,    ImGuiKey_Equal,      ImGuiKey_Minus,   ImGuiKey_Slash,     ImGuiKey_F1,
    ImGuiKey_1,         ImGuiKey_2,          ImGuiKey_3,       ImGuiKey_4};
constexpr std::array control_keys{ImGuiKey_Z,     ImGuiKey_Y,    ImGuiKey_A, ImGuiKey_S,
                                  ImGuiKey_O,     ImGuiKey_E,    ImGuiKey_0, ImGuiKey_Equal,
                                  ImGuiKey_Minus, ImGuiKey_Enter};
// Chance alone could miss a view or a dialog, so the monkey is led to each in turn.
constexpr auto tour = std::to_array<ImGuiKeyChord>(
    {ImGuiKey_1, ImGuiKey_H, ImGuiKey_2, ImGuiKey_O, ImGuiKey_3, ImGuiKey_S, ImGuiKey_4, ImGuiKey_F,
     ImGuiKey_K, ImGuiKey_F1, ImGuiKey_D, ImGuiKey_T | ImGuiMod_Ctrl, ImGuiKey_E | ImGuiMod_Ctrl,
     ImGuiKey_S | ImGuiMod_Ctrl | ImGuiMod_Shift, ImGuiKey_G, ImGuiKey_Enter});
constexpr std::array sizes{ImVec2(960, 540), ImVec2(1280, 720), ImVec2(1920, 1080),
                           ImVec2(1000, 1600)};

// The working folder and the home folder, well inside a temporary one, for as long as it lives.
class Playpen {
 public:
  Playpen() {
    const std::string home = folder_.path("a/b/c/home");
    std::filesystem::create_directories(home);
    std::filesystem::current_path(home);
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"}) {
      const char* value = std::getenv(name);
      variables_[name] = value != nullptr ? std::optional<std::string>(value) : std::nullopt;
      ::setenv(name, std::filesystem::current_path().c_str(), 1);
    }
  }
  Playpen(const Playpen&) = delete;
  Playpen& operator=(const Playpen&) = delete;
  ~Playpen() {
    std::filesystem::current_path(before_);
    for (const auto& [name, value] : variables_) {
      value ? ::setenv(name.c_str(), value->c_str(), 1) : ::unsetenv(name.c_str());
    }
  }

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  std::map<std::string, std::optional<std::string>> variables_;
  testing::TemporaryFolder folder_;
};

class Monkey {
 public:
  explicit Monkey(std::uint32_t seed) : random_(seed) { window_.chrome().sweep_seeds = 2; }

  void play() {
    for (const ImGuiKeyChord stop : tour) {
      const int leaves_at = frames_ + frames_per_seed / static_cast<int>(tour.size());
      go_to(stop);
      while (frames_ < leaves_at) {
        stay_at_home();
        act();
        if (below(4) > 0) wait_for_runs();
        frame();
      }
      stay_at_home();
    }
  }

  std::size_t controls_tried() const { return tried_.size(); }
  const std::set<std::string>& places_seen() const { return seen_; }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  float share() { return static_cast<float>(below(1000)) / 1000; }
  template <typename Items>
  auto any_of(const Items& items) {
    return *std::next(items.begin(), static_cast<std::ptrdiff_t>(below(items.size())));
  }

  void wait_for_runs() {
    window_.session.wait_for_run();
    window_.learn().session().wait_for_run();
  }

  void frame() {
    if (Transport* transport = window_.learn().session().transport()) {
      transport->advance(PlayTime{0.3});
    }
    window_.frame();
    ++frames_;
    note_the_place();
  }

  void note_the_place() {
    const Chrome& chrome = window_.chrome();
    const View view = window_.session.view();
    seen_.emplace(view_names.at(static_cast<std::size_t>(view)));
    if (view == View::explore && chrome.enlarged != Enlarged::stage) {
      seen_.insert("tab " + std::to_string(static_cast<int>(chrome.tab) + 1));
    }
    for (const ImGuiPopupData& popup : ImGui::GetCurrentContext()->OpenPopupStack) {
      if (popup.Window != nullptr) seen_.emplace(popup.Window->Name);
    }
    if (window_.shown.controls.contains("coach.lead")) seen_.emplace("lesson");
    if (window_.shown.controls.contains("hand.offer.0")) seen_.emplace("by hand");
  }

  ImVec2 anywhere() { return ImGui::GetIO().DisplaySize * ImVec2{share(), share()}; }

  // The less tried of two, from the dialog if one is open.
  ImVec2 some_control() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    const ImGuiWindow* popup = popups.empty() ? nullptr : popups.back().Window;
    std::vector<std::pair<std::string, Rect>> controls;
    for (const auto& [id, box] : window_.shown.controls) {
      if (popup == nullptr || popup->Rect().Contains(box.centre())) controls.emplace_back(id, box);
    }
    if (controls.empty()) return anywhere();
    const auto one = any_of(controls);
    const auto other = any_of(controls);
    const auto& [id, box] = tried_.contains(one.first) ? other : one;
    tried_.insert(id);
    return box.min() + box.size() * ImVec2{share(), share()};
  }

  void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button = ImGuiMouseButton_Left) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddMousePosEvent(from.x, from.y);
    io.AddMouseButtonEvent(button, true);
    frame();
    io.AddMousePosEvent(to.x, to.y);
    io.AddMouseButtonEvent(button, false);
    frame();
  }
  void click(ImVec2 point) { drag(point, point); }

  void press(ImGuiKey key, ImGuiKey modifier = ImGuiKey_None) {
    for (const bool down : {true, false}) {
      if (modifier != ImGuiKey_None) ImGui::GetIO().AddKeyEvent(modifier, down);
      ImGui::GetIO().AddKeyEvent(key, down);
      if (down) frame();
    }
  }

  void go_to(ImGuiKeyChord chord) {
    // Out of Learn, where most keys do nothing.
    if (window_.session.view() == View::learn && chord != ImGuiKey_G) {
      window_.session.show(View::compare);
    }
    // Out of a field, a list and a dialog.
    for (int depth = 0; depth < 3; ++depth) {
      press(ImGuiKey_Escape);
      frame();
    }
    // Enter begins a lesson only on the front page.
    if (chord == ImGuiKey_Enter) go_to(ImGuiKey_G);
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Shift, (chord & ImGuiMod_Shift) != 0);
    press(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_),
          (chord & ImGuiMod_Ctrl) != 0 ? ImGuiMod_Ctrl : ImGuiKey_None);
    io.AddKeyEvent(ImGuiMod_Shift, false);
    frame();
    while (window_.learn().is_in_motion()) {
      wait_for_runs();
      window_.frame();
    }
  }

  void act() {
    ImGuiIO& io = ImGui::GetIO();
    const std::size_t roll = below(100);
    if (io.WantTextInput && roll < 50) {
      io.AddInputCharactersUTF8(any_of(fragments));
    } else if (roll < 50) {
      click(some_control());
    } else if (roll < 57) {
      click(anywhere());
    } else if (roll < 63) {
      const ImVec2 from = some_control();
      drag(from, anywhere(), roll == 57 ? ImGuiMouseButton_Right : ImGuiMouseButton_Left);
    } else if (roll < 68) {
      const ImVec2 point = anywhere();
      io.AddMousePosEvent(point.x, point.y);
      io.AddMouseWheelEvent(0, 20 * share() - 10);
    } else if (roll < 72) {
      press(ImGuiKey_Escape);
    } else if (roll < 87) {
      const ImGuiKey key = any_of(keys);
      press(key, below(6) == 0 ? ImGuiMod_Shift : ImGuiKey_None);
    } else if (roll < 93) {
      press(static_cast<ImGuiKey>(ImGuiKey_A + below(26)));
    } else if (roll < 97) {
      press(any_of(control_keys), ImGuiMod_Ctrl);
    } else if (roll < 98) {
      HeadlessWindow::resize(any_of(sizes));
    } else {
      window_.session.open({.source = any_of(scenario::bundled_scenarios())});
    }
  }

  // One action can take a file browser up a folder or two, which is still inside the playpen. It
  // is sent home before the next.
  void stay_at_home() {
    const auto is_home = [](const Transcript::Text& text) { return text.text.starts_with('~'); };
    for (int tries = 0; window_.shown.controls.contains("folder.home") &&
                        std::ranges::none_of(window_.shown.texts, is_home);
         ++tries) {
      REQUIRE(tries < 4);
      // Not a click that settles: behind the dialog, Break it may have hours of work.
      click(window_.shown.controls.at("folder.home").centre());
      frame();
      frame();
    }
  }

  std::mt19937 random_;
  HeadlessWindow window_{demo_scenario(), {1280, 720}};
  int frames_ = 0;
  std::set<std::string> tried_;
  std::set<std::string> seen_;
};

TEST_CASE("A monkey that clicks, drags and types never upsets the window") {
  // ACKLAB_SEEDS raises it for a longer hunt.
  const char* wanted = std::getenv("ACKLAB_SEEDS");
  const unsigned long seeds = wanted != nullptr ? std::stoul(wanted) : 3;
  std::set<std::string> seen;
  for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    const Playpen playpen;
    Monkey monkey(seed);
    // So that a click's move, press and release each need no frame of their own.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    ImGui::GetIO().DeltaTime = 0.1F;
    monkey.play();
    CHECK(monkey.controls_tried() > 40);
    seen.insert(monkey.places_seen().begin(), monkey.places_seen().end());
  }
  std::vector<std::string> places{"tab 1",     "tab 2",        "tab 3",  "tab 4", "by hand",
                                  "library",   "all_settings", "faults", "text",  "export",
                                  "shortcuts", "save_as",      "lesson"};
  places.insert(places.end(), view_names.begin(), view_names.end());
  for (const std::string& place : places) {
    CAPTURE(place);
    CHECK(seen.contains(place));
  }
}

}  // namespace
}  // namespace acklab::gui
