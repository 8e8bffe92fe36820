// What is built in, described for help and completion.
#include <fmt/format.h>

#include <algorithm>

#include "lang/dice/builtins.h"
#include "oddsmith_internal.h"
#include "report/writers/format.h"
#include "report/writers/json_writer.h"

namespace oddsmith {
namespace {

void add_help(odds::report::JsonWriter& json, const odds::dice::Builtin& builtin) {
  std::string list;
  for (const odds::dice::Builtin::Parameter& parameter : builtin.parameters)
    list += fmt::format("{}{}{}", list.empty() ? "" : ", ", parameter.name, parameter.optional ? "?" : "");
  json.open('{');
  json.key("name").value(std::string(builtin.name));
  json.key("signature").value(fmt::format("{}({}{})", builtin.name, list, builtin.takes_more ? ", ..." : ""));
  json.key("summary").value(std::string(builtin.summary));
  json.key("details").value("");
  json.key("examples")
      .value(std::vector{std::string(builtin.example.substr(0, builtin.example.find(", or ")))});
  json.key("parameters").open('[');
  for (const odds::dice::Builtin::Parameter& parameter : builtin.parameters) {
    json.open('{');
    json.key("name").value(std::string(parameter.name));
    json.key("fallback").value("");
    json.close('}');
  }
  json.close(']');
  json.close('}');
}

}  // namespace

std::optional<Format> Format::named(std::string_view name) {
  const odds::report::Format* format = odds::report::format_named(name);
  return format != nullptr ? std::optional(Format(format->name)) : std::nullopt;
}

std::vector<FormatInfo> formats() {
  using odds::report::Form;
  std::vector<FormatInfo> all;
  for (const odds::report::Format& format : odds::report::formats()) {
    all.push_back({.format = Format::named(format.name).value(),
                   .draws_charts = format.form == Form::charts,
                   .is_listed = !format.is_private,
                   .is_binary = format.is_binary});
    for (std::size_t start = 0, end = 0; start < format.endings.size(); start = end + 1) {
      end = std::min(format.endings.find(' ', start), format.endings.size());
      all.back().endings.emplace_back(format.endings.substr(start, end - start));
    }
  }
  return all;
}

std::string functions_json() {
  odds::report::JsonWriter json;
  json.open('[');
  for (const odds::dice::Builtin& builtin : odds::dice::builtins()) add_help(json, builtin);
  json.close(']');
  return std::string(json.text());
}

std::string_view version() {
  return ODDSMITH_VERSION;
}

}  // namespace oddsmith
