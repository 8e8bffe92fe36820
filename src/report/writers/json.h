// Results as JSON. docs/command.md lists the keys.
#pragma once

#include "report/model/result.h"
#include "report/writers/json_writer.h"

namespace odds::report {

/// No result in JSON depends on another, so each can be written and dropped as it comes.
class JsonReport {
 public:
  explicit JsonReport(const Style& style) : style_(style) {}
  void add(const Result& result);
  /// Takes the other's results.
  void append(JsonReport& later);
  /// `more` is further members of the whole object, each with a comma before it.
  std::string finish(const std::vector<Comparison>& comparisons, std::string_view more = "");

 private:
  Style style_;
  JsonWriter json_;
  std::vector<std::string> pieces_;  ///< The text so far. One growing string would need twice the memory.
};

/// Adds the keys of a number to an open object.
void add_value(JsonWriter& json, const Interval& value, const Style& style);

/// Adds the key `for`.
void add_settings(JsonWriter& json, const std::vector<Setting>& settings);

}  // namespace odds::report
