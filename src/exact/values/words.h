// Constants as text.
#pragma once

#include "exact/values/value.h"

namespace odds::exact {

/// As a person would write a number, a label, a record or a list.
std::string text_of(const Value& constant);
/// The same, with a label in quotes.
std::string quoted(const Value& constant);

/// A label such as "6, 5, 5", for so many dice of each face. Numbers come first, from the highest down.
Value listing_of(std::vector<std::pair<Value, Outcome>> dice);

/// For a node that is an `error`, whose operands have these values.
[[noreturn]] void raise_error(const std::vector<Value>& operands);

}  // namespace odds::exact
