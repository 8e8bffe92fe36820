// Reads the parts of a request, which a package's user may have given the wrong type.
#pragma once

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "oddsmith/oddsmith.h"

namespace oddsmith::bridge {

using nlohmann::json;
using Names = std::vector<std::string_view>;

[[noreturn]] inline void refuse(const std::string& cause) {
  throw Error("error: " + cause + "\n", {.cause = cause});
}

/// One option, which names itself if it is given the wrong thing.
struct Given {
  const std::string& name;
  const json& value;

  [[noreturn]] void must_be(const std::string& what) const {
    refuse("`" + name + "` must be " + what + ", not " + value.dump(-1, ' ', true).substr(0, 60));
  }

  [[noreturn]] void unknown() const { refuse("there is no option " + json(name).dump(-1, ' ', true)); }

  [[nodiscard]] bool truth() const {
    if (!value.is_boolean()) must_be("true or false");
    return value.get<bool>();
  }

  [[nodiscard]] std::string text() const {
    if (!value.is_string()) must_be("text");
    return value.get<std::string>();
  }

  /// One text is a list of one.
  [[nodiscard]] std::vector<std::string> texts() const {
    std::vector<std::string> all;
    for (const json& each : value) all.push_back(Given{name, each}.text());
    return all;
  }

  template <class Number>
  [[nodiscard]] Number whole(Number least, Number most = std::numeric_limits<Number>::max()) const {
    const auto fits = [&](auto number) {
      return !std::cmp_less(number, least) && !std::cmp_greater(number, most);
    };
    if (value.is_number_unsigned() ? !fits(value.get<std::uint64_t>())
                                   : !value.is_number_integer() || !fits(value.get<std::int64_t>())) {
      must_be("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return value.get<Number>();
  }

  /// The index of the name, as an enumeration or a number.
  template <class Choice>
  [[nodiscard]] Choice one_of(const Names& names) const {
    const auto found = std::ranges::find(names, value.is_string() ? text() : "");
    if (found != names.end()) return static_cast<Choice>(found - names.begin());
    std::string list;
    for (const std::string_view each : names) list.append(list.empty() ? "one of " : ", ").append(each);
    must_be(list);
  }

  template <class Take>
  void each(const Take& take) const {
    if (!value.is_object()) must_be("a set of named values");
    for (const auto& item : value.items()) {
      if (!item.value().is_null()) take(Given{item.key(), item.value()});
    }
  }
};

/// Sets those that the object has.
void take_options(const json& given, Options& options);

}  // namespace oddsmith::bridge
