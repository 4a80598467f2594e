#pragma once

#include <optional>
#include <string>

#include "core/course/challenges/challenge.hpp"
#include "core/export/picture/look.hpp"

namespace acklab::course {

// One offline page that asks a challenge's predictions and settings, and saves a submission. It
// holds no right answer, feedback, hint or hidden case.
std::string worksheet_of(const Challenge& challenge, std::optional<exports::Theme> theme = {});

}  // namespace acklab::course
