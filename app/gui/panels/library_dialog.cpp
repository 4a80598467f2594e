#include "app/gui/panels/library_dialog.hpp"

#include <imgui_stdlib.h>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::phrase;

constexpr float topic_height = 2.5F;
constexpr float entry_height = 5.3F;
constexpr Type description_type{Face::regular, 0.98F};

bool starts_a_topic(const std::vector<const LibraryEntry*>& found, std::size_t index) {
  return index == 0 || found[index]->topic != found[index - 1]->topic;
}

void draw_entry(const Canvas& canvas, const Rect& box, const LibraryEntry& entry) {
  Rect rest = box.inset(canvas.u(0.9F), canvas.u(0.45F));
  Rect heading = rest.take_top(canvas.u(1.6F));
  canvas.text(heading.take_right(heading.width() * 0.42F), entry.source.name, {Face::mono, 0.85F},
              canvas.palette().muted, Align::right);
  canvas.text(heading, entry.title, type::strong, canvas.palette().ink);
  const std::string words = scenario::join(scenario::split(entry.description, '\n'), " ");
  canvas.paragraph(rest.take_top(canvas.height_of(words, description_type, rest.width())), words,
                   description_type, canvas.palette().muted);
}

}  // namespace

void LibraryDialog::draw(const Canvas& canvas, Session& session, bool& open) {
  const Dialog dialog(canvas, "library", phrase("window.library.heading"), {66, 48}, open);
  if (!dialog) return;
  if (library_.empty()) library_ = read_library();
  Rect rest = dialog.body();
  draw_search(canvas, rest.take_top(ImGui::GetFrameHeight()));
  rest.take_top(canvas.u(0.4F));

  const std::vector<const LibraryEntry*> found = search(library_, query_);
  if (found.empty()) {
    canvas.text(rest.take_top(canvas.u(8)), phrase("window.library.nothing"), type::body,
                canvas.palette().muted, Align::centre);
    return;
  }
  const std::size_t before = marked_;
  if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) ++marked_;
  if (ImGui::IsKeyPressed(ImGuiKey_UpArrow) && marked_ > 0) --marked_;
  marked_ = std::min(marked_, found.size() - 1);
  const LibraryEntry* chosen = draw_list(canvas, rest, found, marked_ != before);
  if (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter)) {
    chosen = found[marked_];
  }
  if (chosen == nullptr) return;
  session.open({.source = chosen->source});
  open = false;
}

void LibraryDialog::draw_search(const Canvas& canvas, const Rect& box) {
  if (ImGui::IsWindowAppearing()) {
    query_.clear();
    marked_ = 0;
  }
  if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
      !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
    ImGui::SetKeyboardFocusHere();
  }
  canvas.name_control("search", box);
  ImGui::SetCursorScreenPos(box.min());
  ImGui::SetNextItemWidth(box.width());
  const std::string prompt =
      text::say("window.library.search", text::arg("count", library_.size()));
  // Asking for the history keys keeps Up and Down from moving the focus away.
  if (ImGui::InputTextWithHint("##search", prompt.c_str(), &query_,
                               ImGuiInputTextFlags_CallbackHistory,
                               [](ImGuiInputTextCallbackData*) { return 0; })) {
    marked_ = 0;
  }
}

const LibraryEntry* LibraryDialog::draw_list(const Canvas& canvas, const Rect& area,
                                             const std::vector<const LibraryEntry*>& found,
                                             bool follow) const {
  float height = 0;
  for (std::size_t index = 0; index < found.size(); ++index) {
    height += canvas.u(entry_height + (starts_a_topic(found, index) ? topic_height : 0));
  }
  const ScrollArea scroll("entries", area, height);
  Rect rest = scroll.content();
  const LibraryEntry* clicked = nullptr;
  for (std::size_t index = 0; index < found.size(); ++index) {
    const LibraryEntry& entry = *found[index];
    if (starts_a_topic(found, index)) {
      Rect heading = rest.take_top(canvas.u(topic_height)).inset(canvas.u(0.9F), 0);
      canvas.text(heading.take_bottom(canvas.u(1.8F)), in_capitals(entry.topic), type::caption,
                  canvas.strong(Tone::accent));
    }
    const Rect box = rest.take_top(canvas.u(entry_height));
    if (follow && index == marked_) ImGui::SetScrollFromPosY(box.centre().y - area.top);
    if (!box.overlaps(area)) continue;
    const Touch state = touch(canvas, "entry." + entry.source.name, box);
    if (index == marked_ || state.hovered) {
      canvas.fill(box, canvas.tint(index == marked_ ? Tone::accent : Tone::neutral), 0.5F);
    }
    draw_entry(canvas, box, entry);
    if (state.clicked) clicked = &entry;
  }
  return clicked;
}

}  // namespace acklab::gui
