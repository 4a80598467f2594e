#include "app/gui/learn/learn_view.hpp"

#include <utility>

#include "app/gui/challenge/challenge_panel.hpp"
#include "app/gui/files/scenario_files.hpp"
#include "app/gui/learn/coach.hpp"
#include "app/gui/learn/front_page.hpp"
#include "app/gui/learn/glossary_view.hpp"
#include "app/gui/learn/lesson_bar.hpp"
#include "app/gui/learn/pointer.hpp"
#include "app/gui/learn/targets.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/session/errand.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using LessonPointer = std::shared_ptr<const course::Lesson>;

std::vector<Rect> pointed_at(const LessonPlayer& player, const Transcript& drawn) {
  if (!player.is_staged() || player.target() == nullptr) return {};
  const LaneRun* lane = player.lane(player.step().staging.lane);
  return lane == nullptr ? std::vector<Rect>() : find_on_screen(*player.target(), *lane, drawn);
}

}  // namespace

class LearnView::State {
 public:
  State(Session& session, CourseOptions given) : users(&session), options_(std::move(given)) {
    if (!options_.lesson.empty()) {
      wishes.lesson = syllabus().course.find(options_.lesson).name;
      users->show(View::learn);
    }
    if (!options_.challenge.empty()) {
      to_dock_ = course::open_challenge(options_.challenge, options_.folders);
    }
  }

  Syllabus& syllabus() {
    if (!syllabus_) syllabus_.emplace(options_, users->wake());
    return *syllabus_;
  }

  bool has_syllabus() const { return syllabus_.has_value(); }
  bool is_opening() const {
    return lesson_errand_.is_started() || challenge_errand_.is_started() || can_dock();
  }

  void update(Chrome& chrome) {
    follow_the_user();
    grant(std::exchange(wishes, {}));
    take_what_is_read();
    if (player) {
      player->update(chrome);
      syllabus().progress.record(player->walk().lesson().entry.name, player->walk().progress());
    }
    chrome.hides_fixes = player && player->awaits_fix();
    if (users->view() == View::learn && users->transport() != nullptr) users->transport()->pause();
  }

  void draw_challenge(const Canvas& canvas, Chrome& chrome, Rect inside) {
    Rect row = inside.take_top(canvas.u(1.6F));
    row.right += canvas.u(1);
    if (press_at_right(canvas, row,
                       {.id = "challenge.leave",
                        .icon = Icon::cross,
                        .hint = text::phrase("learn.bar.leave_challenge"),
                        .emphasis = Emphasis::bare})) {
      wishes.leaves = true;
    }
    draw_caption(canvas, row, text::phrase("learn.bar.challenge"));
    const std::string name = challenge.challenge()->name;
    const ChallengePanel::News news = challenge.draw(canvas, *users, chrome, inside);
    if (news.has_passed) syllabus().progress.record_pass(name);
    if (news.student_id) syllabus().progress.set_student_id(*news.student_id);
  }

  Session* users;
  Wishes wishes;
  std::string term;  // whose definition is open
  FrontPage front_page;
  std::optional<LessonPlayer> player;
  std::optional<Coach> coach;
  Pointer pointer;
  ChallengePanel challenge;

 private:
  void follow_the_user() {
    // A scenario that the user opens is for looking at.
    const std::size_t before = std::exchange(times_opened_, users->times_opened());
    if (before > 0 && before != times_opened_) {
      end_lesson();
      if (users->view() == View::learn) users->show(View::compare);
    }
    if (!player) return;
    const bool quits = player->session().files().is_closed();
    if (quits || player->session().view() == View::learn || users->view() != View::learn) {
      end_lesson();
    }
    if (quits) users->files().close();
  }

  void grant(const Wishes& wished) {
    if (wished.term) term = *wished.term;
    if (wished.leaves) {
      if (!player) challenge.close();
      end_lesson();
      users->show(View::learn);
    }
    if (wished.restarts && player) {
      const std::string name = lesson_->entry.name;
      if (!syllabus().progress.lesson(name).is_finished) syllabus().progress.forget(name);
      begin(lesson_);
    }
    if (wished.lesson) {
      const course::Course& course = syllabus().course;
      lesson_errand_.start([&course, &entry = course.find(*wished.lesson)](const Watcher&) {
        return std::make_shared<const course::Lesson>(course.open(entry));
      });
    }
    if (wished.challenge) {
      const auto entry = std::ranges::find(syllabus().challenges, *wished.challenge,
                                           &course::ChallengeEntry::name);
      challenge_errand_.start(
          [source = entry->source](const Watcher&) { return course::read_challenge(source); });
    }
  }

  template <typename Result, typename Use>
  void take(Errand<Result>& errand, Use use) {
    errand.update();
    if (!errand.is_started() || errand.is_busy()) return;
    end_lesson();
    if (errand.result() != nullptr) {
      users->dismiss_error();
      use(*errand.result());
    } else {
      users->report(errand.error());
    }
    errand.forget();
  }

  void take_what_is_read() {
    take(lesson_errand_, [this](const LessonPointer& lesson) { begin(lesson); });
    take(challenge_errand_, [this](const course::Challenge& read) { to_dock_ = read; });
    if (can_dock()) dock(*std::exchange(to_dock_, std::nullopt));
  }

  void begin(LessonPointer lesson) {
    lesson_ = std::move(lesson);
    users->show(View::learn);
    player.emplace(lesson_, syllabus().progress.lesson(lesson_->entry.name), users->wake());
    coach.emplace(*player, syllabus(), wishes);
  }

  void end_lesson() {
    coach.reset();
    player.reset();
  }

  // Work that is being recovered may be the answer to it.
  bool can_dock() const {
    return to_dock_ && !users->is_running() &&
           users->files().question() == ScenarioFiles::Question::none;
  }

  void dock(course::Challenge read) {
    challenge.open(std::move(read), *users, syllabus().progress.student_id());
    users->show(View::explore);
  }

  CourseOptions options_;
  std::optional<Syllabus> syllabus_;
  std::size_t times_opened_ = 0;
  LessonPointer lesson_;
  std::optional<course::Challenge> to_dock_;
  Errand<LessonPointer> lesson_errand_;
  Errand<course::Challenge> challenge_errand_;
};

LearnView::LearnView(Session& users, CourseOptions options)
    : state_(std::make_unique<State>(users, std::move(options))) {}

LearnView::~LearnView() = default;

void LearnView::update(Chrome& chrome) {
  state_->update(chrome);
}

bool LearnView::is_in_motion() const {
  const LessonPlayer* player = lesson();
  const bool is_staging =
      player != nullptr && !player->is_staged() && player->session().error().empty();
  return is_staging || state_->wishes.any() || state_->is_opening();
}

Session& LearnView::session() const {
  return state_->player ? state_->player->session() : *state_->users;
}

LessonPlayer* LearnView::lesson() const {
  return state_->player ? &*state_->player : nullptr;
}

bool LearnView::has_dock() const {
  return state_->player ||
         (state_->challenge.challenge() != nullptr && state_->users->view() != View::learn &&
          state_->users->runs() != nullptr);
}

void LearnView::obey_keys(Chrome& chrome) {
  if (state_->coach) {
    state_->coach->obey_keys();
    state_->player->update(chrome);
  } else if (session().view() == View::learn) {
    state_->front_page.obey_keys(state_->syllabus(), state_->wishes);
    if (ImGui::IsKeyChordPressed(ImGuiKey_V)) session().show(View::explore);
    if (ImGui::IsKeyChordPressed(ImGuiKey_K)) session().show(View::break_it);
  }
}

void LearnView::draw_front_page(const Canvas& canvas, const Chrome& chrome, const Rect& area) {
  state_->front_page.draw(canvas, state_->syllabus(), chrome, state_->wishes, area);
}

void LearnView::draw_lesson_bar(const Canvas& canvas, Chrome& chrome, const Rect& area) {
  gui::draw_lesson_bar(canvas, *state_->player, state_->syllabus(), chrome, state_->wishes, area);
}

void LearnView::draw_dock(const Canvas& canvas, Chrome& chrome, const Rect& area,
                          const Transcript& drawn) {
  const Palette& palette = canvas.palette();
  const Rect panel{area.left, area.top + 1, area.right, area.bottom};
  canvas.fill(panel, palette.card, 0);
  canvas.line({panel.right, panel.top}, panel.max(), palette.border, 0);
  const Rect inside = panel.inset(canvas.u(1.3F), canvas.u(1.1F));
  if (!state_->player) return state_->draw_challenge(canvas, chrome, inside);

  const std::vector<Rect> targets = pointed_at(*state_->player, drawn);
  const float height = state_->coach->draw(canvas, inside);
  const Transport* transport = session().transport();
  const bool is_playing = transport != nullptr && transport->is_playing();
  state_->pointer.draw(canvas, {panel.right, height}, targets, is_playing ? nullptr : &drawn);
}

void LearnView::draw_dialogs(const Canvas& canvas) {
  if (!state_->has_syllabus()) return;
  draw_definition(canvas, state_->syllabus().course.glossary(), state_->term, state_->wishes);
}

}  // namespace acklab::gui
