#include "app/gui/challenge/challenge_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/gui/break_it/parts.hpp"
#include "app/gui/challenge/hand_in_dialog.hpp"
#include "app/gui/look/fields.hpp"
#include "core/analysis/words.hpp"

namespace acklab::gui {
namespace {

using course::Fulfilment;
using text::arg;
using text::phrase;
using text::say;

constexpr Type brief_type{Face::regular, 1.0F};
constexpr Type aside_type{Face::regular, 0.92F};
constexpr Type permit_type{Face::mono, 0.9F};

// In units.
constexpr float section_gap = 0.9F;
constexpr float standing_width = 1.8F;
constexpr float permit_height = 2.05F;
constexpr float least_permit_control = 9.5F;
constexpr float link_height = 1.7F;

// Wrapped, off the top of the area.
void flow(const Canvas& canvas, Rect& area, std::string_view words, Type type, ImU32 colour) {
  canvas.paragraph(area.take_top(canvas.height_of(words, type, area.width())), words, type, colour);
  area.take_top(canvas.u(0.3F));
}

void begin_section(const Canvas& canvas, Rect& area, std::string_view key) {
  area.take_top(canvas.u(section_gap));
  draw_caption(canvas, area, phrase(key));
}

void draw_standing_mark(const Canvas& canvas, ImVec2 centre, Fulfilment standing) {
  const Rect badge = Rect::around(centre, ImVec2(1.25F, 1.25F) * canvas.u(1));
  if (standing == Fulfilment::unjudged) {
    return canvas.outline(badge.inset(canvas.u(0.15F), canvas.u(0.15F)), canvas.palette().wire,
                          0.475F, 0.1F);
  }
  const bool is_met = standing == Fulfilment::met;
  canvas.fill(badge, canvas.strong(is_met ? Tone::good : Tone::danger), 0.625F);
  draw_icon(is_met ? Icon::tick : Icon::cross, centre, canvas.u(0.7F), canvas.palette().on_strong);
}

// Off the foot of the area.
void post_notice(const Canvas& canvas, Rect& area, Icon icon, std::string_view words, Tone tone) {
  const float lines = canvas.height_of(words, type::control, area.width() - canvas.u(3.5F));
  draw_notice(canvas, area.take_bottom(std::min(lines + canvas.u(1.2F), area.height() / 3)), icon,
              words, tone);
  area.take_bottom(canvas.u(0.5F));
}

}  // namespace

class ChallengePanel::Desk {
 public:
  Desk(course::Challenge challenge, Session& session, std::string student_id)
      : work_(std::move(challenge), session), hand_in_(std::move(student_id)) {}

  const course::Challenge& challenge() const { return work_.challenge(); }

  News draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect area) {
    const bool was_marking = work_.is_marking();
    News news{.has_passed = work_.update(session)};
    if (was_marking && !work_.is_marking()) wants_verdict_in_sight_ = true;
    const Rect buttons = area.take_bottom(canvas.u(control_height + 0.4F));
    area.take_bottom(canvas.u(0.5F));
    draw_state(canvas, session, area);
    draw_sheet(canvas, session, chrome, area);
    draw_buttons(canvas, buttons);
    news.student_id = hand_in_.draw(canvas, work_, session, chrome);
    chrome.is_waiting = chrome.is_waiting || work_.is_marking();
    return news;
  }

 private:
  void draw_sheet(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
    const ScrollArea scroll("challenge", area, sheet_height_);
    Rect rest = scroll.content();
    const float top = rest.top;
    rest.bottom = top + canvas.u(1000);
    if (sheet_height_ > area.height()) rest.take_right(canvas.u(0.4F));
    flow(canvas, rest, challenge().title.plain(), type::heading, canvas.palette().ink);
    flow(canvas, rest, challenge().brief.plain(), brief_type, canvas.palette().ink);
    draw_permits(canvas, session, chrome, rest);
    const float verdict_top = rest.top - top;
    draw_requirements(canvas, session, rest);
    const float verdict_bottom = rest.top - top;
    draw_hints(canvas, rest);
    const float hints_bottom = rest.top - top;
    begin_section(canvas, rest, "challenges.panel.marked_by");
    for (const course::Case& one : challenge().cases) {
      flow(canvas, rest, one.words(), aside_type, canvas.palette().muted);
    }

    // Scrolling goes by the last frame's height, so a change takes one more.
    const float height = std::ceil(rest.top - top);
    if (std::abs(std::exchange(sheet_height_, height) - height) > 1.5F) {
      chrome.is_waiting = true;
    } else if (std::exchange(wants_verdict_in_sight_, false)) {
      ImGui::SetScrollY(std::min(verdict_bottom - area.height(), verdict_top));
      chrome.is_waiting = true;
    } else if (std::exchange(wants_hint_in_sight_, false)) {
      ImGui::SetScrollY(std::max(hints_bottom - area.height(), ImGui::GetScrollY()));
      chrome.is_waiting = true;
    }
    chrome.is_waiting = chrome.is_waiting || wants_hint_in_sight_;
  }

  void draw_permits(const Canvas& canvas, Session& session, Chrome& chrome, Rect& area) const {
    begin_section(canvas, area, "challenges.panel.may_change");
    const std::vector<course::Permit>& permits = challenge().permits;
    for (std::size_t index = 0; index < permits.size(); ++index) {
      draw_permit(canvas, session, permits[index], work_.attempt().values[index], area);
    }
    if (challenge().script && press(canvas, area.take_top(canvas.u(control_height)),
                                    {.id = "challenge.script",
                                     .label = phrase("challenges.panel.script"),
                                     .hint = phrase("challenges.panel.script_hint"),
                                     .enabled = !work_.is_elsewhere()})) {
      session.show(View::explore);
      chrome.show(Tab::handler);
    }
  }

  void draw_permit(const Canvas& canvas, Session& session, const course::Permit& permit,
                   const std::string& value, Rect& area) const {
    const float key_width = canvas.width_of(permit.key, permit_type) + canvas.u(0.5F);
    const bool is_one_row = key_width + canvas.u(least_permit_control) <= area.width();
    Rect label = area.take_top(canvas.u(is_one_row ? permit_height : 1.4F));
    const Rect box = is_one_row ? label.take_right(canvas.u(least_permit_control))
                                : area.take_top(canvas.u(permit_height));
    area.take_top(canvas.u(0.3F));
    if (is_hovered(canvas.text(label, permit.key, permit_type, canvas.palette().ink))) {
      canvas.hint(say("challenges.panel.takes", arg("help", permit.setting->help()),
                      arg("permitted", permit.words())));
    }
    const std::string id = "challenge.set." + permit.key;
    if (permit.is_choice()) {
      const std::vector<std::string>& values = permit.values;
      const auto chosen =
          static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
      const auto picked = dropdown(canvas, id, box, value, values.size(), chosen,
                                   [&](std::size_t index) { return values[index]; });
      if (picked) work_.set(session, permit, values[*picked]);
      return;
    }
    if (const auto typed = value_field(canvas, id, box, value)) work_.set(session, permit, *typed);
    area.top -= canvas.u(0.2F);
    canvas.text(area.take_top(canvas.u(1.3F)), permit.words(), {Face::regular, 0.85F},
                canvas.palette().muted, Align::right);
    area.take_top(canvas.u(0.2F));
  }

  void draw_requirements(const Canvas& canvas, Session& session, Rect& area) const {
    begin_section(canvas, area, "challenges.panel.must_hold");
    const course::Assessment* assessment = work_.assessment();
    for (std::size_t index = 0; index < challenge().requirements.size(); ++index) {
      const course::Finding* finding =
          assessment == nullptr ? nullptr : &assessment->findings[index];
      const Fulfilment standing = finding == nullptr ? Fulfilment::unjudged : finding->standing;
      Rect words = area;
      const Rect margin = words.take_left(canvas.u(standing_width));
      draw_standing_mark(canvas, margin.min() + ImVec2(0.65F, 0.68F) * canvas.u(1), standing);
      flow(canvas, words, challenge().requirements[index].words(), type::control,
           canvas.palette().ink);
      if (standing == Fulfilment::unmet) {
        flow(canvas, words, work_.reason(index), aside_type, canvas.strong(Tone::danger));
        if (finding->breach.report &&
            link(canvas, "challenge.counterexample." + std::to_string(index),
                 words.take_top(canvas.u(link_height)), phrase("challenges.panel.open"))) {
          work_.show_counterexample(session, index);
        }
      }
      area.top = words.top + canvas.u(0.15F);
    }
  }

  void draw_hints(const Canvas& canvas, Rect& area) {
    const std::vector<course::Text>& hints = challenge().hints;
    if (hints.empty()) return;
    begin_section(canvas, area, "challenges.panel.hints");
    for (std::size_t index = 0; index < hints_shown_; ++index) {
      flow(canvas, area, hints[index].plain(), brief_type, canvas.palette().ink);
      area.take_top(canvas.u(0.2F));
    }
    if (hints_shown_ < hints.size() &&
        link(canvas, "challenge.hint", area.take_top(canvas.u(link_height)),
             say("challenges.panel.hint", arg("number", hints_shown_ + 1),
                 arg("count", hints.size())))) {
      ++hints_shown_;
      wants_hint_in_sight_ = true;
    }
  }

  // Takes what it needs off the foot of the area.
  void draw_state(const Canvas& canvas, Session& session, Rect& area) const {
    const auto offer_starter = [&](std::string_view key) {
      if (link(canvas, "challenge.starter", area.take_bottom(canvas.u(link_height)), phrase(key),
               phrase("challenges.panel.restore_hint"))) {
        work_.show_starter(session);
      }
      area.take_bottom(canvas.u(0.3F));
    };
    if (work_.is_elsewhere()) {
      if (session.is_running()) return;
      offer_starter("challenges.panel.reopen");
      return post_notice(canvas, area, Icon::warning, phrase("challenges.panel.elsewhere"),
                         Tone::duplicate);
    }
    if (work_.trespass()) {
      offer_starter("challenges.panel.restore");
      return post_notice(canvas, area, Icon::warning,
                         say("challenges.panel.trespass", arg("cause", *work_.trespass())),
                         Tone::danger);
    }
    if (!work_.is_on_starter()) offer_starter("challenges.panel.back");
    if (work_.assessment() != nullptr) draw_result(canvas, *work_.assessment(), area);
  }

  static void draw_result(const Canvas& canvas, const course::Assessment& result, Rect& area) {
    if (result.has_passed()) {
      return post_notice(
          canvas, area, Icon::tick,
          say("challenges.panel.passed", arg("runs", analysis::count_words(result.runs))),
          Tone::good);
    }
    const auto unmet =
        std::ranges::count(result.findings, Fulfilment::unmet, &course::Finding::standing);
    post_notice(canvas, area, Icon::cross,
                result.refusal.empty()
                    ? say("challenges.panel.failed", arg("unmet", unmet),
                          arg("count", result.findings.size()))
                    : say("challenges.panel.refused", arg("cause", result.refusal)),
                Tone::danger);
  }

  void draw_buttons(const Canvas& canvas, Rect row) {
    if (work_.is_marking()) {
      if (draw_wait(canvas, "challenge", row, phrase("challenges.panel.marking"),
                    work_.progress())) {
        work_.cancel();
      }
      return;
    }
    row = row.with_height(canvas.u(control_height));
    const bool has_passed = work_.assessment() != nullptr && work_.assessment()->has_passed();
    const Rect left = row.take_left((row.width() - canvas.u(0.5F)) / 2);
    row.take_left(canvas.u(0.5F));
    const bool is_keyed = work_.is_answer() &&
                          ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_M) &&
                          !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (press(canvas, left,
              {.id = "challenge.mark",
               .label = phrase("challenges.panel.mark"),
               .icon = Icon::bolt,
               .hint = phrase("challenges.panel.mark_hint"),
               .emphasis = has_passed ? Emphasis::outlined : Emphasis::primary,
               .enabled = work_.is_answer()}) ||
        is_keyed) {
      work_.mark();
    }
    if (press(canvas, row,
              {.id = "challenge.hand_in",
               .label = phrase("challenges.panel.hand_in"),
               .icon = Icon::envelope,
               .hint = phrase("challenges.panel.hand_in_hint"),
               .emphasis = has_passed ? Emphasis::primary : Emphasis::outlined,
               .enabled = work_.is_answer()})) {
      hand_in_.open();
    }
  }

  ChallengeWork work_;
  HandInDialog hand_in_;
  std::size_t hints_shown_ = 0;
  float sheet_height_ = 0;
  bool wants_verdict_in_sight_ = false;
  bool wants_hint_in_sight_ = false;
};

ChallengePanel::ChallengePanel() = default;
ChallengePanel::~ChallengePanel() = default;

void ChallengePanel::open(course::Challenge challenge, Session& session, std::string student_id) {
  desk_ = std::make_unique<Desk>(std::move(challenge), session, std::move(student_id));
}

void ChallengePanel::close() {
  desk_.reset();
}

const course::Challenge* ChallengePanel::challenge() const {
  return desk_ ? &desk_->challenge() : nullptr;
}

ChallengePanel::News ChallengePanel::draw(const Canvas& canvas, Session& session, Chrome& chrome,
                                          const Rect& area) {
  return desk_ ? desk_->draw(canvas, session, chrome, area) : News{};
}

}  // namespace acklab::gui
