#include "core/course/worksheet/worksheet.hpp"

#include <ranges>

#include <nlohmann/json.hpp>

#include "core/analysis/words.hpp"
#include "core/course/challenges/submission.hpp"
#include "core/course/reading.hpp"
#include "core/export/web/document.hpp"
#include "core/export/words/script_reference.hpp"
#include "core/export/words/traits.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using exports::Attributes;
using exports::element;
using exports::Html;
using text::arg;
using text::say;

// Markup in which each "\n" of the text is `line_break`.
Html html_of(const Text& text, const Html& line_break) {
  Html html;
  for (const Span& span : text.spans()) {
    bool is_first = true;
    for (const auto part : std::views::split(span.words, '\n')) {
      if (!std::exchange(is_first, false)) html += line_break;
      const Html words(std::string_view(part.begin(), part.end()));
      if (span.style == Style::bold || span.style == Style::code) {
        html += element(span.style == Style::bold ? "b" : "code", words);
      } else {
        html += words;
      }
    }
  }
  return html;
}

Html paragraphs_of(const Text& text) {
  return element("p", html_of(text, Html::trusted("</p><p>")));
}

Html card(std::string_view heading_key, const Html& content) {
  return element("section.card", element("h2", say(heading_key)) + content);
}

Html text_field(const std::string& name, Attributes attributes) {
  attributes.insert(attributes.end(), {{"type", "text"},
                                       {"name", name},
                                       {"id", name},
                                       {"autocapitalize", "off"},
                                       {"spellcheck", "false"}});
  return element("input", {}, attributes);
}

Html radio(const std::string& name, const std::string& value, const Html& label, bool is_checked) {
  Attributes attributes{{"type", "radio"}, {"name", name}, {"value", value}};
  if (is_checked) attributes.emplace_back("checked", "");
  return element("label.option", element("input", {}, attributes) + element("span", label));
}

Html task_card(const Challenge& challenge) {
  const scenario::Scenario starter = load(challenge.starter).base.scenario;
  std::vector<std::string> traits = exports::traits_of(starter);
  traits.emplace(traits.begin(), analysis::system_name(starter));
  Html requirements;
  for (const Requirement& requirement : challenge.requirements) {
    if (!requirement.is_hidden) requirements += element("li", requirement.words());
  }
  Html cases;
  for (const Case& one : challenge.cases) {
    if (!one.is_hidden) cases += element("li", one.words());
  }
  return card("worksheet.task",
              element("div.brief", paragraphs_of(challenge.brief)) +
                  element("h3", say("worksheet.starter")) +
                  element("p", scenario::join(traits, text::phrase("window.trait.separator"))) +
                  element("p", exports::built_story_of(starter)) +
                  element("h3", say("worksheet.must_hold")) + element("ul.points", requirements) +
                  element("h3", say("worksheet.tried_on")) + element("ul.points", cases));
}

Html prediction_field(const Prediction& prediction, std::size_t position) {
  const std::string number = std::to_string(position + 1);
  const std::string name = "prediction-" + number;
  const Html question = element("b", number + ". ") + html_of(prediction.question, " ");
  if (prediction.asks_for_number()) {
    return element("div.field",
                   element("label.question", question, {{"for", name}}) +
                       text_field(name, {{"data-prediction", number},
                                         {"pattern", R"(\s*([Rr][Pp]\.?)?\s*-?\d[\d.,\s]*)"},
                                         {"title", say("worksheet.a_number")},
                                         {"placeholder", say("worksheet.a_number")}}));
  }
  Html options;
  for (std::size_t index = 0; index < prediction.choices.size(); ++index) {
    const std::string letter(1, static_cast<char>('A' + index));
    options +=
        radio(name, letter,
              element("b", letter + ". ") + html_of(prediction.choices[index].text, " "), false);
  }
  return element("fieldset.field", element("legend.question", question) + options,
                 {{"data-prediction", number}});
}

// Only the usual slip is caught here, a time with no unit. Whether a value is in range is for the
// marking to say, which has the one reader of values.
Attributes checks_of(const Permit& permit) {
  const scenario::ValueKind kind = permit.setting->type.kind;
  if (kind != scenario::ValueKind::duration) return {};
  return {{"pattern", R"(.*[A-Za-z]\s*)"}, {"title", say("worksheet.needs_unit")}};
}

Html setting_field(const Permit& permit, std::size_t position) {
  const std::string name = "setting-" + std::to_string(position + 1);
  const Html help = element("p.quiet", permit.setting->help());
  if (!permit.is_choice()) {
    Attributes attributes = checks_of(permit);
    attributes.insert(attributes.end(),
                      {{"data-setting", permit.key}, {"value", permit.starts_as}});
    if (!permit.starts_as.empty()) attributes.emplace_back("required", "");
    return element("div.field",
                   element("label.question", element("code", permit.key), {{"for", name}}) + help +
                       text_field(name, std::move(attributes)) + " " +
                       element("span.quiet", say("worksheet.takes", arg("values", permit.words()),
                                                 arg("start", permit.starts_as))));
  }
  Html options;
  for (const std::string& value : permit.values) {
    const bool is_start = value == permit.starts_as;
    Html label = element("code", value);
    if (is_start) label += Html(" ") + element("small", say("worksheet.as_now"));
    options += radio(name, value, label, is_start);
  }
  return element("fieldset.field",
                 element("legend.question", element("code", permit.key)) + help +
                     element("div.inline", options),
                 {{"data-setting", permit.key}});
}

Html reference_list() {
  Html entries;
  for (const auto& [code, entry] : exports::script_reference) {
    entries += element("dt", element("code", code)) +
               element("dd", say(std::string("handler.reference.") + entry));
  }
  return element("h3", say("worksheet.reference")) + element("dl.reference", entries);
}

Html script_field(const std::string& script) {
  Html lines;
  for (const auto line : std::views::split(script, '\n')) {
    // A browser drops the first line break of a text area.
    lines += Html::trusted("\n") + std::string_view(line.begin(), line.end());
  }
  return element("div.field",
                 element("label.question", element("code", script_name), {{"for", "script"}}) +
                     element("p.quiet", say("worksheet.script_help")) +
                     element("textarea", lines,
                             {{"id", "script"},
                              {"name", "script"},
                              {"rows", "16"},
                              {"wrap", "off"},
                              {"autocapitalize", "off"},
                              {"spellcheck", "false"},
                              {"maxlength", std::to_string(most_submission_bytes / 8)}}) +
                     element("pre.on-paper", {}, {{"id", "printed-script"}}));
}

Html hand_in_card() {
  const Html student = element(
      "div.field", element("label.question", say("worksheet.student"), {{"for", "student"}}) +
                       text_field("student", {{"required", ""},
                                              {"pattern", R"(\s*\S[\s\S]*)"},
                                              {"maxlength", std::to_string(longest_student_id)}}));
  const Html buttons = element("button.primary", say("worksheet.save"), {{"id", "save"}}) +
                       element("button.plain", say("worksheet.start_over"),
                               {{"id", "start-over"}, {"type", "button"}});
  const Html as_text = element("details", element("summary", say("worksheet.as_text")) +
                                              element("textarea", {},
                                                      {{"id", "answer"},
                                                       {"readonly", ""},
                                                       {"rows", "8"},
                                                       {"aria-label", say("worksheet.as_text")}}));
  return card(
      "worksheet.hand_in",
      student + element("noscript", element("p", say("worksheet.needs_scripts"))) +
          element("div.scripted",
                  element("p.quiet", say("worksheet.draft")) + element("div.actions", buttons) +
                      element("p", {}, {{"id", "status"}, {"role", "status"}}) + as_text));
}

// As `Sheet` in assets/player/worksheet.js.
std::string sheet_json(const Challenge& challenge) {
  const nlohmann::json sheet{{"format", course_format},
                             {"challenge", challenge.name},
                             {"saved", say("worksheet.saved", arg("name", "{name}"))},
                             {"unanswered", say("worksheet.unanswered", arg("count", "{count}"))},
                             {"noDraft", say("worksheet.no_draft")},
                             {"sure", say("worksheet.sure")}};
  return sheet.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string worksheet_of(const Challenge& challenge, std::optional<exports::Theme> theme) {
  Html form = task_card(challenge);
  Html predictions;
  for (std::size_t index = 0; index < challenge.predictions.size(); ++index) {
    predictions += prediction_field(challenge.predictions[index], index);
  }
  if (!predictions.empty()) {
    form +=
        card("worksheet.predict", element("p.quiet", say("worksheet.predict_about")) + predictions);
  }
  Html fix;
  for (std::size_t index = 0; index < challenge.permits.size(); ++index) {
    fix += setting_field(challenge.permits[index], index);
  }
  if (challenge.script) fix += script_field(*challenge.script) + reference_list();
  form += card("worksheet.fix", fix) + hand_in_card();
  return exports::page_of(
      {.title = challenge.title.plain(),
       .theme = theme,
       .styles = {"worksheet.css"},
       .scripts = {"worksheet.js"},
       .json = sheet_json(challenge),
       .body = element("main", element("form", form, {{"autocomplete", "off"}}))});
}

}  // namespace acklab::course
