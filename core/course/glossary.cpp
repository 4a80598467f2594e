#include "core/course/glossary.hpp"

#include <algorithm>
#include <utility>

#include "core/course/reading.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

Term read_term(scenario::Table table) {
  const auto name = take_entry(table, "name");
  if (!name) scenario::refuse(table.where, "lessons.error.lacks", text::arg("key", "name"));
  Term term{name->read(scenario::types::name()).text, take_text(table, "title"),
            take_needed_text(table, "meaning")};
  table.allow_only({"name", "title", "meaning"});
  if (term.title.empty()) term.title.write(text::Language::english, term.name, name->where);
  return term;
}

}  // namespace

void Glossary::add(const scenario::SourceText& source) {
  scenario::Table root = parse_course_document(source);
  std::vector<scenario::Table> tables = root.take_tables("term");
  root.allow_only({"format", "term"});
  Glossary grown = *this;
  for (scenario::Table& table : tables) {
    Term term = read_term(std::move(table));
    std::erase_if(grown.terms_,
                  [&](const Term& old) { return scenario::same_name(old.name, term.name); });
    grown.terms_.push_back(std::move(term));
  }
  for (const Term& term : grown.terms_) grown.check(term.meaning);
  *this = std::move(grown);
}

const Term* Glossary::find(std::string_view name) const {
  const std::string wanted = scenario::fold(name);
  const auto found =
      std::ranges::find(terms_, wanted, [](const Term& term) { return scenario::fold(term.name); });
  return found == terms_.end() ? nullptr : &*found;
}

std::vector<const Term*> Glossary::sorted() const {
  std::vector<std::pair<std::string, const Term*>> titled;
  titled.reserve(terms_.size());
  for (const Term& term : terms_)
    titled.emplace_back(scenario::lower_case(term.title.plain()), &term);
  std::ranges::sort(titled);
  std::vector<const Term*> terms;
  terms.reserve(titled.size());
  for (const auto& [title, term] : titled) terms.push_back(term);
  return terms;
}

void Glossary::check(const Text& text) const {
  for (const text::Language language : text::all_languages) {
    for (const Text::Piece& piece : text.in(language).pieces) {
      if (piece.span.style != Style::term || find(piece.span.term) != nullptr) continue;
      std::vector<std::string> names;
      names.reserve(terms_.size());
      for (const Term& term : terms_) names.push_back(term.name);
      scenario::refuse(text.in(language).where, "lessons.error.no_such_term",
                       text::arg("term", piece.span.term),
                       text::arg("nearest", scenario::nearest(piece.span.term, names)));
    }
  }
}

}  // namespace acklab::course
