// Formulas in each form.
#pragma once

#include "report/model/formula.h"
#include "report/writers/page.h"

namespace odds::report {

Section section_of(const Formulas& formulas);
std::string to_latex(const Formulas& formulas);
std::string to_json(const std::vector<Formulas>& all);

}  // namespace odds::report
