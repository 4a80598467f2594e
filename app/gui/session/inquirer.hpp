#pragma once

#include <memory>
#include <optional>
#include <span>

#include "app/gui/session/comparison.hpp"
#include "core/analysis/explain/answers.hpp"

namespace acklab::gui {

class Worker;

// Finds, on another thread, what can be asked of a run, and the answer to one question at a time.
class Inquirer {
 public:
  Inquirer();
  Inquirer(const Inquirer&) = delete;
  Inquirer& operator=(const Inquirer&) = delete;
  ~Inquirer();

  // Turns to the first lane of this comparison, unless it is there already. Call it each frame
  // before anything else: it also takes in what has been found. True if the run is another one.
  bool follow(const std::shared_ptr<const Comparison>& explored);
  // Gives up any other question.
  void ask(std::size_t question);
  bool is_busy() const { return !is_indexed() || (asked_ && !is_answered_); }

  bool is_indexed() const { return casebook_ != nullptr; }
  std::span<const analysis::Question> questions() const;
  std::optional<std::size_t> first_question_about(scenario::MessageId message) const;

  // To the question last asked. Null at first; then the chain alone; then with its fixes, which
  // gain their searches one by one.
  const analysis::Answer* answer() const { return answer_.get(); }
  bool is_answered() const { return is_answered_; }

 private:
  struct Casebook;
  struct Mailbox;

  void abandon();

  std::weak_ptr<const Comparison> followed_;
  std::shared_ptr<const Casebook> casebook_;
  std::optional<std::size_t> asked_;
  std::shared_ptr<const analysis::Answer> answer_;
  bool is_answered_ = false;
  std::shared_ptr<Mailbox> mailbox_;  // of the task that is under way
  std::unique_ptr<Worker> worker_;
};

}  // namespace acklab::gui
