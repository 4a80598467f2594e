#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/analysis/report.hpp"
#include "core/scenario/load.hpp"

// What a text may quote from a run, so that no number in it can drift from the models.
namespace acklab::course {

// It is put in words only when it is shown, as languages write numbers differently.
using Figure = std::variant<std::int64_t, double, std::string, std::vector<std::int64_t>,
                            std::vector<std::string>>;

// The path is a field of the report as [expect] spells it ("total", "consumers.billing.lost",
// "balances.key-1"), "count " and a list's field, or "setting " and a setting's key.
// Throws scenario::BadInput if this run has no such figure.
Figure figure_at(std::string_view path, const scenario::Lane& lane, const analysis::Report& report,
                 const scenario::Location& where);

// "1,150,000", "1, 2, 2, 3", "none"
std::string figure_words(const Figure& figure);

}  // namespace acklab::course
