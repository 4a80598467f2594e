#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/store/sandbox.hpp"
#include "core/store/script_store.hpp"

namespace acklab::store {

// The business tables in a sandbox that lets a script's SQL reach their rows and nothing else.
class ScriptTables {
 public:
  struct Prepared {
    Statement statement;
    bool pays = false;
    bool moves_markers = false;  // it may change a row's id
  };

  ScriptTables();

  // A script's. The result lasts until the next call.
  Prepared& prepare(const std::string& sql);
  Answer run(Prepared& prepared, std::span<const Cell> values, const Occasion& occasion);

  // The program's own, by a literal.
  Statement& own(const char* sql);
  Connection& connection() { return sandbox_.trusted(); }
  bool is_in_transaction() const { return sandbox_.is_in_transaction(); }
  void clear();

 private:
  int permit(int action, std::string_view first, std::string_view second);

  Sandbox sandbox_;
  Prepared preparing_;
  std::optional<BrokenRule::Rule> refused_for_;
  std::map<std::string, Prepared> prepared_;
  std::map<std::string_view, Statement> own_;
};

}  // namespace acklab::store
