#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <imgui_internal.h>

#include "app/gui/workbench.hpp"

namespace acklab::gui {

// The real panels with injected input and no display. Any error that ImGui logs fails the test.
class HeadlessWindow {
 public:
  explicit HeadlessWindow(const scenario::SourceText& source, ImVec2 size = {1600, 900})
      : workbench_(session, View::compare) {
    resize(size);
    open(source);
  }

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
    for (int count = 0; count < 3; ++count) {
      session.wait_for_run();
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

  bool shows(std::string_view words) const {
    return std::ranges::any_of(shown.texts, [&](const Transcript::Text& text) {
      return text.text.find(words) != std::string::npos;
    });
  }
  Transport& transport() { return *session.transport(); }
  const Chrome& chrome() const { return workbench_.chrome(); }

  Session session;
  Transcript shown;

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

  Context context_;
  Workbench workbench_;
};

}  // namespace acklab::gui
