#pragma once

#include "formula/find.h"
#include "report/model/formula.h"

namespace odds::formula {

/// The finding as equations for `left`, with how far it can be trusted. It has no name yet.
report::Formulas described(const Finding& finding, const Box& box, const std::string& left);

}  // namespace odds::formula
