#pragma once

#include "report/model/estimation.h"
#include "report/writers/page.h"

namespace odds::report {

std::vector<Section> lay_out(const std::vector<Estimation>& all, std::uint64_t seed, const Style& style);
std::string to_json(const std::vector<Estimation>& all, std::uint64_t seed);

}  // namespace odds::report
