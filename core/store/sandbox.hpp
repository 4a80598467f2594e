#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/sim/luck.hpp"
#include "core/store/sqlite.hpp"

namespace acklab::store {

// What a sandbox allows. They are counted in SQLite's own steps, so every machine agrees.
namespace sandbox_limits {

inline constexpr std::int64_t all_steps = 500'000'000;
inline constexpr int value_bytes = 100'000;
inline constexpr std::int64_t mebibytes = 512;
}  // namespace sandbox_limits

// A statement that failed.
class SandboxError : public SqlError {
 public:
  enum class Cause : std::uint8_t {
    other,
    constraint,
    forbidden,
    read_only,
    parameter,
    steps,
    memory,
    rows,
  };

  SandboxError(Cause why, const std::string& words, std::uint32_t at)
      : SqlError(words), cause(why), line(at) {}

  Cause cause;
  std::uint32_t line;  // within the statement, from 0
};

// A database in memory for SQL that a user wrote. That SQL reaches no file, ends within a budget,
// and has the clock and the randomness that it is given.
class Sandbox {
 public:
  // `read_only` names a table that only `trusted` can change.
  explicit Sandbox(std::string read_only);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  Connection& trusted();

  void set_clock(sim::Duration since_1970);
  void set_luck(sim::Luck luck);
  bool has_read_clock() const;
  bool has_drawn_luck() const;

  // Binds `value` to the parameter with that name, such as ":date". Returns how many rows were
  // inserted, updated or deleted. Throws SandboxError.
  std::int64_t execute(const std::string& statement, const char* parameter, std::string_view value,
                       std::int64_t most_steps);

  // From now on this decides what users' SQL may do, as one of SQLite's authorizers would.
  void narrow(std::function<int(int action, const char* first, const char* second)> permit);
  // For a statement that is run many times, each on a budget of the caller's. `take_row` returns
  // false if there are too many. Both throw SandboxError.
  Statement prepare(const std::string& statement);
  void run(Statement& bound, std::int64_t& steps_left, const std::function<bool()>& take_row);

  bool is_in_transaction() const;

 private:
  struct Guard;
  std::unique_ptr<Guard> guard_;
};

// Whether a function is kept from users' SQL: it loads code, takes addresses, or cannot be stopped.
bool is_barred_function(const char* name);

}  // namespace acklab::store
