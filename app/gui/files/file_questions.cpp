#include "app/gui/files/file_questions.hpp"

#include "app/gui/files/scenario_files.hpp"
#include "app/gui/look/fields.hpp"

namespace acklab::gui {
namespace {

using Question = ScenarioFiles::Question;
using text::arg;
using text::phrase;
using text::say;

enum class Answer : std::uint8_t { none, yes, other, never_mind };

// Its words are under [ask.TOPIC].
Answer ask(const Canvas& canvas, const std::string& topic, bool is_asked, const std::string& name) {
  const std::string key = "files.ask." + topic;
  bool open = is_asked;
  const Dialog dialog(canvas, key.c_str(), phrase(key + ".heading"), {42, 15}, open);
  if (!is_asked) return Answer::none;
  if (!open) return Answer::never_mind;
  if (!dialog) return Answer::none;
  Rect rest = dialog.body();
  Rect row = rest.take_bottom(canvas.u(control_height));
  rest.take_bottom(canvas.u(1.2F));
  canvas.paragraph(rest, say(key + ".text", arg("name", name)), type::body, canvas.palette().ink);

  Answer answer = Answer::none;
  const auto offer = [&](const std::string& id, Answer meaning, Emphasis emphasis) {
    const Button button{
        .id = "answer." + id, .label = phrase(key + "." + id), .emphasis = emphasis};
    if (press_at_right(canvas, row, button)) answer = meaning;
  };
  offer("yes", Answer::yes, Emphasis::primary);
  ImGui::SetItemDefaultFocus();
  offer("other", Answer::other, Emphasis::outlined);
  offer("never_mind", Answer::never_mind, Emphasis::outlined);
  if (answer == Answer::none && is_enter_pressed() && !ImGui::GetIO().NavVisible &&
      !ImGui::IsWindowAppearing()) {
    answer = Answer::yes;
  }
  if (answer != Answer::none) open = false;
  return answer;
}

}  // namespace

void FileQuestions::draw(const Canvas& canvas, Session& session) {
  ScenarioFiles& files = session.files();
  const auto put = [&](Question question, const std::string& topic, const std::string& name,
                       const std::function<void()>& yes, void (ScenarioFiles::*other)()) {
    const Answer answer = ask(canvas, topic, files.question() == question, name);
    if (answer == Answer::yes) yes();
    if (answer == Answer::other) (files.*other)();
    if (answer == Answer::never_mind) files.never_mind();
  };
  put(
      Question::recover, "recover", files.left_work() ? files.left_work()->name : "",
      [&] { files.recover(); }, &ScenarioFiles::discard);
  put(
      Question::save_first, "save_first", files.name(), [&] { files.save(); },
      &ScenarioFiles::discard);
  put(
      Question::overwrite, "overwrite", files.name(), [&] { files.save_to(files.path()); },
      &ScenarioFiles::save_as);
  draw_save_as(canvas, session);
}

void FileQuestions::draw_save_as(const Canvas& canvas, Session& session) {
  ScenarioFiles& files = session.files();
  const bool is_asked = files.question() == Question::where_to_save && session.runs() != nullptr;
  if (!is_asked) {
    save_as_.close();
  } else if (!save_as_.is_open()) {
    const std::string name = file_name_of(files.name());
    const std::string& title = session.comparison()->base.title;
    const bool goes_by_title = files.path().empty() && !title.empty();
    save_as_.ask(say("files.save.heading"),
                 {FileRequest::Purpose::save,
                  {".toml"},
                  goes_by_title ? file_stem_for(title) : name.substr(0, name.rfind('.')),
                  folder_of(files.path())});
  }
  if (const std::optional<std::string> path = save_as_.draw(canvas, "save_as")) {
    files.save_to(*path);
  } else if (is_asked && !save_as_.is_open()) {
    files.never_mind();
  }
}

void draw_clash(const Canvas& canvas, Session& session, Rect& area) {
  ScenarioFiles& files = session.files();
  if (!files.has_clash()) return;
  const Rect bar = area.take_top(canvas.u(3.3F)).inset(canvas.u(1.2F), 0);
  area.take_top(canvas.u(0.7F));
  canvas.fill(bar, canvas.tint(Tone::duplicate), 0.5F);
  Rect row = bar.inset(canvas.u(0.5F), 0);
  if (press_at_right(canvas, row, {.id = "clash.keep", .label = phrase("files.clash.keep")})) {
    files.keep_mine();
  }
  if (press_at_right(canvas, row, {.id = "clash.load", .label = phrase("files.clash.load")})) {
    files.take_the_disks();
  }
  draw_notice(canvas, row, Icon::warning, say("files.clash.text", arg("name", files.name())),
              Tone::duplicate);
}

}  // namespace acklab::gui
