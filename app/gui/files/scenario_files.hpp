#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/gui/files/state_folder.hpp"
#include "app/gui/session/draft.hpp"
#include "core/text/language.hpp"

namespace acklab::gui {

class FileWatch;
class Session;
struct Comparison;

// Where the session's scenario lives on disk, and whether it is saved. Whatever would lose work
// first becomes a `question`, and goes ahead once that is answered. It knows nothing of drawing.
class ScenarioFiles {
 public:
  enum class Question : std::uint8_t {
    none,
    save_first,     // answered by save or discard
    where_to_save,  // by save_to
    overwrite,      // the file has changed on disk; by save_to or save_as
    recover,        // by recover or discard
  };

  // Without `wake`, only `look_at_disk` notices that the file has changed.
  ScenarioFiles(Session& session, std::function<void()> wake);
  ScenarioFiles(const ScenarioFiles&) = delete;
  ScenarioFiles& operator=(const ScenarioFiles&) = delete;
  ~ScenarioFiles();

  // Until this is called, no recent files and no unsaved work are kept anywhere.
  void keep_state_in(const std::string& folder);
  void update();
  void finish_writing();

  const std::string& path() const { return path_; }  // empty until it is a file
  std::string name() const;
  bool has_unsaved_work() const;
  std::vector<std::string> recent() const;  // those that are still there

  void open(const std::string& path);
  void open_bundled(scenario::SourceText source);
  // Does what would lose unsaved work: at once if there is none, or else when that is answered.
  void ask_first(std::function<void()> deed);
  void close();
  bool is_closed() const { return is_closed_; }

  void save();
  void save_as() { question_ = Question::where_to_save; }
  void save_to(const std::string& path);

  Question question() const { return question_; }
  void never_mind();
  void discard();
  void recover();
  const std::optional<UnsavedWork>& left_work() const { return left_work_; }

  // Reloads the file if it has changed, unless that would replace unsaved work.
  void look_at_disk();
  bool has_clash() const { return has_clash_; }
  void take_the_disks();
  void keep_mine();

  // What is in the text view and not yet in the scenario.
  const std::optional<std::string>& typed() const { return typed_; }
  void type(std::optional<std::string> text) { typed_ = std::move(text); }
  void apply_typed();

 private:
  const std::string& text() const;
  KeptFiles kept_files() const;
  std::string folder() const;
  void follow_language();
  void go_ahead();
  void adopt(const Draft& opened);
  void live_at(const std::string& path, const std::string& content);
  void note_recent(const std::string& path);
  void note_files_read();
  void refuse_once_if_changed(const std::string& path);
  bool needs_no_writing(const scenario::Attachment& file, const std::string& target) const;
  void write(const std::string& path);
  void back_up();
  void in_background(std::function<void()> task);

  struct Background;

  Session* session_;
  std::function<void()> wake_;
  std::shared_ptr<const Draft> opened_;
  text::Language language_ = text::language();

  std::string path_;
  std::string original_;      // the text as it was opened, reloaded or saved
  std::string on_disk_;       // as it was last seen
  std::string known_;         // what was on disk when the person last opened, saved or was asked
  KeptFiles original_files_;  // as they were opened or saved
  std::set<std::string> written_beside_;  // the files of its own that a save has put there
  std::map<std::string, std::string> seen_beside_;  // by path, as last read or written
  std::weak_ptr<const Comparison> noted_;           // the run whose files were last noted there
  std::optional<std::string> reloading_;
  std::optional<std::string> typed_;
  bool has_clash_ = false;

  Question question_{};
  std::function<void()> deed_;          // waits for the answer
  std::optional<std::string> save_to_;  // waits for the run
  bool is_closed_ = false;

  std::optional<UnsavedWork> backed_up_;
  std::optional<UnsavedWork> left_work_;
  bool is_recovering_ = false;
  std::unique_ptr<FileWatch> watch_;
  std::unique_ptr<Background> background_;
};

}  // namespace acklab::gui
