#pragma once

#include "core/text/language.hpp"

namespace acklab::testing {

// Uses a language to the end of a scope, and then goes back to the one before.
class Speaking {
 public:
  explicit Speaking(text::Language language) { text::use_language(language); }
  Speaking(const Speaking&) = delete;
  Speaking& operator=(const Speaking&) = delete;
  ~Speaking() { text::use_language(before_); }

 private:
  text::Language before_ = text::language();
};

}  // namespace acklab::testing
