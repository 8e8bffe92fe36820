// How real rolls are shown.
#pragma once

#include "report/model/rolled.h"
#include "report/writers/page.h"

namespace odds::report {

class JsonWriter;

/// Adds the keys of its value to an open object.
void add_outcome(JsonWriter& json, const Rolled& rolled);

std::vector<Section> lay_out(const std::vector<Session>& all, std::uint64_t seed, const Style& style);
/// For an interactive style, each roll also has its value and its luck as text.
std::string to_json(const std::vector<Session>& all, std::uint64_t seed, const Style& style);

}  // namespace odds::report
