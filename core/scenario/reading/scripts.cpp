#include "core/scenario/reading/scripts.hpp"

#include <algorithm>
#include <utility>

#include "core/scenario/limits.hpp"
#include "core/scenario/lua_tokens.hpp"
#include "core/scenario/reading/attachments.hpp"
#include "core/scenario/saved_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

// The tables and nodes of a run are laid out before it starts, so this goes by the code's words.
HandlerKind effect_of_script(std::string_view code) {
  HandlerKind kind = HandlerKind::append;
  std::string_view before;
  for (const LuaPiece& piece : lua_pieces(code)) {
    if (piece.kind == LuaToken::blank || piece.kind == LuaToken::comment) continue;
    if (piece.kind == LuaToken::name && before != ".") {
      if (piece.text == "gateway") return HandlerKind::charge;
      if (piece.text == "publish") kind = HandlerKind::forward;
    }
    before = piece.text;
  }
  return kind;
}

}  // namespace

const Attachment& ScriptShelf::file_named(const std::string& name, const Location& where) {
  const auto known = std::ranges::find(files_, name, &Attachment::name);
  if (known != files_.end()) return *known;
  const Attachment file = find_attachment(*source_, name, where);
  check_is_utf8({name, *file.text});
  return files_.emplace_back(file);
}

void ScriptShelf::give_script(ConsumerSettings& consumer, const std::string& written,
                              const Location& where) {
  const bool is_file = names_a_script(written);
  const std::string name(is_file ? trim(written) : "");
  Script script{name, with_plain_lines(is_file ? *file_named(name, where).text : written)};
  if (std::cmp_greater(script.text.size(), limits::script_bytes)) {
    refuse(is_file ? Location{name} : where, "script.too_large",
           text::arg("limit", limits::script_bytes));
  }
  consumer.handler = effect_of_script(script.text);
  consumer.script = std::make_shared<const Script>(std::move(script));
}

void ScriptShelf::attach_to(ScenarioFile& file) const {
  std::ranges::copy(files_, std::back_inserter(file.base.scenario.attachments));
  for (Lane& lane : file.lanes)
    std::ranges::copy(files_, std::back_inserter(lane.scenario.attachments));
}

}  // namespace acklab::scenario
