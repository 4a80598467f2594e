#include "core/store/sandbox.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <ctime>
#include <optional>

#include <sqlite3.h>

namespace acklab::store {
namespace {

using Cause = SandboxError::Cause;

constexpr int steps_between_looks = 100;
constexpr std::int64_t julian_millis_of_1970 = 210'866'760'000'000;

bool is_named(const char* name, const char* wanted) {
  return name != nullptr && sqlite3_stricmp(name, wanted) == 0;
}

// SQLite asks its file system for the time. This one has a clock that is set, and no files.
struct Surroundings : sqlite3_vfs {
  Surroundings() : sqlite3_vfs(*sqlite3_vfs_find(nullptr)) {
    static std::atomic<std::uint64_t> made = 0;
    name = "sandbox-" + std::to_string(made++);
    zName = name.c_str();
    xOpen = [](sqlite3_vfs*, const char*, sqlite3_file* file, int, int*) {
      file->pMethods = nullptr;
      return SQLITE_CANTOPEN;
    };
    xCurrentTimeInt64 = [](sqlite3_vfs* self, sqlite3_int64* now) {
      auto& surroundings = *static_cast<Surroundings*>(self);
      surroundings.was_clock_read = true;
      *now = julian_millis_of_1970 + surroundings.clock.micros / 1000;
      return SQLITE_OK;
    };
    sqlite3_vfs_register(this, 0);
  }
  Surroundings(const Surroundings&) = delete;
  Surroundings& operator=(const Surroundings&) = delete;
  ~Surroundings() { sqlite3_vfs_unregister(this); }

  std::string name;
  sim::Duration clock;
  bool was_clock_read = false;
};

// Or 'localtime' would make a run depend on the machine's time zone. SQLite has no other switch.
void make_local_time_utc() {
  int (*const as_utc)(const void*, void*) = [](const void* time, void* civil) {
    return gmtime_r(static_cast<const std::time_t*>(time), static_cast<std::tm*>(civil)) == nullptr
               ? 1
               : 0;
  };
  [[maybe_unused]] static const int once =
      sqlite3_test_control(SQLITE_TESTCTRL_LOCALTIME_FAULT, 2, as_utc);
}

}  // namespace

bool is_barred_function(const char* name) {
  return std::ranges::any_of(
      std::array{"load_extension", "fts3_tokenizer", "icu_load_collation", "regexp"},
      [name](const char* barred) { return is_named(name, barred); });
}

struct Sandbox::Guard {
  explicit Guard(std::string table)
      : read_only(std::move(table)), database("PRAGMA temp_store = MEMORY", surroundings.zName) {
    make_local_time_utc();
    sqlite3* handle = database.handle();
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, sandbox_limits::value_bytes);
    sqlite3_limit(handle, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 200);
    sqlite3_limit(handle, SQLITE_LIMIT_EXPR_DEPTH, 200);
    std::array<const char*, 3> kept_modules{"json_each", "json_tree", nullptr};
    sqlite3_drop_modules(handle, kept_modules.data());
    sqlite3_set_authorizer(handle, authorize, this);
    sqlite3_progress_handler(handle, steps_between_looks, look_up, this);
    sqlite3_create_function(handle, "random", 0, SQLITE_UTF8 | SQLITE_INNOCUOUS, this, random,
                            nullptr, nullptr);
    sqlite3_create_function(handle, "randomblob", 1, SQLITE_UTF8 | SQLITE_INNOCUOUS, this,
                            random_blob, nullptr, nullptr);
  }

  std::optional<Cause> objection_to(int action, const char* first, const char* second) const {
    switch (action) {
      case SQLITE_SELECT:
      case SQLITE_READ:
      case SQLITE_RECURSIVE:
        return std::nullopt;
      case SQLITE_FUNCTION:
        return is_barred_function(second) ? std::optional(Cause::forbidden) : std::nullopt;
      case SQLITE_ATTACH:
      case SQLITE_DETACH:
      case SQLITE_PRAGMA:
      case SQLITE_ANALYZE:
      case SQLITE_CREATE_VTABLE:
        return Cause::forbidden;
      default:
        // An update's second word is a column. An index's or a trigger's is its table.
        const bool is_guarded = is_named(first, read_only.c_str()) ||
                                (action != SQLITE_UPDATE && is_named(second, read_only.c_str()));
        return is_guarded ? std::optional(Cause::read_only) : std::nullopt;
    }
  }

  static int authorize(void* self, int action, const char* first, const char* second,
                       const char* /*database*/, const char* /*view*/) {
    auto& guard = *static_cast<Guard*>(self);
    if (guard.permit && !guard.is_trusting) return guard.permit(action, first, second);
    const std::optional<Cause> objection =
        guard.is_trusting ? std::nullopt : guard.objection_to(action, first, second);
    if (objection) guard.stopped_for = objection;
    return objection ? SQLITE_DENY : SQLITE_OK;
  }

  static int look_up(void* self) {
    auto& guard = *static_cast<Guard*>(self);
    if (guard.is_trusting) return 0;
    guard.steps += steps_between_looks;
    if (guard.steps > guard.last_step) guard.stopped_for = Cause::steps;
    if (sqlite3_memory_used() > guard.memory_ceiling) guard.stopped_for = Cause::memory;
    return guard.stopped_for ? 1 : 0;
  }

  static std::uint64_t draw(sqlite3_context* context) {
    auto& guard = *static_cast<Guard*>(sqlite3_user_data(context));
    guard.was_luck_drawn = true;
    guard.luck = guard.luck.with(std::uint64_t{1});
    return guard.luck.below(UINT64_MAX);
  }

  static void random(sqlite3_context* context, int /*count*/, sqlite3_value** /*arguments*/) {
    // Never the one number that abs() refuses.
    sqlite3_result_int64(context, std::max(static_cast<std::int64_t>(draw(context)), -INT64_MAX));
  }

  static void random_blob(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    const std::int64_t size = std::max<std::int64_t>(sqlite3_value_int64(arguments[0]), 1);
    if (size > sandbox_limits::value_bytes) return sqlite3_result_error_toobig(context);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    for (char& byte : bytes) byte = static_cast<char>(draw(context));
    static_cast<Guard*>(sqlite3_user_data(context))->steps += size;
    sqlite3_result_blob64(context, bytes.data(), bytes.size(), SQLITE_TRANSIENT);
  }

  [[noreturn]] void fail(const std::string& statement) const {
    sqlite3* handle = database.handle();
    const auto offset = static_cast<std::size_t>(std::max(sqlite3_error_offset(handle), 0));
    const Cause usual =
        sqlite3_errcode(handle) == SQLITE_CONSTRAINT ? Cause::constraint : Cause::other;
    throw SandboxError(
        stopped_for.value_or(usual), sqlite3_errmsg(handle),
        static_cast<std::uint32_t>(std::ranges::count(statement.substr(0, offset), '\n')));
  }

  void start_afresh(std::int64_t budget) {
    is_trusting = false;
    stopped_for.reset();
    steps = 0;
    last_step = budget;
    memory_ceiling = sqlite3_memory_used() + (sandbox_limits::mebibytes << 20);
  }

  std::string read_only;
  std::function<int(int, const char*, const char*)> permit;
  Surroundings surroundings;
  Connection database;
  sim::Luck luck{0};
  bool was_luck_drawn = false;
  bool is_trusting = true;
  std::optional<Cause> stopped_for;
  std::int64_t steps = 0;
  std::int64_t last_step = 0;
  std::int64_t memory_ceiling = sqlite3_memory_used() + (sandbox_limits::mebibytes << 20);
};

Sandbox::Sandbox(std::string read_only) : guard_(std::make_unique<Guard>(std::move(read_only))) {}

Sandbox::~Sandbox() = default;

Connection& Sandbox::trusted() {
  guard_->is_trusting = true;
  return guard_->database;
}

void Sandbox::set_clock(sim::Duration since_1970) {
  guard_->surroundings.clock = since_1970;
}

void Sandbox::set_luck(sim::Luck luck) {
  guard_->luck = luck;
}

bool Sandbox::has_read_clock() const {
  return guard_->surroundings.was_clock_read;
}

bool Sandbox::has_drawn_luck() const {
  return guard_->was_luck_drawn;
}

void Sandbox::narrow(std::function<int(int, const char*, const char*)> permit) {
  guard_->permit = std::move(permit);
}

Statement Sandbox::prepare(const std::string& statement) {
  constexpr std::int64_t steps_to_prepare = 100'000;
  guard_->start_afresh(steps_to_prepare);
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(guard_->database.handle(), statement.c_str(), -1, &prepared, nullptr) !=
      SQLITE_OK) {
    guard_->fail(statement);
  }
  return Statement(prepared);
}

void Sandbox::run(Statement& bound, std::int64_t& steps_left,
                  const std::function<bool()>& take_row) {
  Guard& guard = *guard_;
  guard.start_afresh(steps_left);
  // Or when SQLite looks up would depend on the statement's earlier runs.
  sqlite3_stmt_status(bound.handle(), SQLITE_STMTSTATUS_VM_STEP, 1);
  try {
    while (bound.step()) {
      if (take_row()) continue;
      sqlite3_reset(bound.handle());
      guard.stopped_for = Cause::rows;
      break;
    }
  } catch (const SqlError&) {
    steps_left -= guard.steps;
    guard.fail("");
  }
  steps_left -= guard.steps;
  if (guard.stopped_for) guard.fail("");
}

bool Sandbox::is_in_transaction() const {
  return sqlite3_get_autocommit(guard_->database.handle()) == 0;
}

std::int64_t Sandbox::execute(const std::string& statement, const char* parameter,
                              std::string_view value, std::int64_t most_steps) {
  Guard& guard = *guard_;
  sqlite3* handle = guard.database.handle();
  guard.is_trusting = false;
  guard.stopped_for.reset();
  guard.last_step = std::min(guard.steps + most_steps, sandbox_limits::all_steps);

  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(handle, statement.c_str(), -1, &prepared, nullptr) != SQLITE_OK)
    guard.fail(statement);
  Statement running(prepared);
  for (int index = 1; index <= sqlite3_bind_parameter_count(prepared); ++index) {
    const char* const name = sqlite3_bind_parameter_name(prepared, index);
    if (!is_named(name, parameter)) {
      throw SandboxError(Cause::parameter, name == nullptr ? "?" : name, 0);
    }
    sqlite3_bind_text64(prepared, index, value.empty() ? "" : value.data(), value.size(),
                        SQLITE_STATIC, SQLITE_UTF8);
  }
  const std::int64_t before = sqlite3_total_changes64(handle);
  try {
    while (running.step()) {
    }
  } catch (const SqlError&) {
    guard.fail(statement);
  }
  return sqlite3_total_changes64(handle) - before;
}

}  // namespace acklab::store
