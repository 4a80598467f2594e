#pragma once

#include <string>
#include <vector>

#include "core/scenario/reading/document.hpp"
#include "core/scenario/settings/resolver.hpp"
#include "core/scenario/settings/vendor_rules.hpp"

// From keys as people write them to the settings, and the entries, that they mean.
namespace acklab::scenario {

// The names that the file gives its producers and consumers, in order.
struct EntryNames {
  std::vector<std::string> producers;
  std::vector<std::string> consumers;

  const std::vector<std::string>& of(Side side) const {
    return side == Side::producer ? producers : consumers;
  }
};

EntryNames entry_names(Table root);
// The file's, unless one of these assignments to --set says otherwise.
Lab lab_in(const Table& root, const std::vector<std::string>& overrides = {});

constexpr std::string_view name_of(Side side) {
  return side == Side::producer ? "producer" : "consumer";
}

// Where some keys were written.
struct Context {
  Layer layer{};
  Reach reach;  // of a [[producer]] or [[consumer]], whose keys have no prefix
  std::vector<std::string> other_keys;  // valid here though not settings, for suggestions
};

[[noreturn]] void refuse_other_lab(const Entry& entry, Lab its_own, Lab chosen);

class ScriptShelf;

class Assignments {
 public:
  Assignments(Lab lab, EntryNames names, Warnings& warnings);

  // Refuses an unknown key or a value of the wrong kind, and warns of a key that is not modelled.
  void add(const Entry& entry, const Context& context);
  void add(const Table& table, const Context& context);
  void add_preset(Semantics semantics, BrokerKind broker);
  // For a lab that has no presets: what holds there unless the file says otherwise.
  void add_default(std::string_view key, std::string_view value);

  const std::vector<Assignment>& list() const { return list_; }
  const EntryNames& names() const { return names_; }

  // Where the scripts that they name come from. It must outlive them.
  void read_scripts_from(ScriptShelf& shelf) { scripts_ = &shelf; }
  ScriptShelf& scripts() const { return *scripts_; }

  struct Address {
    Reach reach;
    std::string key;  // as the table has it
  };

  Address address_of(const Entry& entry, const Context& context) const;

 private:
  void push(Assignment assignment);

  Lab lab_;
  EntryNames names_;
  Warnings* warnings_;
  ScriptShelf* scripts_ = nullptr;
  std::vector<Assignment> list_;
};

}  // namespace acklab::scenario
