#include "core/scenario/editing/outline.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/scenario/reading/document.hpp"
#include "core/scenario/reading/toml_syntax.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using Path = std::vector<std::string>;

std::string flattened(std::string prefix, const Path& path, std::size_t from = 0) {
  for (; from < path.size(); ++from) {
    if (!prefix.empty()) prefix += '.';
    prefix += trim(path[from]);
  }
  return prefix;
}

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  Scope scan() {
    Scope root{.holders = {{Holder::Kind::top}}};
    if (text_.starts_with(byte_order_mark)) at_ = byte_order_mark.size();
    Scope* scope = &root;
    std::size_t holder = 0;
    for (skip_filler(); at_ < text_.size(); skip_filler()) {
      if (next() == '[') {
        scope = &read_header(root);
        holder = scope->holders.size() - 1;
      } else {
        read_pair(*scope, holder);
        scope->holders[holder].whole.end = at_;
      }
    }
    return root;
  }

 private:
  char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void skip_to(std::string_view stops) {
    at_ = std::min(text_.find_first_of(stops, at_), text_.size());
  }
  void skip(std::string_view marks) {
    at_ = std::min(text_.find_first_not_of(marks, at_), text_.size());
  }

  void skip_filler() {
    for (skip(" \t\r\n,"); next() == '#'; skip(" \t\r\n,")) skip_to("\n");
  }

  void skip_string() { at_ += toml_string_length(text_.substr(at_)); }

  std::string read_key_part() {
    const std::size_t begin = at_;
    if (next() != '"' && next() != '\'') {
      skip_to(" \t.=]");
      return std::string(text_.substr(begin, at_ - begin));
    }
    skip_string();
    const std::string written(text_.substr(begin, at_ - begin));
    if (written.find('\\') == std::string::npos) return written.substr(1, written.size() - 2);
    return parse_document({"", "key = " + written}).entries.front().items.front();
  }

  Path read_key() {
    Path path;
    for (bool more = true; more; at_ += more ? 1 : 0) {
      skip(" \t");
      path.push_back(read_key_part());
      skip(" \t");
      more = next() == '.';
    }
    return path;
  }

  // A header continues the latest table of any array that its path goes through.
  Scope& read_header(Scope& root) {
    const std::size_t begin = at_;
    const bool repeats = text_.substr(at_).starts_with("[[");
    at_ += repeats ? 2 : 1;
    const Path path = read_key();
    at_ += repeats ? 2 : 1;

    Scope* scope = &root;
    std::size_t used = 0;
    for (Path outer; outer.size() + 1 < path.size();) {
      outer.push_back(path[outer.size()]);
      if (const auto latest = latest_.find(outer); latest != latest_.end()) {
        scope = &scope->tables[latest->second];
        used = outer.size();
      }
    }
    Holder holder{Holder::Kind::header, flattened({}, path, used), {begin, at_}, {begin, at_}};
    if (repeats) {
      std::erase_if(latest_, [&](const auto& array) {
        return std::ranges::mismatch(path, array.first).in1 == path.end();
      });
      latest_[path] = scope->tables.size();
      scope = &scope->tables.emplace_back(std::exchange(holder.prefix, {}));
    }
    scope->holders.push_back(std::move(holder));
    return *scope;
  }

  void read_pair(Scope& scope, std::size_t holder) {
    const std::size_t begin = at_;
    const std::string key = flattened(scope.holders[holder].prefix, read_key());
    ++at_;
    skip(" \t");
    if (next() == '{') {
      read_braces(scope, {Holder::Kind::braces, key, {}, {begin}, holder});
    } else {
      const std::size_t value = at_;
      read_value(scope, key);
      scope.pairs.push_back({key, {begin, at_}, {value, at_}, holder});
    }
    scope.holders[holder].members.push_back({key, {begin, at_}});
  }

  void read_braces(Scope& scope, Holder braces) {
    const std::size_t holder = scope.holders.size();
    braces.opening.begin = at_++;
    scope.holders.push_back(std::move(braces));
    for (skip_filler(); at_ < text_.size() && next() != '}'; skip_filler())
      read_pair(scope, holder);
    scope.holders[holder].opening.end = scope.holders[holder].whole.end = ++at_;
  }

  void read_value(Scope& scope, const std::string& key) {
    if (next() == '"' || next() == '\'') {
      skip_string();
    } else if (next() == '{') {
      read_braces(scope.tables.emplace_back(key), {Holder::Kind::braces, {}, {}, {at_}});
    } else if (next() == '[') {
      ++at_;
      for (skip_filler(); at_ < text_.size() && next() != ']'; skip_filler())
        read_value(scope, key);
      ++at_;
    } else {
      skip_to(" \t\r\n,]}#");
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::map<Path, std::size_t> latest_;  // each array's latest table, among its scope's tables
};

}  // namespace

std::vector<const Scope*> Scope::all(std::string_view array) const {
  std::vector<const Scope*> found;
  for (const Scope& table : tables) {
    if (same_name(table.key, array)) found.push_back(&table);
  }
  return found;
}

const Pair* Scope::find(std::string_view pair_key) const {
  const auto found =
      std::ranges::find_if(pairs, [&](const Pair& pair) { return same_name(pair.key, pair_key); });
  return found == pairs.end() ? nullptr : &*found;
}

Scope outline_of(std::string_view text) {
  return Scanner(text).scan();
}

}  // namespace acklab::scenario
