#include "app/gui/challenge/challenge_work.hpp"

#include <utility>

#include "app/gui/files/scenario_files.hpp"

namespace acklab::gui {
namespace {

using scenario::SourceText;

// It keeps the name, the folder and the paths that saving has given it.
void replace_scenario(Session& session, std::function<SourceText()> make) {
  session.show(View::explore);
  session.select({});
  session.edit([make = std::move(make)](SourceText source) {
    SourceText next = make();
    source.text = std::move(next.text);
    for (scenario::Attachment& file : next.kept) {
      const auto own = std::ranges::find(source.kept, file.name, &scenario::Attachment::name);
      if (own == source.kept.end()) {
        source.kept.push_back(std::move(file));
      } else if (*own->text != *file.text) {
        own->text = file.text;
      }
    }
    return source;
  });
}

}  // namespace

ChallengeWork::ChallengeWork(course::Challenge challenge, Session& session)
    : challenge_(std::make_shared<const course::Challenge>(std::move(challenge))),
      reading_{first_attempt(*challenge_)} {
  if (session.runs() != nullptr && !session.is_running()) read(session);
  if (is_elsewhere_) {
    show_starter(session);
  } else {
    session.show(View::explore);
  }
}

void ChallengeWork::read(const Session& session) {
  const std::shared_ptr<const Comparison> explored = session.share_explored();
  followed_ = explored;
  course::Reading now =
      read_attempt(*challenge_, explored->draft.source, explored->lanes.front()->lane);
  if (!now.trespass) opened_ = session.opened();
  is_elsewhere_ = opened_.lock() != session.opened();
  if (!is_elsewhere_) reading_ = std::move(now);
}

void ChallengeWork::word_reasons() {
  reasons_.assign(challenge_->requirements.size(), {});
  const course::Assessment* result = errand_.result();
  for (std::size_t index = 0; result != nullptr && index < reasons_.size(); ++index) {
    const course::Finding& finding = result->findings[index];
    if (finding.standing == course::Fulfilment::unmet) {
      reasons_[index] = breach_words(*challenge_, index, finding.breach);
    }
  }
}

bool ChallengeWork::update(Session& session) {
  const bool has_other_language = std::exchange(language_, text::language()) != language_;
  if (session.runs() != nullptr &&
      (has_other_language || followed_.lock() != session.share_explored())) {
    read(session);
  }
  if (errand_.is_busy() && marked_ != attempt()) errand_.forget();
  if (wants_marking_ && !session.is_running()) {
    wants_marking_ = false;
    if (is_answer()) {
      marked_ = attempt();
      errand_.start([challenge = challenge_, marked = marked_](const analysis::Watcher& watch) {
        return assess(*challenge, marked, watch);
      });
    }
  }
  const bool was_busy = errand_.is_busy();
  errand_.update();
  const bool has_ended = was_busy && !errand_.is_busy();
  if (has_ended || has_other_language) word_reasons();
  if (has_ended && errand_.result() == nullptr) session.report(errand_.error());
  return has_ended && assessment() != nullptr && assessment()->has_passed();
}

void ChallengeWork::cancel() {
  wants_marking_ = false;
  errand_.forget();
}

const course::Assessment* ChallengeWork::assessment() const {
  return is_answer() && !wants_marking_ && marked_ == attempt() ? errand_.result() : nullptr;
}

void ChallengeWork::set(Session& session, const course::Permit& permit,
                        std::string_view value) const {
  if (is_elsewhere_) return;
  if (const auto usual = permit.accept(value)) {
    session.set({permit.key + "=\"" + *usual + '"'});
  } else {
    session.report(not_permitted_words(permit, value));
  }
}

void ChallengeWork::show_starter(Session& session) const {
  const auto starter = [challenge = challenge_, answer = attempt()] {
    return starter_with(*challenge, answer);
  };
  if (!is_elsewhere_) return replace_scenario(session, starter);
  session.files().ask_first([&session, starter] {
    session.show(View::explore);
    session.open_from([starter] { return Draft{starter()}; });
  });
}

void ChallengeWork::show_counterexample(Session& session, std::size_t requirement) const {
  replace_scenario(session, [challenge = challenge_, answer = attempt(), requirement,
                             breach = assessment()->findings.at(requirement).breach] {
    return counterexample(*challenge, answer, requirement, breach);
  });
}

}  // namespace acklab::gui
