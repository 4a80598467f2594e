#include "app/gui/session/inquirer.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include "app/gui/session/worker.hpp"

namespace acklab::gui {

struct Inquirer::Casebook {
  explicit Casebook(std::shared_ptr<const Comparison> explored)
      : comparison(std::move(explored)),
        evidence(lane().lane.scenario, lane().run),
        questions(questions_of(lane().run)) {
    for (std::size_t index = 0; index < questions.size(); ++index) {
      first_by_message.try_emplace(questions[index].message, index);
    }
  }

  const LaneRun& lane() const { return *comparison->lanes.front(); }

  std::shared_ptr<const Comparison> comparison;
  analysis::Evidence evidence;
  std::vector<analysis::Question> questions;
  std::map<scenario::MessageId, std::size_t> first_by_message;
};

struct Inquirer::Mailbox {
  std::atomic<bool> is_abandoned = false;
  std::mutex mutex;
  std::shared_ptr<const Casebook> casebook;
  std::shared_ptr<const analysis::Answer> answer;
  bool is_answered = false;

  void deliver(analysis::Answer found, bool is_whole) {
    const std::scoped_lock lock(mutex);
    answer = std::make_shared<const analysis::Answer>(std::move(found));
    is_answered = is_whole;
  }
};

Inquirer::Inquirer() : mailbox_(std::make_shared<Mailbox>()), worker_(std::make_unique<Worker>()) {}

Inquirer::~Inquirer() {
  mailbox_->is_abandoned = true;
}

void Inquirer::abandon() {
  mailbox_->is_abandoned = true;
  mailbox_ = std::make_shared<Mailbox>();
  asked_.reset();
  answer_.reset();
  is_answered_ = false;
}

bool Inquirer::follow(const std::shared_ptr<const Comparison>& explored) {
  if (followed_.lock() == explored) {
    const std::scoped_lock lock(mailbox_->mutex);
    if (mailbox_->casebook) casebook_ = std::move(mailbox_->casebook);
    answer_ = mailbox_->answer;
    is_answered_ = mailbox_->is_answered;
    return false;
  }
  abandon();
  followed_ = explored;
  // The old casebook may be the last to hold a long run, which is slow to free.
  worker_->post([explored, mailbox = mailbox_, old = std::move(casebook_)] {
    if (mailbox->is_abandoned) return;
    auto casebook = std::make_shared<const Casebook>(explored);
    const std::scoped_lock lock(mailbox->mutex);
    mailbox->casebook = std::move(casebook);
  });
  return true;
}

void Inquirer::ask(std::size_t question) {
  if (asked_ == question) return;
  abandon();
  asked_ = question;
  worker_->post([book = casebook_, mailbox = mailbox_, question] {
    const analysis::GiveUp give_up = [&] { return mailbox->is_abandoned.load(); };
    if (give_up()) return;
    mailbox->deliver({explain(book->evidence, book->questions[question])}, false);
    const scenario::SourceText& source = book->comparison->draft.source;
    const scenario::Lane& lane = book->lane().lane;
    analysis::Answer found =
        analysis::answer(source, lane, book->evidence, book->questions[question], give_up);
    for (analysis::Fix& fix : found.fixes) {
      if (give_up()) return;
      mailbox->deliver(found, false);
      fix.search = search_fix(source, lane, book->questions[question], fix.remedy, give_up);
    }
    mailbox->deliver(std::move(found), true);
  });
}

std::span<const analysis::Question> Inquirer::questions() const {
  if (!casebook_) return {};
  return casebook_->questions;
}

std::optional<std::size_t> Inquirer::first_question_about(scenario::MessageId message) const {
  if (!casebook_) return std::nullopt;
  const auto found = casebook_->first_by_message.find(message);
  return found == casebook_->first_by_message.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace acklab::gui
