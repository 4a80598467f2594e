#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/course/lessons/course.hpp"
#include "tests/speaking.hpp"

namespace acklab::course::testing {

using acklab::testing::Speaking;

// Five lines. Order 2 is charged twice: 400 for orders worth 300.
inline std::string lesson_opening() {
  return R"(title = "Mine"
scenario = '''
workload.messages = 3
fault = [{ drop = "publish-ack", message = 2 }]
'''
)";
}

inline std::string fix_step() {
  return R"([[step]]
fix = "Stop it"
change = ["consumer.handler", "semantics"]
goal.duplicates = 0
hint = "Remember ids"
done = "Charged {total}"
solution.set = ["consumer.handler=dedup"]
)";
}

inline std::shared_ptr<const Lesson> lesson_from(const std::string& text) {
  static const Course terms({}, Bundled::left_out);
  return std::make_shared<const Lesson>(terms.open(read_lesson_entry("mine", {"mine.toml", text})));
}

// The message with which the work is refused.
template <typename Work>
std::string refusal_of(const Work& work) {
  try {
    work();
  } catch (const scenario::BadInput& error) {
    return error.what();
  }
  return "nothing was refused";
}

}  // namespace acklab::course::testing
