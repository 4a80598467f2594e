#include "app/gui/files/scenario_files.hpp"

#include <filesystem>
#include <utility>

#include "app/gui/files/file_watch.hpp"
#include "app/gui/files/folder.hpp"
#include "app/gui/session/session.hpp"
#include "app/gui/session/worker.hpp"
#include "core/export/atomic_file.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/export/scenario_file.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/no_folder.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::gui {
namespace {

using scenario::SourceText;

Edit replacement(std::string text, std::string folder) {
  return [text = std::move(text), folder = std::move(folder)](const SourceText& old) {
    return SourceText{old.name, text, folder, old.kept};
  };
}

Draft read_draft(const std::string& path) {
  // A pipe or a device could keep the reader waiting for ever.
  if (!is_file(path)) scenario::refuse({short_path(path)}, "files.error.not_a_file");
  SourceText source = scenario::read_source(path);
  source.name = file_name_of(path);
  return {.source = std::move(source), .path = path};
}

// It has no path of its own, so saving asks where the scenario should go.
Draft read_run_draft(const std::string& path) {
  auto stored = std::make_shared<const exports::StoredRun>(exports::open_run_file(path));
  return {.source = {file_name_of(path), stored->inputs.source.text,
                     std::string(scenario::no_folder), stored->inputs.source.kept},
          .options = stored->inputs.options,
          .stored = stored};
}

std::vector<scenario::Attachment> attachments_of(const Runs& runs) {
  std::vector<scenario::Attachment> all;
  for (const auto& alone : runs.alone) {
    std::ranges::copy(alone->lanes.front()->lane.scenario.attachments, std::back_inserter(all));
  }
  return all;
}

}  // namespace

// The state folder is written here, as a slow disk must not hold up a frame.
struct ScenarioFiles::Background {
  std::optional<StateFolder> state;
  std::mutex mutex;
  std::string error;
  bool has_failed = false;
  Worker worker;
};

ScenarioFiles::ScenarioFiles(Session& session, std::function<void()> wake)
    : session_(&session), wake_(std::move(wake)), background_(std::make_unique<Background>()) {}

ScenarioFiles::~ScenarioFiles() = default;

void ScenarioFiles::keep_state_in(const std::string& folder) {
  finish_writing();
  left_work_ = background_->state.emplace(folder).claim_left_work();
  if (left_work_) question_ = Question::recover;
}

void ScenarioFiles::finish_writing() {
  background_->worker.wait_until_idle();
}

void ScenarioFiles::in_background(std::function<void()> task) {
  if (!background_->state) return;
  background_->worker.post([task = std::move(task), shared = background_.get(), wake = wake_] {
    try {
      task();
    } catch (const scenario::BadInput& failure) {
      // Said once, or it would come back with every edit.
      if (std::exchange(shared->has_failed, true)) return;
      const std::scoped_lock lock(shared->mutex);
      shared->error = text::say("files.error.state", text::arg("cause", failure.what()));
      if (wake) wake();
    }
  });
}

const std::string& ScenarioFiles::text() const {
  return session_->runs() == nullptr ? original_ : session_->comparison()->draft.source.text;
}

KeptFiles ScenarioFiles::kept_files() const {
  if (session_->runs() == nullptr) return original_files_;
  return {session_->comparison()->draft.source.kept};
}

// Once it is saved, the files beside it are its own, even if it was pasted.
std::string ScenarioFiles::folder() const {
  if (!path_.empty()) return std::filesystem::path(path_).parent_path().string();
  return opened_ ? opened_->source.folder : std::string();
}

std::string ScenarioFiles::name() const {
  if (!path_.empty()) return file_name_of(path_);
  return opened_ ? opened_->source.name : std::string();
}

bool ScenarioFiles::has_unsaved_work() const {
  return typed_ || text() != original_ || kept_files() != original_files_ ||
         (session_->is_editing() && !reloading_);
}

std::vector<std::string> ScenarioFiles::recent() const {
  if (!background_->state) return {};
  std::vector<std::string> files = background_->state->recent_files();
  std::erase_if(files, [](const std::string& file) { return !is_file(file); });
  return files;
}

void ScenarioFiles::update() {
  if (const std::scoped_lock lock(background_->mutex); !background_->error.empty()) {
    session_->report(std::exchange(background_->error, {}));
  }
  if (opened_ != session_->opened()) {
    opened_ = session_->opened();
    adopt(*opened_);
  }
  if (session_->is_running() || !opened_ || is_closed_) return;
  if (typed_ == text()) typed_.reset();
  if (std::exchange(reloading_, std::nullopt) == text()) {
    original_ = text();
    known_ = on_disk_;
  }
  note_files_read();
  if (save_to_) write(*std::exchange(save_to_, std::nullopt));
  if (!is_closed_) back_up();
  if (std::exchange(is_recovering_, false)) {
    if (text() == left_work_->text) {
      in_background([shared = background_.get()] {
        if (!shared->has_failed) shared->state->delete_left_work();
      });
    }
    look_at_disk();
  }
  if (watch_ && watch_->take_change()) look_at_disk();
  if (language_ != text::language() && !session_->is_running()) follow_language();
}

// A text that anyone has changed or saved is theirs, and stays in its language.
void ScenarioFiles::follow_language() {
  language_ = text::language();
  std::optional<Draft> unedited;
  if (path_.empty() && !opened_->stored && !has_unsaved_work()) {
    unedited = {.source = translated(opened_->source), .options = opened_->options};
    if (unedited->source.text == opened_->source.text) unedited.reset();
  }
  session_->retell(std::move(unedited));
}

void ScenarioFiles::adopt(const Draft& opened) {
  original_ = scenario::with_options(opened.source, opened.options).text;
  original_files_ = {opened.source.kept};
  written_beside_.clear();
  seen_beside_.clear();
  typed_.reset();
  if (is_recovering_ && !left_work_->typed.empty()) typed_ = left_work_->typed;
  reloading_.reset();
  save_to_.reset();
  live_at(opened.path, opened.source.text);
  if (opened.stored) note_recent(path_in({}, opened.stored->path));
}

void ScenarioFiles::live_at(const std::string& path, const std::string& content) {
  path_ = path;
  on_disk_ = known_ = content;
  has_clash_ = false;
  watch_ = wake_ && !path.empty() ? std::make_unique<FileWatch>(path, wake_) : nullptr;
  if (!path.empty()) note_recent(path);
}

void ScenarioFiles::note_recent(const std::string& path) {
  in_background([path, shared = background_.get()] { shared->state->note_recent(path); });
}

void ScenarioFiles::back_up() {
  std::optional<UnsavedWork> work;
  if (!is_closed_ && has_unsaved_work()) {
    work = {name(),   path_,           original_,   text(), typed_.value_or(""),
            folder(), original_files_, kept_files()};
  }
  if (work == backed_up_) return;
  backed_up_ = work;
  in_background([work, shared = background_.get()] { shared->state->keep(work); });
}

void ScenarioFiles::ask_first(std::function<void()> deed) {
  deed_ = std::move(deed);
  if (has_unsaved_work()) {
    question_ = Question::save_first;
  } else {
    go_ahead();
  }
}

void ScenarioFiles::go_ahead() {
  question_ = Question::none;
  if (const auto deed = std::exchange(deed_, nullptr)) deed();
}

void ScenarioFiles::open(const std::string& path) {
  ask_first([this, path = path_in({}, path)] {
    const bool is_run = exports::is_run_file(path);
    if (is_run) session_->show(View::explore);
    session_->open_from([=] { return is_run ? read_run_draft(path) : read_draft(path); });
  });
}

void ScenarioFiles::open_bundled(SourceText source) {
  ask_first([this, source = std::move(source)] { session_->open({source}); });
}

void ScenarioFiles::close() {
  ask_first([this] {
    is_closed_ = true;
    session_->cancel();
    back_up();
  });
}

void ScenarioFiles::never_mind() {
  question_ = Question::none;
  deed_ = nullptr;
}

void ScenarioFiles::discard() {
  if (question_ != Question::recover) {
    go_ahead();
    return;
  }
  finish_writing();
  background_->state->delete_left_work();
  left_work_ = background_->state->claim_left_work();
  if (!left_work_) question_ = Question::none;
}

// As an edit of what it started from, so that undo leads back to that.
void ScenarioFiles::recover() {
  if (!left_work_) return;
  question_ = Question::none;
  is_recovering_ = true;
  const UnsavedWork& work = *left_work_;
  session_->open({.source = {work.name, work.original, work.folder, work.original_files.files},
                  .path = work.path});
  session_->edit([work](const SourceText& old) {
    return SourceText{old.name, work.text, work.folder, work.files.files};
  });
}

void ScenarioFiles::apply_typed() {
  if (typed_) session_->edit(replacement(*typed_, folder()));
}

void ScenarioFiles::save() {
  if (!opened_) return;
  if (path_.empty()) {
    save_as();
    return;
  }
  try {
    on_disk_ = read_draft(path_).source.text;
  } catch (const scenario::BadInput&) {
    on_disk_ = known_;  // it is gone, so there is nothing to lose
  }
  if (on_disk_ == known_) {
    save_to(path_);
  } else {
    question_ = Question::overwrite;
  }
}

void ScenarioFiles::save_to(const std::string& path) {
  question_ = Question::none;
  apply_typed();
  save_to_ = path_in({}, path);
  update();
}

void ScenarioFiles::note_files_read() {
  const Runs* runs = session_->runs();
  if (runs == nullptr || std::exchange(noted_, runs->together).lock() == runs->together) return;
  for (const scenario::Attachment& file : attachments_of(*runs)) {
    if (!file.is_edited && !file.path.empty()) seen_beside_[path_in({}, file.path)] = *file.text;
  }
}

void ScenarioFiles::refuse_once_if_changed(const std::string& path) {
  const auto seen = seen_beside_.find(path);
  if (seen == seen_beside_.end() || !is_file(path)) return;
  const std::string on_disk = scenario::read_source(path).text;
  if (std::exchange(seen->second, on_disk) != on_disk) {
    scenario::refuse({file_name_of(path)}, "files.error.changed_elsewhere");
  }
}

// The last save wrote it, and since then only another editor can have changed it.
bool ScenarioFiles::needs_no_writing(const scenario::Attachment& file,
                                     const std::string& target) const {
  const std::string last_target = path_in(folder_of(path_), file.name);
  return written_beside_.contains(last_target) && original_files_.holds(file) &&
         (target == last_target || !exports::is_harmless_name(file.name));
}

void ScenarioFiles::write(const std::string& path) {
  try {
    if (typed_) {
      scenario::refuse({file_name_of(path)}, "files.error.typed",
                       text::arg("cause", session_->error()));
    }
    std::vector<scenario::Attachment> attachments = attachments_of(*session_->runs());
    std::set<std::string> targets;
    for (scenario::Attachment& attachment : attachments) {
      const std::string target = path_in(folder_of(path), attachment.name);
      // What an earlier save put there is no stranger's file.
      if (written_beside_.contains(target)) attachment.path = target;
      if (needs_no_writing(attachment, target)) attachment.is_edited = false;
      if (attachment.is_edited) refuse_once_if_changed(target);
      targets.insert(target);
    }
    exports::save_scenario(path, text(), attachments);
    written_beside_.merge(targets);
    for (const scenario::Attachment& file : attachments) {
      if (file.is_edited) seen_beside_[path_in(folder_of(path), file.name)] = *file.text;
    }
  } catch (const scenario::BadInput& failure) {
    session_->report(failure.what());
    never_mind();
    return;
  }
  original_ = text();
  original_files_ = kept_files();
  live_at(path, text());
  go_ahead();
}

void ScenarioFiles::look_at_disk() {
  if (path_.empty() || !is_file(path_)) return;
  try {
    const std::string content = read_draft(path_).source.text;
    if (std::exchange(on_disk_, content) == content) return;
  } catch (const scenario::BadInput& failure) {
    session_->report(failure.what());
    return;
  }
  has_clash_ = on_disk_ != known_ && has_unsaved_work();
  if (!has_unsaved_work()) take_the_disks();
}

void ScenarioFiles::take_the_disks() {
  has_clash_ = false;
  try {
    reloading_ =
        scenario::with_options({name(), on_disk_, folder(), kept_files().files}, opened_->options)
            .text;
    session_->edit(replacement(*reloading_, folder()));
  } catch (const scenario::BadInput& failure) {
    session_->report(failure.what());
  }
}

void ScenarioFiles::keep_mine() {
  has_clash_ = false;
  known_ = on_disk_;
}

}  // namespace acklab::gui
