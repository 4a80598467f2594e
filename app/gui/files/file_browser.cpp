#include "app/gui/files/file_browser.hpp"

#include <cmath>
#include <utility>

#include "app/gui/look/fields.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

constexpr float row_height = 2.2F;

void draw_folder_sign(const Canvas& canvas, ImVec2 centre) {
  const Rect body =
      Rect::around(centre + ImVec2(0, canvas.u(0.08F)), ImVec2(1.2F, 0.8F) * canvas.u(1));
  canvas.fill(body, canvas.strong(Tone::accent), 0.15F);
  canvas.fill(Rect(body).take_left(canvas.u(0.55F)).moved(0, -canvas.u(0.2F)),
              canvas.strong(Tone::accent), 0.15F);
}

void draw_file_sign(const Canvas& canvas, ImVec2 centre) {
  canvas.outline(Rect::around(centre, ImVec2(0.85F, 1.1F) * canvas.u(1)), canvas.palette().muted,
                 0.15F, 0.1F);
}

}  // namespace

void FileBrowser::start(FileRequest request) {
  request_ = std::move(request);
  kind_ = request_.kind;
  name_.clear();
  is_suggested_ = is_saving();
  go_to(request_.folder.empty() ? folder_.path : request_.folder);
}

void FileBrowser::go_to(const std::string& path) {
  const std::vector endings = is_saving() ? std::vector{request_.endings[kind_]} : request_.endings;
  folder_ = read_folder(path, endings);
  if (is_suggested_) name_ = unused_name(folder_.path, request_.stem, endings.front());
  if (!is_saving()) name_.clear();
  problem_ = folder_.problem;
  to_replace_.clear();
  is_new_ = true;
}

std::optional<std::string> FileBrowser::draw(const Canvas& canvas, const Rect& area) {
  Rect rest = area;
  draw_path(canvas, rest.take_top(canvas.u(control_height)));
  rest.take_top(canvas.u(0.6F));
  const Rect footer = rest.take_bottom(canvas.u(control_height));
  rest.take_bottom(canvas.u(0.7F));
  if (!problem_.empty()) {
    draw_notice(canvas, rest.take_bottom(canvas.u(3)), Icon::warning, problem_,
                to_replace_.empty() ? Tone::danger : Tone::duplicate);
    rest.take_bottom(canvas.u(0.5F));
  }
  const bool is_new = is_new_;
  const bool double_clicked = draw_entries(canvas, rest);
  if (is_new) ImGui::SetKeyboardFocusHere();
  return draw_name(canvas, footer) || double_clicked ? take_name() : std::nullopt;
}

void FileBrowser::draw_path(const Canvas& canvas, Rect row) {
  const auto button = [&](const std::string& id, bool enabled) {
    return press_at_right(
        canvas, row,
        {.id = "folder." + id, .label = phrase("files.browser." + id), .enabled = enabled});
  };
  if (is_saving() && button("new", true)) {
    const std::string path =
        path_in(folder_.path, unused_name(folder_.path, say("files.browser.new_folder_name"), {}));
    problem_ = make_folder(path);
    if (problem_.empty()) go_to(path);
  }
  if (button("here", true)) go_to(".");
  if (button("home", true)) go_to(home_folder());
  if (button("up", folder_.path != folder_of(folder_.path))) go_to(folder_of(folder_.path));

  // The end of a long path says most.
  std::string path = short_path(folder_.path);
  for (std::size_t cut = 0;
       canvas.width_of(path, type::code) > row.width() &&
       (cut = path.find('/', std::string_view("…/").size())) != std::string::npos;) {
    path = "…" + path.substr(cut);
  }
  canvas.text(row, path, type::code, canvas.palette().ink);
}

bool FileBrowser::draw_entries(const Canvas& canvas, const Rect& area) {
  canvas.panel(area, canvas.palette().inset, 0.5F);
  const float pitch = std::round(canvas.u(row_height));
  const Rect view = area.inset(canvas.u(0.3F), canvas.u(0.3F));
  const std::vector<FolderEntry>& entries = folder_.entries;
  if (entries.empty()) {
    canvas.text(view, phrase("files.browser.empty"), type::body, canvas.palette().muted,
                Align::centre);
  }
  if (std::exchange(is_new_, false)) ImGui::SetNextWindowScroll({0, 0});
  const ScrollArea scroll("entries", view, pitch * static_cast<float>(entries.size()));
  Rect rest = scroll.content();
  for (const FolderEntry& entry : entries) {
    Rect row = rest.take_top(pitch);
    // One more at each end, for the arrow keys to move to.
    if (!row.overlaps(view.inset(0, -pitch))) continue;
    const bool is_chosen = entry.name == name_;
    const Touch state = touch(canvas, "file." + entry.name, row);
    if (is_chosen || state.hovered) {
      canvas.fill(row, canvas.tint(is_chosen ? Tone::accent : Tone::neutral), 0.4F);
    }
    (entry.is_folder ? draw_folder_sign : draw_file_sign)(canvas,
                                                          row.take_left(canvas.u(2.6F)).centre());
    canvas.text(row, entry.name, type::control, canvas.palette().ink);
    // The second click of a double click must not land in the folder that the first one opened.
    const bool is_second_click = ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] > 1 &&
                                 ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (!state.clicked || (is_second_click && !is_chosen)) continue;
    if (entry.is_folder) {
      go_to(path_in(folder_.path, "./" + entry.name));
      return false;
    }
    name_ = entry.name;
    is_suggested_ = false;
    to_replace_.clear();
    problem_.clear();
    return is_chosen;
  }
  return false;
}

void FileBrowser::choose_kind(std::size_t kind) {
  if (const std::string& old = request_.endings[kind_]; has_ending(name_, old)) {
    name_.replace(name_.size() - old.size(), old.size(), request_.endings[kind]);
  }
  kind_ = kind;
  go_to(folder_.path);
}

bool FileBrowser::draw_name(const Canvas& canvas, Rect row) {
  std::string_view verb = is_saving() ? "files.browser.save" : "files.browser.open";
  if (!to_replace_.empty()) verb = "files.browser.replace";
  const Rect button = row.take_right(canvas.u(7));
  row.take_right(canvas.u(0.5F));
  const Typing typing = text_field(canvas, "file.name", row, name_, phrase("files.browser.name"));
  if (typing.changed) {
    is_suggested_ = false;
    to_replace_.clear();
    problem_.clear();
  }
  const bool is_named = !scenario::trim(name_).empty();
  return press(canvas, button,
               {.id = "file.accept",
                .label = phrase(verb),
                .emphasis = Emphasis::primary,
                .enabled = is_named}) ||
         (typing.entered && is_named);
}

std::optional<std::string> FileBrowser::take_name() {
  std::string path = path_in(folder_.path, scenario::trim(name_));
  if (is_folder(path)) {
    is_suggested_ = is_saving();
    go_to(path);
    return std::nullopt;
  }
  const auto ends_it = [&](const std::string& ending) { return has_ending(path, ending); };
  if (is_saving() && std::ranges::none_of(request_.endings, ends_it)) {
    path += request_.endings[kind_];
  }
  if (const std::string folder = folder_of(path); !is_folder(folder)) {
    problem_ = say("files.browser.no_folder", arg("folder", short_path(folder)));
  } else if (!is_saving() && !is_file(path)) {
    problem_ = say("files.browser.no_file", arg("name", file_name_of(path)));
  } else if (is_saving() && is_file(path) && std::exchange(to_replace_, path) != path) {
    problem_ = say("files.browser.exists", arg("name", file_name_of(path)));
  } else {
    return path;
  }
  is_new_ = true;
  return std::nullopt;
}

void FileDialog::ask(std::string heading, FileRequest request) {
  heading_ = std::move(heading);
  browser_.start(std::move(request));
  open_ = true;
}

std::optional<std::string> FileDialog::draw(const Canvas& canvas, const char* id) {
  const Dialog dialog(canvas, id, heading_, {60, 42}, open_);
  if (!dialog || !open_) return std::nullopt;
  std::optional<std::string> path = browser_.draw(canvas, dialog.body());
  if (path) open_ = false;
  return path;
}

}  // namespace acklab::gui
