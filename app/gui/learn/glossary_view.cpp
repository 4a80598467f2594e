#include "app/gui/learn/glossary_view.hpp"

#include <algorithm>

#include "app/gui/learn/stack.hpp"
#include "app/gui/look/fields.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

// In units.
constexpr ImVec2 definition_frame{3.6F, 6.5F};  // what a dialog adds to its body
constexpr float definition_width = 42;
constexpr float tallest_definition = 40;
constexpr float title_width = 16;
constexpr Type meaning_type{Face::regular, 1.15F};

void add_term(Stack& list, const course::Term& term, Wishes& wishes) {
  const Canvas& canvas = list.canvas();
  const float titles = std::min(canvas.u(title_width), list.width() * 0.3F);
  Stack title(canvas, titles - canvas.u(1), wishes);
  title.text(plain_spans(term.title.plain()), {Face::bold, meaning_type.size},
             canvas.palette().ink);
  Stack meaning(canvas, list.width() - titles, wishes);
  meaning.text(term.meaning.spans(), meaning_type, canvas.palette().ink);
  const float padding = canvas.u(0.6F);
  const float height = std::max(title.height(), meaning.height()) + 2 * padding;
  list.add(height, [=, &canvas, &term](Rect box) {
    // One more at each end, for the keyboard to move to.
    if (!ImGui::IsRectVisible(box.inset(0, -height).min(), box.inset(0, -height).max())) return;
    canvas.line(box.min(), {box.right, box.top}, canvas.palette().border, 0);
    ImGui::PushID(term.name.c_str());
    title.draw(box.min() + ImVec2(0, padding));
    meaning.draw(box.min() + ImVec2(titles, padding));
    ImGui::PopID();
  });
}

}  // namespace

void draw_definition(const Canvas& canvas, const course::Glossary& glossary, std::string& name,
                     Wishes& wishes) {
  const course::Term* term = name.empty() ? nullptr : glossary.find(name);
  Stack meaning(canvas, canvas.u(definition_width - 1), wishes);
  if (term != nullptr)
    meaning.text(term->meaning.spans(), {Face::regular, 1.25F}, canvas.palette().ink);
  const float height = std::min(meaning.height() / canvas.u(1), tallest_definition);
  bool open = term != nullptr;
  {
    const Dialog dialog(canvas, "definition", open ? term->title.plain() : "",
                        definition_frame + ImVec2(definition_width, height), open);
    if (dialog) {
      const ScrollArea scroll("meaning", dialog.body().inset(-canvas.u(0.3F), 0), meaning.height());
      meaning.draw({dialog.body().left, scroll.content().top});
    }
  }
  if (!open) name.clear();
}

void draw_glossary(const Canvas& canvas, const course::Glossary& glossary, std::string& query,
                   Wishes& wishes, Rect area, int scroll_steps) {
  text_field(canvas, "learn.search", area.take_top(canvas.u(2.5F)).take_left(canvas.u(28)), query,
             text::phrase("learn.glossary.search"));
  area.take_top(canvas.u(0.8F));
  const std::string wanted = scenario::fold(scenario::trim(query));
  const auto has_it = [&](const course::Text& text) {
    return scenario::fold(text.plain()).find(wanted) != std::string::npos;
  };
  std::vector<const course::Term*> terms = glossary.sorted();
  std::erase_if(terms,
                [&](const auto* term) { return !has_it(term->title) && !has_it(term->meaning); });
  std::ranges::stable_partition(terms, [&](const auto* term) { return has_it(term->title); });

  Stack list(canvas, area.width() - canvas.u(1.5F), wishes);
  for (const course::Term* term : terms) add_term(list, *term, wishes);
  if (terms.empty()) {
    list.text(plain_spans(text::say("learn.glossary.nothing")), meaning_type,
              canvas.palette().muted);
  }
  const ScrollArea scroll("terms", area, list.height());
  if (scroll_steps != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() + canvas.u(5) * static_cast<float>(scroll_steps));
  }
  list.draw(scroll.content().min());
}

}  // namespace acklab::gui
