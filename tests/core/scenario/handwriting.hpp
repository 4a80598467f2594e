#pragma once

#include <cctype>
#include <map>
#include <string>
#include <vector>

#include "core/scenario/spelling.hpp"
#include "core/sim/luck.hpp"

namespace acklab::scenario::testing {

// A table's keys, dotted, with their values as TOML spells them.
using Fields = std::map<std::string, std::string>;
using Arrays = std::map<std::string, std::vector<Fields>>;

// Writes one scenario in any of the ways that a person might, as a seed decides.
class Handwriting {
 public:
  explicit Handwriting(std::uint64_t seed) : luck_(seed) {}

  std::size_t below(std::size_t bound) { return luck_.with(rolls_++).below(bound); }

  std::string write(const Fields& fields, const Arrays& arrays) {
    std::string top = below(2) == 0 ? "# The heading, with [brackets] and key = \"value\"\n\n" : "";
    std::string sections;
    write_table(fields, "", top, sections);
    for (const auto& [name, tables] : arrays) write_array(name, tables, top, sections);

    std::string text = below(4) == 0 ? "\xEF\xBB\xBF" : "";
    const bool has_returns = below(3) == 0;
    for (const char letter : top + sections) {
      if (letter == '\n' && has_returns) text += '\r';
      text += letter;
    }
    if (below(3) == 0) text.erase(text.find_last_not_of("\r\n") + 1);
    return text;
  }

 private:
  std::string respelled(std::string name) {
    if (below(4) == 0) name[0] = static_cast<char>(std::toupper(name[0]));
    if (below(2) == 0) std::ranges::replace(name, '_', '-');
    return name;
  }

  std::string key(const std::string& dotted) {
    const std::size_t style = below(5);
    if (style == 0) return '"' + respelled(dotted) + '"';
    if (style == 1) return "'" + dotted + "'";
    return join(split(dotted, '.'), style == 2 ? " . " : ".");
  }

  std::string line(const std::string& pair) {
    const std::string remark = " # remark " + std::to_string(rolls_) + ", with , ] } \" '";
    return (below(5) == 0 ? "  " : "") + pair + (below(3) == 0 ? remark : "") + "\n";
  }

  std::string pair(const std::string& name, const std::string& value) {
    return name + (below(3) == 0 ? "=" : " = ") + value;
  }

  std::string braces(const Fields& fields) {
    std::vector<std::string> pairs;
    for (const auto& [name, value] : fields) pairs.push_back(pair(key(name), value));
    return below(2) == 0 ? "{ " + join(pairs) + " }" : "{" + join(pairs, ",") + "}";
  }

  std::string header(const std::string& name) {
    const std::string comment = "# comment " + std::to_string(rolls_) + "\n";
    return (below(4) == 0 ? "" : "\n") + (below(3) == 0 ? comment : "") + line(name);
  }

  void write_table(const Fields& fields, const std::string& path, std::string& own,
                   std::string& sections) {
    std::map<std::string, Fields> groups;
    for (const auto& [name, value] : fields) {
      const std::size_t dot = name.find('.');
      if (dot == std::string::npos) {
        own += line(pair(key(name), value));
      } else {
        groups[name.substr(0, dot)][name.substr(dot + 1)] = value;
      }
    }
    for (const auto& [section, inner] : groups) {
      const std::size_t style = below(3);
      if (style == 0) own += line(pair(respelled(section), braces(inner)));
      if (style == 1) sections += header("[" + path + respelled(section) + "]");
      for (const auto& [name, value] : inner) {
        if (style == 1) sections += line(pair(key(name), value));
        if (style == 2) own += line(pair(key(join({section, name}, ".")), value));
      }
    }
  }

  void write_array(const std::string& array, const std::vector<Fields>& tables, std::string& top,
                   std::string& sections) {
    const std::string name = respelled(array);
    const std::size_t style = below(6);
    const bool is_lone = tables.size() == 1 && below(2) == 0;
    std::vector<std::string> items;
    items.reserve(tables.size());
    for (const Fields& table : tables) items.push_back(braces(table));
    if (style == 0) {
      top += line(pair(name, is_lone ? items.front() : "[" + join(items) + "]"));
    } else if (style == 1) {
      top += name + " = [\n";
      for (const std::string& item : items) {
        top += line("  " + item + (&item == &items.back() && below(2) == 0 ? "" : ","));
      }
      top += "]\n";
    } else if (style == 2 && is_lone) {
      for (const auto& [field, value] : tables.front())
        top += line(pair(name + "." + key(field), value));
    } else {
      for (const Fields& table : tables) {
        std::string own = header(is_lone ? "[ " + name + " ]" : "[[" + name + "]]");
        std::string inner;
        write_table(table, name + ".", own, inner);
        sections += own + inner;
      }
    }
  }

  sim::Luck luck_;
  std::uint64_t rolls_ = 0;
};

}  // namespace acklab::scenario::testing
