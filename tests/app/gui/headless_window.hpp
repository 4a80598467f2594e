#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <imgui_internal.h>

#include "app/gui/workbench.hpp"

namespace acklab::gui {

inline std::shared_ptr<const Comparison> compare(Draft draft) {
  return run_lanes(std::move(draft))->together;
}

// The first text that touches another, or runs off the side of its panel.
inline std::string first_blemish(const Transcript& shown) {
  for (auto text = shown.texts.begin(); text != shown.texts.end(); ++text) {
    if (text->box.left < text->clip.left || text->box.right > text->clip.right) {
      return text->text + " is clipped";
    }
    if (!text->box.overlaps(text->clip)) continue;  // scrolled out of sight
    for (auto other = shown.texts.begin(); other != text; ++other) {
      if (other->box.overlaps(other->clip) && other->clip.overlaps(text->clip) &&
          (text->clip.top == other->clip.top || other->box.overlaps(text->clip)) &&
          other->box.inset(1, 0).overlaps(text->box)) {
        return text->text + " overlaps " + other->text;
      }
    }
  }
  return {};
}

// The real panels with injected input and no display. Any error that ImGui logs fails the test.
class HeadlessWindow {
 public:
  explicit HeadlessWindow(const scenario::SourceText& source, ImVec2 size = {1600, 900},
                          CourseOptions course = {})
      : workbench_(session, View::compare, std::move(course)) {
    resize(size);
    open(source);
  }

  // A key or a click may have switched it.
  ~HeadlessWindow() { text::use_language(language_); }

  void open(const scenario::SourceText& source) {
    session.open({.source = source}, sim::Instant{});
    settle();
  }
  static void resize(ImVec2 size) { ImGui::GetIO().DisplaySize = size; }

  void frame() {
    shown = {};
    workbench_.build_frame(&shown);
    if (!context_.errors.empty()) FAIL("[imgui-error] " << context_.errors.front());
  }
  void settle() {
    const auto is_busy = [&] {
      return (awaits_panels && chrome().is_waiting) || learn().is_in_motion() ||
             learn().session().is_running();
    };
    for (int count = 0; count < 3 || is_busy(); ++count) {
      session.wait_for_run();
      learn().session().wait_for_run();
      frame();
    }
  }

  void click(ImVec2 point) {
    ImGui::GetIO().AddMousePosEvent(point.x, point.y);
    frame();
    for (const bool down : {true, false}) {
      ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down);
      frame();
    }
    settle();
  }
  void click(const std::string& control) {
    CAPTURE(control);
    REQUIRE(shown.controls.contains(control));
    click(shown.controls.at(control).centre());
  }
  void click_on(std::string_view words) {
    const auto found =
        std::ranges::find_if(shown.texts.rbegin(), shown.texts.rend(),
                             [&](const auto& text) { return text.text.starts_with(words); });
    CAPTURE(words);
    REQUIRE(found != shown.texts.rend());
    click(found->box.centre());
  }
  void hover(const std::string& control) {
    CAPTURE(control);
    REQUIRE(shown.controls.contains(control));
    const ImVec2 point = shown.controls.at(control).centre();
    ImGui::GetIO().AddMousePosEvent(point.x, point.y);
    settle();
  }
  void drag(ImVec2 from, ImVec2 to) {
    for (const bool down : {true, false}) {
      ImGui::GetIO().AddMousePosEvent(down ? from.x : to.x, down ? from.y : to.y);
      frame();
      ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down);
      frame();
    }
    settle();
  }
  void press(ImGuiKey key, ImGuiKey modifier = ImGuiKey_None) {
    for (const bool down : {true, false}) {
      if (modifier != ImGuiKey_None) ImGui::GetIO().AddKeyEvent(modifier, down);
      ImGui::GetIO().AddKeyEvent(key, down);
      frame();
    }
    settle();
  }
  void type(const char* text) {
    ImGui::GetIO().AddInputCharactersUTF8(text);
    settle();
  }
  // Replaces what is in a field, and presses Enter.
  void enter(const std::string& field, const std::string& text) {
    click(field);
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    type(text.c_str());
    press(ImGuiKey_Enter);
  }
  // In the Handler tab, without applying it.
  void rewrite_script(const std::string& code) {
    click("script-code");
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    type(code.c_str());
  }

  void check_for_blemishes() const {
    const std::string blemish = first_blemish(shown);
    CAPTURE(blemish);
    CHECK(blemish.empty());
  }
  bool shows(std::string_view words) const {
    return std::ranges::any_of(shown.texts, [&](const Transcript::Text& text) {
      return text.text.find(words) != std::string::npos;
    });
  }
  const analysis::GroupReport& report() const { return session.explored().run.report.last_group(); }
  bool file_has(std::string_view words) const {
    return session.comparison()->draft.source.text.find(words) != std::string::npos;
  }
  void ask_to_close() { workbench_.ask_to_close(); }
  Transport& transport() { return *session.transport(); }
  Chrome& chrome() { return workbench_.chrome(); }
  const LearnView& learn() const { return workbench_.learn(); }
  bool is_in_motion() const { return workbench_.is_in_motion(); }

  Session session;
  Transcript shown;
  bool awaits_panels = true;  // such as Why, which searches each of its fixes

 private:
  struct Context {
    Context() : imgui(ImGui::CreateContext()) {
      imgui->IO.BackendFlags |=
          ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
      imgui->ErrorCallbackUserData = &errors;
      imgui->ErrorCallback = [](ImGuiContext*, void* list, const char* message) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(message);
      };
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { ImGui::DestroyContext(imgui); }

    ImGuiContext* imgui;
    std::vector<std::string> errors;
  };

  text::Language language_ = text::language();
  Context context_;
  Workbench workbench_;
};

}  // namespace acklab::gui
