#include "app/gui/present/present_view.hpp"

#include <array>
#include <future>
#include <utility>

#include "app/gui/panels/shortcuts.hpp"
#include "app/gui/present/talk_page.hpp"
#include "app/gui/session/worker.hpp"

namespace acklab::gui {
namespace {

// A longer way to the next stop is played faster.
constexpr PlayTime longest_way_to_a_stop{20};

struct ClickerKey {
  ImGuiKey key;
  Click click;
};

// Clickers differ in what they send.
constexpr auto clicker_keys = std::to_array<ClickerKey>({{ImGuiKey_PageDown, Click::next},
                                                         {ImGuiKey_RightArrow, Click::next},
                                                         {ImGuiKey_DownArrow, Click::next},
                                                         {ImGuiKey_Space, Click::next},
                                                         {ImGuiKey_Enter, Click::next},
                                                         {ImGuiKey_MouseLeft, Click::next},
                                                         {ImGuiKey_PageUp, Click::back},
                                                         {ImGuiKey_LeftArrow, Click::back},
                                                         {ImGuiKey_UpArrow, Click::back},
                                                         {ImGuiKey_Backspace, Click::back},
                                                         {ImGuiKey_MouseRight, Click::back},
                                                         {ImGuiKey_B, Click::blank},
                                                         {ImGuiKey_Period, Click::blank},
                                                         {ImGuiKey_Home, Click::restart}});

// How the window was before the talk.
struct BeforeTalk {
  View view{};
  double speed = 1;
};

}  // namespace

struct PresentView::State {
  std::optional<BeforeTalk> before;  // for as long as a talk goes on
  std::optional<Talk> talk;
  std::weak_ptr<const Comparison> subject;
  std::weak_ptr<const Draft> opened;
  std::future<std::vector<Slide>> whys;
  std::size_t wanted_position = 0;  // which may be among the whys
  Worker worker;

  void begin(Session& session, Chrome& chrome) {
    before = {session.view(), session.transport()->speed()};
    const bool resumes = std::exchange(chrome.resumes_presenting, false);
    if (!resumes || opened.lock() != session.opened()) talk.reset();
    subject.reset();
  }

  void end(Session& session, Chrome& chrome) {
    session.transport()->pause();
    session.transport()->set_speed(before->speed);
    session.select({});
    session.show(before->view);
    before.reset();
    chrome.is_presenting = false;
    chrome.toast.clear();
  }

  // The runs are made again when the language or the file changes, and the talk keeps its place.
  void keep_up_with(Session& session) {
    session.show(View::compare);
    const std::shared_ptr<const Comparison>& comparison = session.runs()->together;
    if (subject.lock() != comparison) {
      subject = comparison;
      opened = session.opened();
      wanted_position = talk ? talk->position() : 0;
      talk.emplace(slides_of(*comparison), wanted_position);
      auto task = std::make_shared<std::packaged_task<std::vector<Slide>()>>(
          [comparison] { return why_slides_of(*comparison); });
      whys = task->get_future();
      worker.post([task] { (*task)(); });
    }
    if (whys.valid() && whys.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      const bool awaits_them = wanted_position > talk->position() && talk->is_over();
      talk->append(whys.get());
      if (awaits_them) talk = Talk(talk->slides(), wanted_position);
    }
    talk->follow(*session.transport());
  }

  void obey_clicker(Session& session) {
    Transport& transport = *session.transport();
    for (const auto& [key, click] : clicker_keys) {
      if (!ImGui::IsKeyPressed(key, false)) continue;
      talk->obey(click, transport);
      const PlayTime way =
          session.comparison()->clock.position_of(talk->slide().at) - transport.position();
      transport.set_speed(std::max(before->speed, way / longest_way_to_a_stop));
    }
  }
};

PresentView::PresentView() : state_(std::make_unique<State>()) {}

PresentView::~PresentView() = default;

void PresentView::draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect page) {
  State& state = *state_;
  if (!state.before) state.begin(session, chrome);
  state.keep_up_with(session);
  // A question about unsaved work may stand over the talk.
  const bool has_keyboard =
      !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
  if (has_keyboard) {
    state.obey_clicker(session);
    obey_shortcuts_of_a_talk(session, chrome);
  }
  chrome.is_waiting = chrome.is_waiting || state.whys.valid();
  session.select(state.talk->slide().subject);
  if (state.talk->is_blank()) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(page.min(), page.max(), IM_COL32_BLACK);
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  } else {
    draw_talk_page(canvas, session, chrome, *state.talk, page);
  }
  if (has_keyboard && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) state.end(session, chrome);
}

}  // namespace acklab::gui
