#include "app/gui/panels/library_dialog.hpp"

#include <utility>

#include "app/gui/files/scenario_files.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float entry_height = 2.2F;
constexpr float card_height = 8.3F;
constexpr float least_card_width = 30;
constexpr float card_gap = 0.6F;
constexpr Type description_type{Face::regular, 0.98F};

std::string topic_title(const std::string& topic) {
  const std::string key = "files.gallery.topic." + topic;
  return text::has_phrase(key) ? say(key) : capitalised(topic);
}

void draw_card(const Canvas& canvas, const Rect& box, const LibraryEntry& entry) {
  Rect rest = box.inset(canvas.u(1), canvas.u(0.55F));
  canvas.text(rest.take_top(canvas.u(1.7F)), entry.title, type::strong, canvas.palette().ink);
  Rect footer = rest.take_bottom(canvas.u(1.4F));
  footer.right =
      canvas.text(footer, entry.brokers, type::note, canvas.strong(Tone::accent), Align::right)
          .left -
      canvas.u(0.6F);
  canvas.text(footer, entry.source.name, {Face::mono, 0.85F}, canvas.palette().muted);
  write_paragraph(canvas, rest, on_one_line(entry.description), description_type,
                  canvas.palette().muted);
}

}  // namespace

void LibraryDialog::draw(const Canvas& canvas, Session& session, bool& open) {
  const Dialog dialog(canvas, "library", phrase("window.library.heading"), {92, 52}, open);
  if (!dialog) return;
  if (std::exchange(read_in_, text::language()) != text::language()) library_ = read_library();
  if (ImGui::IsWindowAppearing()) {
    recent_ = session.files().recent();
    page_ = Page::gallery;
    topic_.clear();
    query_.clear();
    is_fresh_ = true;
  }
  Rect rest = dialog.body();
  if (draw_pages(canvas, session, rest.take_left(canvas.u(15)))) open = false;
  rest.take_left(canvas.u(1.5F));
  if (page_ == Page::gallery && draw_gallery(canvas, session, rest)) open = false;
  if (page_ == Page::recent && draw_recent(canvas, session, rest)) open = false;
  if (page_ != Page::files) return;
  if (const std::optional<std::string> path = browser_.draw(canvas, rest)) {
    session.files().open(*path);
    open = false;
  }
}

bool LibraryDialog::draw_pages(const Canvas& canvas, Session& session, Rect area) {
  std::vector<std::string> topics(1);
  for (const LibraryEntry& entry : library_) {
    if (entry.topic != topics.back()) topics.push_back(entry.topic);
  }
  const ScrollArea scroll("pages", area,
                          canvas.u(entry_height) * static_cast<float>(topics.size() + 7));
  Rect rest = scroll.content();
  const auto caption = [&](std::string_view key) {
    Rect line = rest.take_top(canvas.u(entry_height)).inset(canvas.u(0.7F), 0);
    line.take_top(canvas.u(0.5F));
    draw_caption(canvas, line, phrase(key));
  };
  const auto offer = [&](const std::string& id, bool is_chosen) {
    return list_row(canvas, "page." + id, rest.take_top(canvas.u(entry_height)),
                    phrase("files.gallery." + id), is_chosen);
  };
  caption("files.gallery.yours");
  if (offer("recent", page_ == Page::recent)) page_ = Page::recent;
  if (offer("browse", page_ == Page::files)) {
    page_ = Page::files;
    browser_.start(
        {FileRequest::Purpose::open, {".toml", ".db"}, {}, folder_of(session.files().path())});
  }
  const bool is_new = offer("new", false);
  if (is_new) {
    session.files().open_bundled({say("files.gallery.new_name"), say("files.gallery.new_text")});
  }

  caption("files.gallery.bundled");
  for (const std::string& topic : topics) {
    const auto count = topic.empty() ? std::ssize(library_)
                                     : std::ranges::count(library_, topic, &LibraryEntry::topic);
    if (list_row(canvas, "topic." + topic, rest.take_top(canvas.u(entry_height)),
                 topic.empty() ? say("files.gallery.all") : topic_title(topic),
                 page_ == Page::gallery && topic_ == topic, std::to_string(count))) {
      page_ = Page::gallery;
      topic_ = topic;
      query_.clear();
      is_fresh_ = true;
    }
  }
  canvas.paragraph(rest.inset(canvas.u(0.7F), 0), phrase("files.gallery.drop"),
                   {Face::regular, 0.92F}, canvas.palette().muted);
  return is_new;
}

bool LibraryDialog::draw_recent(const Canvas& canvas, Session& session, Rect area) const {
  if (recent_.empty()) {
    canvas.text(area.take_top(canvas.u(8)), phrase("files.gallery.no_recent"), type::body,
                canvas.palette().muted, Align::centre);
  }
  const float pitch = canvas.u(2.8F);
  const ScrollArea scroll("recent", area, pitch * static_cast<float>(recent_.size()));
  Rect rest = scroll.content();
  const auto clicked = std::ranges::find_if(recent_, [&](const std::string& path) {
    return list_row(canvas, "recent." + path, rest.take_top(pitch), file_name_of(path), false,
                    short_path(folder_of(path)));
  });
  if (clicked != recent_.end()) session.files().open(*clicked);
  return clicked != recent_.end();
}

bool LibraryDialog::draw_gallery(const Canvas& canvas, Session& session, Rect area) {
  const bool is_fresh = std::exchange(is_fresh_, false);
  if (is_fresh) ImGui::SetKeyboardFocusHere();
  const Typing typing =
      text_field(canvas, "search", area.take_top(canvas.u(control_height)), query_,
                 say("window.library.search", arg("count", library_.size())));
  area.take_top(canvas.u(0.7F));
  if (typing.changed) topic_.clear();

  std::vector<const LibraryEntry*> found = search(library_, query_);
  std::erase_if(found, [this](const LibraryEntry* entry) {
    return !topic_.empty() && entry->topic != topic_;
  });
  if (found.empty()) {
    canvas.text(area.take_top(canvas.u(8)), phrase("window.library.nothing"), type::body,
                canvas.palette().muted, Align::centre);
    return false;
  }
  const std::size_t before = marked_;
  if (typing.active && ImGui::IsKeyPressed(ImGuiKey_DownArrow)) ++marked_;
  if (typing.active && ImGui::IsKeyPressed(ImGuiKey_UpArrow) && marked_ > 0) --marked_;
  const bool starts_again = is_fresh || typing.changed;
  marked_ = starts_again ? 0 : std::min(marked_, found.size() - 1);
  const LibraryEntry* chosen = draw_cards(canvas, area, found, starts_again || marked_ != before);
  if (typing.entered) chosen = found[marked_];
  if (chosen != nullptr) session.files().open_bundled(chosen->source);
  return chosen != nullptr;
}

const LibraryEntry* LibraryDialog::draw_cards(const Canvas& canvas, const Rect& area,
                                              const std::vector<const LibraryEntry*>& found,
                                              bool follow) const {
  const auto columns =
      static_cast<std::size_t>(std::max(1.0F, area.width() / canvas.u(least_card_width)));
  const std::size_t rows = (found.size() + columns - 1) / columns;
  const float pitch = canvas.u(card_height + card_gap);
  const ScrollArea scroll("entries", area, pitch * static_cast<float>(rows));
  Rect rest = scroll.content();
  const float width = rest.width() / static_cast<float>(columns);
  const LibraryEntry* clicked = nullptr;
  Rect row;
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (index % columns == 0) row = rest.take_top(pitch).take_top(canvas.u(card_height));
    const Rect box = row.take_left(width).take_left(width - canvas.u(card_gap));
    if (follow && index == marked_) ImGui::SetScrollFromPosY(box.centre().y - area.top);
    if (!box.overlaps(area.inset(0, -pitch))) continue;
    const Touch state = touch(canvas, "entry." + found[index]->source.name, box);
    canvas.panel(box, state.hovered ? canvas.tint(Tone::neutral) : canvas.palette().inset, 0.6F);
    if (index == marked_) canvas.outline(box.inset(1, 1), canvas.strong(Tone::accent), 0.6F, 0.12F);
    draw_card(canvas, box, *found[index]);
    if (state.clicked) clicked = found[index];
  }
  return clicked;
}

}  // namespace acklab::gui
