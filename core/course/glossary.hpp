#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/course/text.hpp"

namespace acklab::course {

struct Term {
  std::string name;  // as [[name]] spells it, in either language
  Text title;
  Text meaning;  // which may use other terms
};

class Glossary {
 public:
  // Adds the [[term]] tables of a file, in place of any of the same names. Throws
  // scenario::BadInput, and then adds none.
  void add(const scenario::SourceText& source);

  // By any spelling of its name. Null if there is none.
  const Term* find(std::string_view name) const;
  // By their titles in the language in use.
  std::vector<const Term*> sorted() const;

  // Refuses a text that uses a term which is not here.
  void check(const Text& text) const;

 private:
  std::vector<Term> terms_;
};

}  // namespace acklab::course
