#include "core/scenario/editing/script_edits.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/no_folder.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

// In lines that fit the window's editor.
constexpr std::string_view lua_append = R"lua(
  db.exec("INSERT INTO payments VALUES (?, ?, ?)",
    msg.id, msg.key, msg.amount)
)lua";
constexpr std::string_view lua_upsert = R"lua(
  db.exec([[
    INSERT INTO payments SELECT ?1, ?2, ?3
    WHERE NOT EXISTS (SELECT 1 FROM payments
      WHERE message_id = ?1)]],
    msg.id, msg.key, msg.amount)
)lua";
constexpr std::string_view lua_dedup = R"lua(
  db.begin()
  local added = db.exec([[
    INSERT OR IGNORE INTO processed_messages
    (message_id) VALUES (?)]], msg.id)
  if added == 1 then
    db.exec("INSERT INTO payments VALUES (?, ?, ?)",
      msg.id, msg.key, msg.amount)
  end
  db.commit()
)lua";
constexpr std::string_view lua_mark_first = R"lua(
  local added = db.exec([[
    INSERT OR IGNORE INTO processed_messages
    (message_id) VALUES (?)]], msg.id)
  if added == 1 then
    db.exec("INSERT INTO payments VALUES (?, ?, ?)",
      msg.id, msg.key, msg.amount)
  end
)lua";
constexpr std::string_view lua_mark_last = R"lua(
  local seen = db.value([[
    SELECT 1 FROM processed_messages
    WHERE message_id = ?]], msg.id)
  if seen then return end
  db.exec("INSERT INTO payments VALUES (?, ?, ?)",
    msg.id, msg.key, msg.amount)
  db.exec([[INSERT OR IGNORE INTO processed_messages
    (message_id) VALUES (?)]], msg.id)
)lua";
constexpr std::string_view lua_claim = R"lua(
  local taken = db.exec([[
    INSERT INTO processed_messages
    (message_id, done) VALUES (?, 0)
    ON CONFLICT DO UPDATE SET done = 0
    WHERE NOT done AND at_us <= ?]],
    msg.id, {expired})
  if taken == 0 then
    local done = db.value([[
      SELECT done FROM processed_messages
      WHERE message_id = ?]], msg.id)
    if done == 1 then return end
    fail("claimed")
  end
  if not pcall(gateway.charge, msg{key}) then
    db.exec([[DELETE FROM processed_messages
      WHERE message_id = ? AND NOT done]], msg.id)
    fail("not charged")
  end
  db.exec([[REPLACE INTO processed_messages
    (message_id) VALUES (?)]], msg.id)
)lua";

std::string_view lua_body_of(HandlerKind handler) {
  switch (handler) {
    case HandlerKind::upsert:
      return lua_upsert;
    case HandlerKind::dedup:
      return lua_dedup;
    case HandlerKind::mark_first:
      return lua_mark_first;
    case HandlerKind::mark_last:
      return lua_mark_last;
    case HandlerKind::notify:
      return "\n  gateway.charge(msg)\n";
    case HandlerKind::charge:
      return "\n  gateway.charge(msg{key})\n";
    case HandlerKind::claim:
      return lua_claim;
    case HandlerKind::forward:
      return "\n  publish(msg)\n";
    default:
      return lua_append;
  }
}

// With the comma before it.
std::string lua_key_of(const GatewaySettings& gateway) {
  if (gateway.idempotency_key == IdempotencyKey::none) return {};
  std::string_view key = gateway.idempotency_key == IdempotencyKey::key ? "msg.key" : "msg.id";
  if (gateway.idempotency_key == IdempotencyKey::per_attempt) key = "uuid()";
  if (gateway.key_prefix.empty()) return fmt::format(", {}", key);
  std::string prefix;
  for (const char letter : gateway.key_prefix) {
    const bool is_special = letter == '"' || letter == '\\' || letter == '\n' || letter == '\r';
    prefix +=
        is_special ? fmt::format("\\{:03}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return fmt::format(", \"{}\" .. {}", prefix, key);
}

std::string unused_script_name(const SourceText& source, const Scenario& scenario) {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? "mine.lua" : fmt::format("mine-{}.lua", number);
    std::error_code unknown;
    const bool is_on_disk =
        source.folder != no_folder &&
        std::filesystem::exists(std::filesystem::path(source.folder) / name, unknown);
    if (!is_on_disk && std::ranges::count(source.kept, name, &Attachment::name) == 0 &&
        std::ranges::count(scenario.attachments, name, &Attachment::name) == 0) {
      return name;
    }
  }
}

std::string with_line_ends_of(const std::string& file, const std::string& code) {
  if (file.find("\r\n") == std::string::npos) return code;
  std::string text;
  for (const char letter : code) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  return text;
}

}  // namespace

bool has_twin_in_lua(HandlerKind handler) {
  return handler != HandlerKind::overwrite && handler != HandlerKind::balance;
}

std::string script_for(const Scenario& scenario, GroupId group) {
  const ConsumerSettings& consumer = scenario.consumers[group.value];
  if (consumer.script) return consumer.script->text;
  const std::string expired =
      consumer.claim_ttl ? fmt::format("now() - {}", consumer.claim_ttl->micros) : "-1";
  return "function handle(msg)" +
         fmt::format(fmt::runtime(lua_body_of(consumer.handler)),
                     fmt::arg("key", lua_key_of(scenario.gateway)), fmt::arg("expired", expired)) +
         "end\n";
}

SourceText with_script(SourceText source, std::string_view lane, GroupId group,
                       const std::string& code) {
  const ScenarioFile file = load(source);
  const auto named = std::ranges::find_if(
      file.lanes, [lane](const Lane& each) { return same_name(each.name, lane); });
  const Scenario& scenario = (named == file.lanes.end() ? file.base : *named).scenario;
  if (group.value >= scenario.consumers.size()) return source;
  const ConsumerSettings& consumer = scenario.consumers[group.value];
  const std::string key =
      "consumer." + (scenario.consumers.size() > 1 ? consumer.name + "." : "") + "handler=";
  if (consumer.script && consumer.script->name.empty())
    return with_settings(std::move(source), lane, {key + code});
  if (!consumer.script) {
    const std::string name = unused_script_name(source, scenario);
    source.kept.push_back({name, std::make_shared<const std::string>(code), {}, true});
    return with_settings(std::move(source), lane, {key + name});
  }
  if (code == consumer.script->text) return source;
  Attachment edited =
      *std::ranges::find(scenario.attachments, consumer.script->name, &Attachment::name);
  edited.text = std::make_shared<const std::string>(with_line_ends_of(*edited.text, code));
  edited.is_edited = true;
  std::erase_if(source.kept, [&](const Attachment& old) { return old.name == edited.name; });
  source.kept.push_back(std::move(edited));
  return source;
}

bool keeps_the_same_files(const SourceText& one, const SourceText& other) {
  return std::ranges::equal(one.kept, other.kept, [](const Attachment& a, const Attachment& b) {
    return a.name == b.name && *a.text == *b.text;
  });
}

}  // namespace acklab::scenario
