// What a column's heading says that it holds.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace odds::check {

/// Which outcomes a figure is the chance of, beside those of its row.
enum class Relation : std::uint8_t { exactly, at_least, at_most, more_than, less_than, anything_but };

inline constexpr std::array kRelations{Relation::exactly,   Relation::at_least,  Relation::at_most,
                                       Relation::more_than, Relation::less_than, Relation::anything_but};

const char* name_of(Relation relation);

/// Those that the text states beyond doubt, in its order.
std::vector<Relation> relations_stated(std::string_view text);

/// Those that a column may hold, the likeliest first. `header` is the whole line that its heading is in.
std::vector<Relation> relations_allowed(std::string_view heading, std::string_view header);

}  // namespace odds::check
