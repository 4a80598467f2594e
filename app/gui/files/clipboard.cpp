#include "app/gui/files/clipboard.hpp"

#include "app/gui/files/scenario_files.hpp"
#include "core/analysis/words.hpp"
#include "core/export/share/share_line.hpp"
#include "core/scenario/no_folder.hpp"
#include "core/scenario/reading/document.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::say;

// A chat puts code between fences, which are copied with it.
std::string_view without_code_fence(std::string_view pasted) {
  constexpr std::string_view fence = "```";
  const std::size_t open = pasted.find_first_not_of(" \t\r\n");
  const std::size_t close = pasted.rfind(fence);
  const std::size_t line_end = pasted.find('\n', open);
  if (close == std::string_view::npos || !pasted.substr(open).starts_with(fence) ||
      line_end >= close) {
    return pasted;
  }
  return pasted.substr(line_end + 1, close - line_end - 1);
}

exports::RunInputs inputs_on_clipboard() {
  const char* held = ImGui::GetClipboardText();
  const std::string_view pasted = held == nullptr ? "" : held;
  if (exports::has_share_line(pasted)) return exports::open_share_line(pasted);
  scenario::SourceText source{say("present.paste.name"), std::string(without_code_fence(pasted)),
                              std::string(scenario::no_folder)};
  // An empty text is a valid scenario, but nobody means to paste it. Nor is prose bad TOML.
  if (pasted.find('=') == std::string_view::npos ||
      scenario::parse_document(source).entries.empty()) {
    throw scenario::BadInput(say("present.paste.empty"));
  }
  return {std::move(source)};
}

}  // namespace

void copy_share_line(Session& session, Chrome& chrome) {
  const Draft& draft = session.comparison()->draft;
  const bool names_lane = session.view() == View::explore && session.runs()->has_own_lanes;
  try {
    const std::string line = exports::share_line(
        {draft.source, draft.options, names_lane ? session.explored().lane.name : ""});
    ImGui::SetClipboardText(line.c_str());
    chrome.toast = say("present.copy.done", arg("count", analysis::count_words(line.size())));
  } catch (const scenario::BadInput& failure) {
    session.report(say("present.copy.failed", arg("cause", failure.what())));
  }
}

void paste_scenario(Session& session, Chrome& chrome) {
  try {
    const exports::RunInputs inputs = inputs_on_clipboard();
    const Draft draft{.source = inputs.source, .options = inputs.options};
    // Before the question, which would be for nothing if it does not load.
    load_to_show(draft);
    session.files().ask_first([&session, &chrome, draft, lane = inputs.lane] {
      session.show(lane.empty() ? View::compare : View::explore);
      session.open(draft, std::nullopt, lane);
      chrome.toast = say("present.paste.done");
    });
  } catch (const scenario::BadInput& failure) {
    session.report(say("present.paste.failed", arg("cause", failure.what())));
  }
}

}  // namespace acklab::gui
