#pragma once

#include <span>

#include "core/text/embedded_file.hpp"

// Defined by the build: see assets/embed.cmake.
namespace acklab::embedded {

std::span<const text::EmbeddedFile> scenarios();
std::span<const text::EmbeddedFile> scenario_translations();

}  // namespace acklab::embedded
