#pragma once

#include "query/result.h"
#include "report/model/formula.h"

namespace odds::query {

/// Enough for `formulas_of`: exact arithmetic, and no table beyond a single row.
inline constexpr Request kRequestForFormulas{
    .places = 4, .arithmetic = Arithmetic::exact, .range = std::pair<Outcome, Outcome>(0, 0)};

/// It is a mistake if the result is not a roll of numbers, or has no closed form.
report::Formulas formulas_of(const std::string& name, const Result& result);

}  // namespace odds::query
